import { withFallback } from './fallback.js';
import { textOf } from './text.js';

// Class names here are generated, so a story is known by its link.
const STORY_LINKS = 'a[href*="/read/"], a[href*="/articles/"]';

/**
 * The link leads to Google and not to the publisher, so there is no article to offer for checking.
 * @param {Element} link
 * @param {string} title
 * @returns {import('../common/types.js').Item}
 */
function story(link, title) {
  return {
    id: link.getAttribute('href') ?? '',
    title: link,
    frame: link.closest('article') ?? undefined,
    fields: { site: 'news', title },
  };
}

export const adapter = withFallback(
  {
    selector: STORY_LINKS,
    isPlausible: (link) => textOf(link) !== '',
    read: (link) => story(link, textOf(link)),
  },
  { known: STORY_LINKS, links: ':is(article, h3, h4) a[href]', read: story },
);
