import { textOf } from '../text.js';

// Utility classes with values, generated names such as "kAdBcd", and Drupal's mark for a front-page story.
const MEANINGLESS_NAME = /\S*[[:]\S*|(?<!\S)(?=\w*[A-Z]\w*[A-Z])\w{5,7}(?!\S)|node-+promoted/g;
const AD_NAME =
  /(^| )(ads?|adv|advert\w*|adslot|adunit|dfp|sponsor\w*|promoted|paid (post|content)|partner content|native ad|taboola|trc|outbrain|ob (widget|dynamic)|revcontent|mgid|zergnet|dianomi|nativo|ntv|syndicated item)( |$)/;
// "ad-free" and "has-ads" describe a layout, not an ad.
const LAYOUT_NOTE =
  /(^| )(has|with|no|without|non|not|hide|show|is not) \w+|\w+ (free|enabled|disabled|false)( |$)/g;
const AD_ATTRIBUTES =
  '[rel~="sponsored"], [data-ad], [data-ad-slot], [data-ad-unit], [data-google-query-id], [data-item-syndicated="true"]';
const AD_LABEL =
  /^(ad|advertisement|advertorial|advertiser content|(ad|advertisement|advertising) feature|sponsored|promoted|(sponsor(ed)?|promoted|paid|partner|brand(ed)?) (content|posts?|story|stories|links?|offers?|partner content)|(content )?from our (partners|sponsors|advertisers)|around the web|(sponsored|promoted|presented|paid( for| content| post)?) by\b.*|anzeige|werbung|publicité|sponsorisé|publicidad|patrocinado|reklama|реклама|pr|広告)[:\s]*$/i;
// These also stand over an empty slot, so they say nothing of the stories that follow.
const SLOT_LABEL = /^(ad|advertisement|anzeige|werbung|publicité|publicidad|reklama|реклама|広告)\W*$/i;
const PRICE = /^(from |US ?)?([$€£¥₹]\s?[\d.,]+|[\d.,]+\s?[€£₹])$/i;
const MENU_TAGS =
  'nav, [role="navigation"], [role="menu"], [role="menubar"], [role="contentinfo"], [role="dialog"], dialog';
const MENU_NAME =
  /(^| )(nav|navbar|navigation|menu|submenu|breadcrumbs?|site footer|global footer|page footer|cookie|consent|onetrust|social share|share tools)( |$)/;
// A region with more text than this is a part of the page that merely mentions ads or menus.
const LARGEST_AD_CHARACTERS = 4000;

/**
 * An element's class names and id as plain lower-case words.
 * @param {Element} element
 */
export function nameOf(element) {
  return `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''} ${element.getAttribute('data-testid') ?? ''}`
    .replace(MEANINGLESS_NAME, '')
    .replace(/([a-z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ');
}

/**
 * Whether an element holds the page's content, whatever its name says.
 * @param {Element} element
 */
function isWrapper(element) {
  if (element.matches('main, body') || element.querySelector('main, h1')) return true;
  const links = element.getElementsByTagName('a').length;
  return links > 20 && links > 0.7 * document.links.length;
}

/**
 * Whether a box opens with a title such as "Sponsored stories".
 * @param {Element} element
 */
function hasPaidTitle(element) {
  const first = element.firstElementChild;
  if (!first?.nextElementSibling || first.getElementsByTagName('*').length > 6) return false;
  const text = textOf(first);
  return isAdLabel(text) && !SLOT_LABEL.test(text) && first.checkVisibility() && !isWrapper(element);
}

/** @param {Element} element */
export function isAd(element) {
  if (element.matches(AD_ATTRIBUTES) || hasPaidTitle(element)) return true;
  const name = nameOf(element);
  if (!AD_NAME.test(name) || !AD_NAME.test(name.replace(LAYOUT_NOTE, ' ')) || isWrapper(element))
    return false;
  return /taboola|outbrain|trc|sponsor/.test(name) || textOf(element).length < LARGEST_AD_CHARACTERS;
}

/** @param {Element} element */
export function isMenu(element) {
  if (element.matches(MENU_TAGS)) return true;
  if (element.localName === 'footer') return !element.parentElement?.closest('article, section, main, li');
  const name = nameOf(element);
  if (!MENU_NAME.test(name) || !MENU_NAME.test(name.replace(LAYOUT_NOTE, ' ')) || isWrapper(element))
    return false;
  return !element.querySelector('article');
}

/** @type {WeakMap<Element, {name: string, isExcluded: boolean}>} */
const judged = new WeakMap();

/**
 * Whether an element lies in an ad or a menu.
 * @param {Element} element
 */
export function isInAdOrMenu(element) {
  for (
    let region = /** @type {Element | null} */ (element);
    region && region !== document.body;
    region = region.parentElement
  ) {
    const name = `${region.getAttribute('class')} ${region.id}`;
    let verdict = judged.get(region);
    if (verdict?.name !== name)
      judged.set(region, (verdict = { name, isExcluded: isAd(region) || isMenu(region) }));
    if (verdict.isExcluded) return true;
  }
  return false;
}

/** @param {string} text */
export function isAdLabel(text) {
  return text.length < 60 && AD_LABEL.test(text);
}

/**
 * Whether a story's box says in so many words that it is paid for.
 * @param {Element} frame
 */
export function hasAdLabel(frame) {
  const walker = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (isAdLabel(node.textContent?.trim() ?? '') && node.parentElement?.checkVisibility()) return true;
  }
  return false;
}

/**
 * Prices that stand alone mark goods for sale; one inside a headline does not count.
 * @param {Element} box
 */
export function countPrices(box) {
  return [...box.querySelectorAll('span, div, p')].filter(
    (part) => part.childElementCount === 0 && PRICE.test(textOf(part)),
  ).length;
}
