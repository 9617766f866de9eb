/** @import { Chip } from './chip.js' */
import { outermostOf, prepareMounting } from './mount.js';
import { area, findSpot, GAP, intersect } from './spot.js';
import { Survey } from './surroundings.js';
import { themeOf } from './theme.js';

// Laying the chips out takes about as long again, and the reader must not notice either.
const PLANNING_MS = 12;
const FEWEST_A_TURN = 8;

/**
 * @param {Chip} chip
 * @param {Survey} survey
 */
function planFor(chip, survey) {
  const { item } = chip.check;
  // A chip that is not in the page yet will have its neighbour's ancestors.
  const { parentElement, offsetParent } = chip.element.isConnected ? chip.element : outermostOf(item);
  const sizes = chip.sizes();
  const surroundings = survey.surroundings(item, offsetParent, GAP + sizes[0].width);
  if (!surroundings) return null;
  let fit;
  for (const size of sizes) {
    fit = { form: size.form, ...findSpot(surroundings, size) };
    if (fit.isFree) break;
  }
  /** @param {Element | null} within */
  const isSeen = (within) =>
    surroundings.lines.some((line) => area(intersect(line, survey.clipOf(within))) > 0);
  return {
    ...fit,
    isRightToLeft: surroundings.isRightToLeft,
    isOutOfSight: !isSeen(parentElement) && isSeen(offsetParent),
  };
}

/**
 * Gives each chip its place, form and theme. Reads and writes come in turns for all chips at once, so
 * that the page is laid out once.
 * @param {Chip[]} waiting Those that are not in the page are put there.
 * @returns {Chip[]} The first of them, for which there was time.
 */
export function placeChips(waiting) {
  const survey = new Survey();
  const deadline = performance.now() + PLANNING_MS;
  const plans = [];
  for (const chip of waiting) {
    plans.push({ chip, theme: themeOf(chip.check.item.title), ...planFor(chip, survey) });
    if (performance.now() > deadline && plans.length >= FEWEST_A_TURN) break;
  }
  const chips = waiting.slice(0, plans.length);
  const mount = prepareMounting(chips.filter((chip) => !chip.element.isConnected));
  for (const { chip, theme, form = 'full', isOutOfSight = true } of plans) {
    chip.theme = theme;
    chip.setForm(form);
    chip.setOutOfSight(isOutOfSight);
  }
  mount();
  const boxes = chips.map((chip) => chip.box());
  plans.forEach(({ chip, spot, isRightToLeft }, place) => {
    const edge = isRightToLeft ? 'right' : 'left';
    if (spot) chip.moveBy(spot[edge] - boxes[place][edge], spot.top - boxes[place].top);
  });
  return chips;
}
