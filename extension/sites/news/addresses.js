// Letters of other scripts are percent-encoded.
const SLUG = /[a-z\d%]([-_][a-z\d%]+){3}/i;
const DATED = /\/(19|20)\d\d[/-]?(\d\d?|[a-z]{3})[/-]/;
const STORY_FOLDER = /\/(news|articles?|story|stories)\/.*\d/;
const RECORD_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;

const NOT_STORY_FOLDER = new RegExp(
  `/(${[
    'authors?|profiles?|by|contributors?|staff|tags?|topics?|category|categories|series|programmes|shows|search',
    'log-?in|sign-?in|sign-?up|register|accounts?|my-?account|subscribe|subscriptions?|newsletters$|preferences',
    'privacy(-policy)?|terms(-of-\\w+)?|cookies?(-policy)?|contact(-us)?|about(-us)?|help|faq|careers|jobs?',
    'itm|dp|products?|cart|checkout|coupons?|discount-?codes?|vouchers?',
    'inbox|mail|messages?|transactions?|statements?',
  ].join('|')})(/|$)`,
  'i',
);
const SHARE_LINK =
  /(^|\.)(facebook|twitter|x|linkedin|pinterest|whatsapp|instagram|threads|bsky|tiktok)\.(com|net|app)$/;
const AD_HOST =
  /(^|\.)(doubleclick|googleadservices|googlesyndication|taboola|outbrain|revcontent|mgid|zergnet|dianomi|criteo|adnxs|amazon-adsystem)\.(com|net)$/;
const PAID_ADDRESS =
  /[/.](sponsored|paid-?(post|content)|partner-content|brand-?studio|advertorial)s?[/.]|utm_(source|medium)=(taboola|outbrain|cpc|paid)/i;

/**
 * Whether an address is shaped like a story's: it spells out a title, or carries a date.
 * @param {URL} url
 */
export function looksLikeStory(url) {
  const path = url.pathname.replace(RECORD_ID, '');
  return !cannotBeStory(url) && (SLUG.test(path) || DATED.test(path) || STORY_FOLDER.test(path));
}

/** @param {URL} url */
export function cannotBeStory(url) {
  if (url.pathname === '/' && !/\d/.test(url.search)) return true;
  if (SHARE_LINK.test(url.hostname) || AD_HOST.test(url.hostname) || PAID_ADDRESS.test(url.href)) return true;
  // Some outlets file their stories under a topic or an author, so a title after the folder wins.
  const folder = NOT_STORY_FOLDER.exec(url.pathname);
  if (!folder) return false;
  const rest = url.pathname.slice(folder.index + folder[0].length);
  return !(
    /^(author|tag|topic|categor|series|shows|careers)/i.test(folder[1]) &&
    rest.includes('/') &&
    SLUG.test(rest.slice(rest.indexOf('/')))
  );
}
