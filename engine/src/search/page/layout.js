// How large each box is, and where it stands. Lengths are pixels at the scale of 1.

/**
 * @typedef {{lines: string[], move: string, width: number, height: number, room: number}} Shape
 * @typedef {{places: Map<number, {x: number, y: number}>, width: number, height: number}} Layout
 * @typedef {{left: number[], right: number[]}} Outline How far a subtree reaches at each of its levels.
 */

const FONT_SIZE = 16;
const NAME_FONT = `bold ${FONT_SIZE}px ui-monospace, Consolas, monospace`;
const NOTE_FONT = `${FONT_SIZE}px system-ui, sans-serif`;
const TAG_FONT = "bold 12px system-ui, sans-serif";
const LINE_HEIGHT = 19;
const PADDING = 8;
const SIBLING_GAP = 12;
const LEVEL_GAP = 40;
const MARGIN = 16;
const CHARS_IN_A_LINE = 18;
const LINES_IN_A_NAME = 5;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @type {(text: string, font: string) => number} */
function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** @type {(name: string) => string[] | undefined} A list of 9, 16 or 25 small items is most likely a square board. */
function boardLines(name) {
  const [, before, list, after] = /^([^[]{0,12})\[([^[\]]+)\]([^[]{0,12})$/.exec(name) ?? [];
  const cells = list?.split(",") ?? [];
  const side = Math.sqrt(cells.length);
  const cellWidth = Math.max(...cells.map((cell) => cell.length));
  if (![3, 4, 5].includes(side) || cellWidth > 2) return undefined;
  const rows = Array.from({ length: side }, (_, row) => {
    const items = cells.slice(row * side, (row + 1) * side).map((cell) => cell.padStart(cellWidth)).join(",");
    return `${row === 0 ? "[" : " "}${items}${row === side - 1 ? "]" : ","}`;
  });
  const last = rows.pop() + after;
  const width = last.length;
  return [before, ...rows.map((row) => row.padEnd(width)), last].filter(Boolean);
}

/** @type {(name: string) => string[]} Breaks a long name, after a comma or a space where it can. */
function wrapped(name) {
  const most = CHARS_IN_A_LINE;
  const lines = name.match(new RegExp(`.{1,${most}}$|.{1,${most - 1}}[, ]|.{1,${most}}`, "gsu")) ?? [];
  if (lines.length <= LINES_IN_A_NAME) return lines;
  return [...lines.slice(0, LINES_IN_A_NAME - 1), shortened(lines.slice(LINES_IN_A_NAME - 1).join(""), most)];
}

/** @type {(story: Story) => Shape[]} Each box has room for all that it will ever say, so that it keeps its size. */
function shapesOf({ boxes, steps }) {
  return boxes.map((box, id) => {
    const lines = boardLines(box.name) ?? wrapped(box.name);
    const move = shortened(box.move, CHARS_IN_A_LINE);
    const notes = [...new Set(steps.map((step) => step.looks[id]?.notes ?? []))];
    const widths = [
      ...lines.map((line) => widthOf(line, NAME_FONT)),
      ...[...new Set(notes.flat())].map((note) => widthOf(note, NOTE_FONT)),
    ];
    const width = Math.max(LINE_HEIGHT, ...widths) + 2 * PADDING;
    const height = (lines.length + Math.max(0, ...notes.map((list) => list.length))) * LINE_HEIGHT + 2 * PADDING;
    return { lines, move, width, height, room: Math.max(width, widthOf(move, NOTE_FONT)) };
  });
}

/**
 * Packs subtrees as closely as their outlines allow, with each parent over the middle of its children.
 * @param {Box[]} boxes
 * @param {Shape[]} shapes
 * @param {number[]} ids The boxes to place, in order, with all their ancestors.
 * @returns {Layout}
 */
function layOut(boxes, shapes, ids) {
  /** @type {Map<number | null, number[]>} */
  const children = new Map([[null, []]]);
  for (const id of ids) children.set(id, []).get(boxes[id].parent)?.push(id);
  /** @type {number[]} From the parent's middle. */
  const offsets = [];
  /** @type {number[]} By level. */
  const heights = [];

  /** @type {(parent: number | null, level: number) => Outline} */
  function packChildren(parent, level) {
    const row = children.get(parent) ?? [];
    /** @type {Outline} */
    const all = { left: [], right: [] };
    for (const id of row) {
      const below = packChildren(id, level + 1);
      const { room, height } = shapes[id];
      const [left, right] = [[-room / 2, ...below.left], [room / 2, ...below.right]];
      const clearances = all.right.slice(0, left.length).map((edge, depth) => edge - left[depth] + SIBLING_GAP);
      offsets[id] = Math.max(0, ...clearances);
      left.forEach((edge, depth) => (all.left[depth] ??= edge + offsets[id]));
      right.forEach((edge, depth) => (all.right[depth] = edge + offsets[id]));
      heights[level] = Math.max(heights[level] ?? 0, height);
    }
    const middle = offsets[row[row.length - 1]] / 2;
    for (const id of row) offsets[id] -= middle;
    return { left: all.left.map((edge) => edge - middle), right: all.right.map((edge) => edge - middle) };
  }

  const outline = packChildren(null, 0);
  const [left, right] = [Math.min(0, ...outline.left), Math.max(0, ...outline.right)];
  const gap = LEVEL_GAP + (shapes.some((shape) => shape.move) ? LINE_HEIGHT / 2 : 0);
  /** @type {Layout["places"]} The middle of each box's top edge. */
  const places = new Map();
  /** @type {(parent: number | null, level: number, x: number, y: number) => void} */
  function placeChildren(parent, level, x, y) {
    for (const id of children.get(parent) ?? []) {
      places.set(id, { x: x + offsets[id], y });
      placeChildren(id, level + 1, x + offsets[id], y + heights[level] + gap);
    }
  }
  placeChildren(null, 0, MARGIN - left, MARGIN);
  const height = heights.reduce((sum, level) => sum + level, gap * Math.max(0, heights.length - 1));
  return { places, width: right - left + 2 * MARGIN, height: height + 2 * MARGIN };
}
