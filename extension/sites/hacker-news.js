import { webUrl } from '../common/hosts.js';
import { parseCount } from './counts.js';
import { textOf } from './text.js';

const HOST = 'news.ycombinator.com';

/** @type {import('../common/types.js').Adapter} */
export const hackerNews = {
  handles: (host) => host === HOST,
  selector: 'tr.athing',
  read(row) {
    const title = row.querySelector('.titleline > a');
    const score = row.nextElementSibling?.querySelector('.score');
    // A row without a score is a job ad.
    if (!title || !score) return null;
    const url = webUrl(title.getAttribute('href'), location.href);
    return {
      id: row.id,
      title,
      frame: row,
      count: parseCount(textOf(score), 'en'),
      postedMs:
        Date.parse(
          `${row.nextElementSibling?.querySelector('.age')?.getAttribute('title')?.slice(0, 19)}Z`,
        ) || undefined,
      articleUrl: url && url.hostname !== HOST ? url.href : undefined,
      fields: { site: 'news', title: textOf(title), domain: HOST },
    };
  },
};
