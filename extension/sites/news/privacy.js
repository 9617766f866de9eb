/** @import { Refusal } from '../../common/types.js' */
import { isPrivateHost, webUrl } from '../../common/hosts.js';
import { textOf, wordCount } from '../text.js';
import { cannotBeStory, looksLikeStory } from './addresses.js';
import { declaredArticle, declaredThings, meta } from './metadata.js';
import { countPrices, isInAdOrMenu } from './regions.js';

const PERSONAL_HOST =
  /^(\w*mail|outlook|inbox|\w*banking|bank|secure|accounts?|my|login|auth|admin|intranet|docs|drive|calendar|chat)\d*\..+\./;
const SIGN_OUT =
  /\b(sign|log)[ _-]?(out|off)\b|abmelden|d[ée]connexion|cerrar sesi[óo]n|wyloguj|выйти|ログアウト/i;
const FEED = 'link[rel="alternate"]:is([type*="rss"], [type*="atom"])';
const SHARING_TAGS = ['og:title', 'og:image', 'og:site_name', 'twitter:card'];
const CART = 'a[href*="cart" i], a[href*="basket" i], a[href*="checkout" i]';
const FEW_STORIES = 3;
const MANY_STORIES = 10;
const PRICES_IN_A_SHOP = 8;

let knownPublicAddress = '';

function asksForPassword() {
  return [...document.querySelectorAll('input[type="password"]')].some(
    (input) =>
      input.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && input.clientWidth > 1,
  );
}

function isSignedIn() {
  return [...document.querySelectorAll('a, button, form')].some((control) => {
    const label = control.localName === 'form' ? '' : textOf(control);
    const address = control.getAttribute('href') ?? control.getAttribute('action') ?? '';
    return (
      (label.length < 30 && SIGN_OUT.test(label)) ||
      /(^|[/=])(sign|log)[_-]?(out|off)([/?.&]|$)/i.test(address)
    );
  });
}

/**
 * @param {number} wanted
 * @param {(url: URL) => boolean} [isStory]
 */
function listsStories(wanted, isStory = looksLikeStory) {
  const stories = new Set();
  for (const link of document.querySelectorAll('a[href]')) {
    const url = webUrl(link.getAttribute('href'), location.href);
    const label = link.getAttribute('aria-label') ?? textOf(link);
    if (url && isStory(url) && wordCount(label) >= 4 && !isInAdOrMenu(link))
      stories.add(url.pathname + url.search);
    if (stories.size >= wanted) return true;
  }
  return false;
}

/**
 * Some outlets number their stories, so that an address spells out no title.
 * @param {URL} url
 */
function isNumbered(url) {
  return !cannotBeStory(url) && /\d{5}|[\da-f]{10}/.test(url.pathname + url.search);
}

/** A page must show that it is published; an inbox or a bank statement never does. */
function isPublication() {
  if (declaredArticle() || declaredThings(/^NewsMediaOrganization$/).length > 0) return true;
  const hasFeed = document.querySelector(FEED) !== null;
  const hasCart = document.querySelector(CART) !== null;
  if (!hasFeed && hasCart && countPrices(document.body) >= PRICES_IN_A_SHOP) return false;
  if (/noindex/i.test(meta('robots'))) return !isSignedIn() && listsStories(MANY_STORIES);
  const isMadeToShare = SHARING_TAGS.some(meta);
  const listsTitles = () => listsStories(MANY_STORIES, isNumbered);
  // A mailbox may well show a newsletter full of stories, but it is not made to be shared.
  if (isSignedIn()) return isMadeToShare && (hasFeed ? listsTitles() : listsStories(MANY_STORIES));
  return hasFeed || listsStories(FEW_STORIES) || (isMadeToShare && !hasCart && listsTitles());
}

/** @returns {Refusal | null} */
export function refusal() {
  if (isPrivateHost(location.hostname) || PERSONAL_HOST.test(location.hostname)) return 'private';
  if (document.designMode === 'on') return 'private';
  if (asksForPassword()) return 'password';
  if (knownPublicAddress !== location.href && !isPublication()) return 'not_news';
  knownPublicAddress = location.href;
  return null;
}
