/** @import { Adapter, Item } from '../common/types.js' */
import { webUrl } from '../common/hosts.js';
import { parseAge } from './ages.js';
import { parseCount, parseDuration } from './counts.js';
import { isShown, textOf } from './text.js';

const SHORTS =
  'ytm-shorts-lockup-view-model, ytd-rich-grid-slim-media, ytd-reel-item-renderer, ytm-reel-item-renderer';
const CARDS = [
  'yt-lockup-view-model', // home, channel, related
  'ytd-video-renderer', // search
  'ytd-rich-grid-media, ytd-grid-video-renderer, ytd-compact-video-renderer', // before lockups
  'ytd-playlist-panel-video-renderer, ytd-playlist-video-renderer', // beside the player; playlist page
  'ytm-video-with-context-renderer, ytm-compact-video-renderer, ytm-video-card-renderer', // mobile
  'ytm-playlist-video-renderer, ytm-playlist-panel-video-renderer',
  SHORTS,
].join();
const VIDEO_LINK = 'a[href*="/watch?"], a[href*="/shorts/"], a[href*="/playlist?"]';
// Markup not seen before is still likely to put a heading in or around the link.
const UNKNOWN_CARD_TITLES = `h3:has(> :is(${VIDEO_LINK})), :is(${VIDEO_LINK}) h3`;
const ADS = `ytd-ad-slot-renderer, ad-slot-renderer, ytd-search-pyv-renderer, ytd-in-feed-ad-layout-renderer,
  ytd-promoted-video-renderer, ytm-promoted-video-renderer`;
const AD_MARKS = 'ad-badge-view-model, feed-ad-metadata-view-model';
const PLAYLIST_MARK = 'yt-collection-thumbnail-view-model';
// The lockup's classes were renamed twice; each name ends in one of these.
const LOCKUP_ROWS = '[class*="__metadata-row"], [class*="ViewModelMetadataRow"]';
const LOCKUP_VALUES = '[class*="__metadata-text"], [class*="ViewModelMetadataText"]';
const OTHER_VALUES = `#metadata-line > span, #video-info > span, .shortsLockupViewModelHostMetadataSubhead,
  .YtmBadgeAndBylineRendererItemByline:not(:first-child)`;
const DURATIONS = 'badge-shape, ytd-thumbnail-overlay-time-status-renderer #text';
const CHANNEL_NAMES = 'ytd-channel-name #text, #byline, .YtmBadgeAndBylineRendererItemByline:first-child';
const CHANNEL_PAGE = /^\/(@|channel\/|c\/|user\/)/;
const CHANNEL_PAGE_NAME =
  'ytd-browse:not([hidden]) yt-page-header-view-model h1, ytm-browse yt-page-header-view-model h1';
// They would leave a hole in the grid if only the card inside were hidden.
const GRID_CELLS = 'ytd-rich-item-renderer, ytm-rich-item-renderer, ytm-shorts-lockup-view-model-v2';

const language = () => document.documentElement.lang;

/** @param {string} label */
const isAge = (label) => parseAge(label, language()) !== undefined;

/**
 * A channel goes by its name, since many cards do not link to it.
 * @param {string | undefined} name
 * @returns {Item['source']}
 */
const channel = (name) => (name ? { kind: 'channel', name } : undefined);

/**
 * @param {Element} card
 * @param {string[][]} rows A lockup's labels.
 */
function channelName(card, rows) {
  if (rows.length > 1 && !rows[0].some(isAge)) return rows[0][0];
  const name = textOf(card.querySelector(CHANNEL_NAMES));
  // A channel's own page does not repeat its name on each card.
  return name || !CHANNEL_PAGE.test(location.pathname)
    ? name
    : textOf(document.querySelector(CHANNEL_PAGE_NAME));
}

/**
 * @param {Element} card
 * @param {string[][]} rows A lockup's labels.
 * @returns {string[]} The labels of the line that gives views and age.
 */
function statistics(card, rows) {
  if (rows.length === 0) return [...card.querySelectorAll(OTHER_VALUES)].map(textOf);
  // A first row without an age is the channel, whose name may well hold a number.
  return rows.findLast((row) => row.some(isAge)) ?? rows[1] ?? [];
}

/**
 * @param {string[]} labels Views, then age; either may be missing.
 * @param {boolean} isRecording Live and upcoming videos have no age, and count their audience.
 */
