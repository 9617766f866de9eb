/** @import { Refusal } from '../../common/types.js' */
import { isPrivateHost, webUrl } from '../../common/hosts.js';
import { textOf, wordCount } from '../text.js';
import { looksLikeStory } from './addresses.js';
import { declaredArticle, declaredThings, meta } from './metadata.js';

const PERSONAL_HOST = /^(\w*mail|outlook|inbox|\w*banking|bank|secure|accounts?|my|login|auth|admin|intranet|docs|drive|calendar|chat)\d*\..+\./;
const SIGN_OUT = /\b(sign|log)[ _-]?(out|off)\b|abmelden|d[ée]connexion|cerrar sesi[óo]n|wyloguj|выйти|ログアウト/i;
const FEED = 'link[rel="alternate"]:is([type*="rss"], [type*="atom"])';
const STORIES_ON_A_FRONT_PAGE = 3;

let knownPublicAddress = '';

function asksForPassword() {
  return [...document.querySelectorAll('input[type="password"]')].some(
    (input) => input.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && input.clientWidth > 1,
  );
}

function isSignedIn() {
  return [...document.querySelectorAll('a, button, form')].some((control) => {
    const label = control.localName === 'form' ? '' : textOf(control);
    const address = control.getAttribute('href') ?? control.getAttribute('action') ?? '';
    return (label.length < 30 && SIGN_OUT.test(label)) || /(^|[/=])(sign|log)[_-]?(out|off)([/?.&]|$)/i.test(address);
  });
}

function listsStories() {
  const stories = new Set();
  for (const link of document.querySelectorAll('a[href]')) {
    const url = webUrl(link.getAttribute('href'), location.href);
    const label = link.getAttribute('aria-label') ?? textOf(link);
    if (url && looksLikeStory(url) && wordCount(label) >= 4) stories.add(url.pathname);
    if (stories.size >= STORIES_ON_A_FRONT_PAGE) return true;
  }
  return false;
}

/** A page must show that it is published; an inbox or a bank statement never does. */
function isPublication() {
  if (declaredArticle() || declaredThings(/^NewsMediaOrganization$/).length > 0) return true;
  if (/noindex/i.test(meta('robots'))) return false;
  const isMadeToShare = Boolean(meta('og:title') && meta('og:image'));
  if (!isMadeToShare && isSignedIn()) return false;
  return Boolean(document.querySelector(FEED)) || listsStories();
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
