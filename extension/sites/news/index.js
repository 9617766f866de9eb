import { readArticle } from './article.js';
import { isPlausibleLink, readHeadline } from './headline.js';
import { refusal } from './privacy.js';

/**
 * The reader for any site without an adapter of its own. It knows no outlet's markup.
 * @type {import('../../common/types.js').Adapter}
 */
export const adapter = {
  selector: 'a[href]',
  isPlausible: isPlausibleLink,
  read: readHeadline,
  readLead: readArticle,
  refusal,
};