function viewsAndAge(labels, isRecording) {
  const ages = labels.map((label) => parseAge(label, language()));
  const agePlace = ages.findLastIndex((age) => age !== undefined);
  const viewsLabel = agePlace >= 0 ? labels[agePlace - 1] : isRecording && labels[0];
  return { views: viewsLabel ? parseCount(viewsLabel, language()) : undefined, age_days: ages[agePlace] };
}

/**
 * @param {Element} element
 * @returns {Item | null}
 */
function read(element) {
  const isKnown = element.matches(CARDS);
  if (element.closest(ADS) || element.querySelector(AD_MARKS)) return null;
  if (isKnown ? element.querySelector(CARDS) : element.closest(CARDS)) return null;
  const heading = isKnown ? element.querySelector('h3, h4') : element;
  const title = element.querySelector('#video-title') ?? heading?.querySelector('a') ?? heading;
  const link = title?.closest(VIDEO_LINK) ?? element.querySelector(VIDEO_LINK);
  const url = webUrl(link?.getAttribute('href'), location.href);
  if (!title || !url) return null;

  const rows = [...element.querySelectorAll(LOCKUP_ROWS)].map((row) =>
    [...row.querySelectorAll(LOCKUP_VALUES)].map(textOf),
  );
  const cell = element.closest(GRID_CELLS);
  const item = {
    id: url.searchParams.get('v') ?? url.pathname,
    title,
    frame: isKnown ? element : undefined,
    cells: cell ? [cell] : undefined,
    source: channel(channelName(element, rows)),
  };
  if (element.querySelector(PLAYLIST_MARK) || url.pathname === '/playlist') {
    return { ...item, fields: { site: 'youtube', title: textOf(title) }, omit: ['engagement'] };
  }
  const duration_s = [...element.querySelectorAll(DURATIONS)]
    .map((badge) => parseDuration(textOf(badge)))
    .find(Boolean);
  const counts = viewsAndAge(
    statistics(element, rows),
    Boolean(duration_s) || url.pathname.startsWith('/shorts/'),
  );
  return {
    ...item,
    count: counts.views,
    fields: { site: 'youtube', title: textOf(title), ...counts, duration_s },
  };
}

/**
 * The video of a watch page. Its duration is not read: the player shows an ad's while one plays.
 * @returns {Item | null}
 */
function readLead() {
  if (location.pathname !== '/watch') return null;
  const title = [...document.querySelectorAll('ytd-watch-metadata h1, .slim-video-information-title')].find(
    isShown,
  );
  if (!title) return null;
  const frame = title.closest('ytd-watch-metadata, ytm-slim-video-information-renderer') ?? undefined;
  /** @param {string | null | undefined} label */
  const count = (label) => parseCount(label ?? '', language());
  const labels = [
    ...(frame?.querySelectorAll('ytd-watch-info-text #info > span, .secondary-text > span') ?? []),
  ];
  const rounded = viewsAndAge(
    labels.map(textOf).filter((label) => /[\p{L}\p{N}]/u.test(label)),
    false,
  );
  const exactViews = count(textOf(frame?.querySelector('ytd-watch-info-text #tooltip')).split('•')[0]);
  const views = rounded.views === undefined ? undefined : Math.max(exactViews ?? 0, rounded.views);
  const likeButton = frame?.querySelector('like-button-view-model button');
  return {
    id: new URLSearchParams(location.search).get('v') ?? '',
    title,
    source: channel(
      textOf(
        frame?.querySelector('#owner #channel-name a') ?? document.querySelector('.slim-owner-channel-name'),
      ),
    ),
    count: views,
    fields: {
      site: 'youtube',
      title: textOf(title),
      views,
      age_days: rounded.age_days,
      likes: count(likeButton?.getAttribute('aria-label')) ?? count(textOf(likeButton)),
      comments: count(textOf(document.querySelector('ytd-watch-flexy ytd-comments-header-renderer #count'))),
      subscribers: count(textOf(frame?.querySelector('#owner-sub-count'))),
    },
  };
}

/** @type {Adapter} */
export const adapter = {
  selector: `${CARDS}, ${UNKNOWN_CARD_TITLES}`,
  read,
  readLead,
  // Studio lists the user's own unpublished videos.
  refusal: () => (/^((www|m)\.)?youtube\.com$/.test(location.hostname) ? null : 'private'),
};
