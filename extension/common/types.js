/**
 * The shapes that the parts of the extension hand to each other.
 *
 * @typedef {object} Fields What the server is told about an item.
 * @property {'youtube' | 'reddit' | 'news'} site
 * @property {string} title
 * @property {string} [body]
 * @property {'live_blog'} [page_kind]
 * @property {string} [domain]
 * @property {number} [views]
 * @property {number} [likes]
 * @property {number} [comments]
 * @property {number} [subscribers]
 * @property {number} [duration_s]
 * @property {number} [age_days]
 * @property {string} [subreddit]
 * @property {boolean} [is_self]
 * @property {number} [created_utc]
 *
 * @typedef {object} Source Who published an item; what the reader can mute.
 * @property {'channel' | 'subreddit' | 'outlet'} kind
 * @property {string} name
 *
 * @typedef {object} Item A title on the page. Only `fields` is sent without being asked for.
 * @property {string} id Tells the item from the next one shown in the same element.
 * @property {Fields} fields
 * @property {Element} title The element that shows the title.
 * @property {Element} [frame] The item's own box; the chip stays inside it where it can.
 * @property {Element[]} [cells] What goes when the item is hidden, if that is more than its frame.
 * @property {Source} [source]
 * @property {boolean} [isLead] The page's own subject, which is never dimmed or hidden.
 * @property {boolean} [isSelection] Text that the reader selected, whose opening stands for a title.
 * @property {Element} [overlay] A link laid over the item, which the chip must stay above.
 * @property {string} [articleUrl] What "Check the article" asks the server to fetch.
 * @property {Text[]} [bodyNodes] Where the body is on the page, if it can be scrolled to.
 * @property {number} [count] The views or points that the page shows.
 * @property {number} [postedMs] When it was posted, where a count takes a day to settle.
 * @property {string[]} [omit] Signals that make no sense for this item.
 *
 * @typedef {'private' | 'password' | 'not_news'} Refusal Why a page is not read.
 *
 * @typedef {object} Author An account that a page names.
 * @property {string} name
 * @property {Element} beside What its button follows.
 * @property {Element} line The line of credits, whose height must not change.
 * @property {boolean} isInText Whether that line is running text rather than a bar.
 *
 * @typedef {object} Reason
 * @property {string} text
 * @property {string} [quote]
 * @property {number} [effect]
 *
 * @typedef {object} SignalResult One signal's answer for one item.
 * @property {'ok' | 'skipped'} status
 * @property {string} [reason]
 * @property {string} [message]
 * @property {number} [score]
 * @property {boolean} [flagged]
 * @property {'low' | 'medium' | 'high'} [level]
 * @property {Reason[]} [reasons]
 * @property {'supported' | 'unsupported' | 'contradicted' | 'unrelated'} [verdict]
 * @property {string[]} [evidence]
 * @property {string} [answer]
 * @property {number} [emotional]
 * @property {number} [argument]
 * @property {'views' | 'points'} [unit]
 * @property {number} [p10]
 * @property {number} [p50]
 * @property {number} [p90]
 * @property {number} [upvote_ratio]
 * @property {0 | 1} [correction] The reader's own label; 1 is flagged.
 *
 * @typedef {Record<string, SignalResult | undefined>} Result By signal, or `error` alone.
 *
 * @typedef {'waiting' | 'done' | 'failed'} Progress
 *
 * @typedef {object} Check An item with what is known of it so far.
 * @property {Item} item
 * @property {Result} [result]
 * @property {Progress} [body] Judging the text that the page shows.
 * @property {Progress} [fetch] Judging the linked article.
 * @property {Progress} [explain] Getting the reasons.
 * @property {boolean} [isMuted] Its source is muted.
 * @property {boolean} [dropped] The item is gone; late answers are ignored.
 *
 * @typedef {object} CheckRequest
 * @property {(Fields & {url?: string})[]} items
 * @property {string[]} [signals]
 * @property {boolean} [explain]
 * @property {boolean} [fetch]
 *
 * @typedef {'permission' | 'network' | 'timeout' | 'not_baitlens' | 'refused' | 'busy' | 'host'
 *   | 'server_old' | 'server_new' | 'token_required' | 'token_invalid'} FaultKind
 *
 * @typedef {object} Fault
 * @property {FaultKind} fault
 * @property {number} [status]
 * @property {string} [code] The server's own name for it.
 * @property {string} [detail]
 * @property {number} [retryAfterMs]
 *
 * @typedef {(Fault | {version: string}) & {serverUrl: string, isPaired: boolean}} Connection How a test went.
 *
 * @typedef {object} Preferences All that a content script is told of the settings.
 * @property {import('./settings.js').Settings['chips']} chips
 * @property {import('./settings.js').Settings['bait']} bait
 * @property {string[]} mutedKeys
 * @property {boolean} checksAccounts
 * @property {boolean} checksTitles Whether any signal is on.
 * @property {boolean} sendsBodies Whether any signal that is on reads them.
 * @property {string} judging Changes when the verdicts so far no longer hold.
 *
 * @typedef {{text: string, created: number, domain?: string}} AccountPost
 *
 * @typedef {object} Obstacle Why an account's history was not read.
 * @property {'suspended' | 'deleted' | 'hidden' | 'signed_out' | 'rate_limited' | 'reddit_failed' | 'stopped'} obstacle
 * @property {number} [waitMs]
 *
 * @typedef {object} BotResult
 * @property {'ok' | 'skipped'} status
 * @property {string} [reason]
 * @property {string} [message]
 * @property {boolean} [flagged]
 * @property {boolean} [declared]
 * @property {{kind: string, text: string}[]} [reasons]
 * @property {number | null} [false_alarm_rate]
 *
 * @typedef {{bot: BotResult} | Obstacle | (Fault & {serverUrl: string})} AccountOutcome
 *
 * @typedef {object} Correction
 * @property {string} signal
 * @property {number} markedMs
 * @property {{title: string, label: 0 | 1} & Record<string, unknown>} row As training reads it.
 *
 * @typedef {object} PageSummary What the popup shows of a tab.
 * @property {number} found
 * @property {number} checked
 * @property {number} flagged
 * @property {number} muted
 * @property {number} hidden Counted while they are revealed, too.
 * @property {boolean} isRevealed
 * @property {Refusal | null} refusal
 */

/**
 * @template [Found=Item]
 * @typedef {object} Adapter All that is known of one site's markup.
 * @property {string} selector Matches the elements that may be items.
 * @property {(element: Element) => Found | null} read Called once the element nears the viewport.
 * @property {(element: Element) => boolean} [isPlausible] A cheap first filter; must not use layout.
 * @property {() => (Found & Item) | null} [readLead] The page's own subject: its article or video.
 * @property {() => Refusal | null} [refusal]
 * @property {Adapter<Author>} [authors] Finds the accounts that can be checked.
 */

export {};
