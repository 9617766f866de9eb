/** @import { Chip } from './chip.js' */
import { outermostOf, prepareMounting } from './mount.js';
import { area, findSpot, intersect } from './spot.js';
import { Survey } from './surroundings.js';
import { themeOf } from './theme.js';

/**
 * @param {Chip} chip
 * @param {Survey} survey
 */
function planFor(chip, survey) {
  const { item } = chip.check;
  // A chip that is not in the page yet will have its neighbour's ancestors.
  const { parentElement, offsetParent } = chip.element.isConnected ? chip.element : outermostOf(item);
  const surroundings = survey.surroundings(item, offsetParent);
  if (!surroundings) return null;
  let fit;
  for (const size of chip.sizes()) {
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
 * @param {Chip[]} chips Those that are not in the page are put there.
 */
export function placeChips(chips) {
  const survey = new Survey();
  const plans = chips.map((chip) => ({
    chip,
    theme: themeOf(chip.check.item.title),
    ...planFor(chip, survey),
  }));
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
}
