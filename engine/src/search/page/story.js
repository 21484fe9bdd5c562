// A story is what the page shows of any search: the boxes of a tree, and how they look at each step.
"use strict";

/**
 * @typedef {object} Box A parent comes before its children.
 * @property {number | null} parent
 * @property {string} name A state or a position.
 * @property {string} move What stands on the line from the parent.
 * @property {boolean} [isRound] Round corners tell MIN from MAX.
 *
 * @typedef {"open" | "done" | "current" | "chosen" | "cut" | "refused"} Style
 * @typedef {{style: Style, notes: string[], tag?: string}} Look
 * @typedef {{cells: string[], style?: Style}} Row
 * @typedef {{title: string, columns: string[], rows: Row[], showsEnd?: boolean}} Panel
 *
 * @typedef {object} Step
 * @property {string} say
 * @property {number} focus The box to keep in view.
 * @property {(Look | undefined)[]} looks By box. One without a look is not there.
 * @property {() => Panel[]} panels
 * @property {string} [round] What the title adds.
 * @property {boolean} [folds] If the tree is too large, it may shrink to the way to the focus and what branches off.
 *
 * @typedef {{title: string, notice: string, legend: [Style, string][], boxes: Box[], steps: Step[]}} Story
 */

const MOST_NAMES_IN_A_SENTENCE = 5;
const MOST_CHARS_OF_A_NAME = 40;
const DECIMALS = 3;

/** @type {(text: string, most?: number) => string} */
function shortened(text, most = MOST_CHARS_OF_A_NAME) {
  const chars = [...text];
  return chars.length > most ? `${chars.slice(0, most - 1).join("")}…` : text;
}

/** @type {(names: string[]) => string} */
function listed(names) {
  const shown = names.slice(0, MOST_NAMES_IN_A_SENTENCE).map((name) => shortened(name));
  if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
  return new Intl.ListFormat("en-GB").format(shown);
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} Numbers come as text, so that a long integer keeps its digits. */
function numeral(text) {
  if (!/[.e]/.test(text)) return text.replace("inf", "∞").replace("-", "−");
  const value = Number(text);
  const rounded = Math.abs(value) < 1 ? value.toPrecision(DECIMALS) : value.toFixed(DECIMALS);
  return String(Number(rounded)).replace("-", "−");
}

/** @type {(boxes: Box[], id: number) => number[]} The boxes from a root down to this one. */
function trailTo(boxes, id) {
  const trail = [];
  for (let at = /** @type {number | null} */ (id); at !== null; at = boxes[at].parent) trail.push(at);
  return trail.reverse();
}

/** @type {(looks: Step["looks"], ids: number[], style: Style) => Step["looks"]} A copy, for one step. */
function restyled(looks, ids, style) {
  const copy = looks.slice();
  for (const id of ids) copy[id] = { notes: [], ...looks[id], style };
  return copy;
}
