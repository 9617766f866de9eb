import { textOf } from './text.js';

/**
 * Class names here are generated, so a story is known by its link. That link leads to Google and
 * not to the publisher, so there is no article to offer for checking.
 * @type {import('../common/types.js').Adapter}
 */
export const googleNews = {
  handles: (host) => host === 'news.google.com',
  selector: 'a[href*="/read/"], a[href*="/articles/"]',
  isPlausible: (link) => textOf(link) !== '',
  read: (link) => ({
    id: link.getAttribute('href') ?? '',
    title: link,
    frame: link.closest('article') ?? undefined,
    fields: { site: 'news', title: textOf(link) },
  }),
};
