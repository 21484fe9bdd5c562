// Draws the tree of a step, as large as fits and never too small to read.

/** The size of the tree's text, against that of the page. */
const LEAST_TEXT_SIZE = 0.8;
const MOST_TEXT_SIZE = 1.3;
const TAG_HEIGHT = 16;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function draw(parent, tag, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

/** @type {(looks: Step["looks"]) => number[]} */
const boxesPresent = (looks) => [...looks.keys()].filter((id) => looks[id]);

class TreeView {
  /** @param {Story} story @param {HTMLElement} view @param {Element} svg */
  constructor(story, view, svg) {
    this.story = story;
    this.view = view;
    this.svg = svg;
    this.shapes = shapesOf(story);
  }

  /**
   * Tells whether the whole tree is legible, in which case `wantsWhole` changes nothing.
   * @param {Step} step
   * @param {boolean} wantsWhole
   */
  show(step, wantsWhole) {
    const { boxes, steps } = this.story;
    const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / FONT_SIZE;
    const [least, most] = [LEAST_TEXT_SIZE * unit, MOST_TEXT_SIZE * unit];
    const { width, height } = this.view.getBoundingClientRect();
    const isTooWide = (/** @type {Layout} */ layout) => layout.width * least > width;

    // A tree that will fit is laid out as it will be at the end of its round, so that no box moves.
    let ids = boxesPresent(step.looks);
    const round = steps.filter((other) => other.looks[ids[0]]);
    let layout = layOut(boxes, this.shapes, [...boxes.keys()].filter((id) => round.some((other) => other.looks[id])));
    const wholeScale = Math.min(most, (width - 1) / layout.width, (height - 1) / layout.height);
    if (isTooWide(layout) && !wantsWhole) {
      layout = layOut(boxes, this.shapes, ids);
      if (step.folds && isTooWide(layout)) {
        const unfolded = new Set([null, ...trailTo(boxes, step.focus)]);
        for (const id of ids) if (step.looks[id]?.style === "chosen") unfolded.add(id);
        ids = ids.filter((id) => unfolded.has(boxes[id].parent));
        layout = layOut(boxes, this.shapes, ids);
      }
    }
    const scale = wantsWhole ? wholeScale : Math.max(least, wholeScale);
    this.svg.classList.toggle("overview", scale < least);
    this.svg.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.svg.setAttribute("width", String(layout.width * scale));
    this.svg.setAttribute("height", String(layout.height * scale));
    this.drawAll(step, ids, layout);
    this.follow(step.focus, layout, scale);
    return wholeScale >= least;
  }

  /** @param {Step} step @param {number[]} ids @param {Layout} layout */
  drawAll({ looks, focus }, ids, { places }) {
    const { boxes } = this.story;
    this.svg.replaceChildren();
    const lines = draw(this.svg, "g", {});
    const trail = looks[focus]?.style === "current" ? trailTo(boxes, focus) : [];
    const folded = new Set(boxesPresent(looks).filter((id) => !places.has(id)).map((id) => boxes[id].parent));
    for (const id of ids) {
      const [look, place, parent] = [looks[id], places.get(id), boxes[id].parent ?? -1];
      if (!look || !place) continue;
      const from = places.get(parent);
      if (from) {
        draw(lines, "line", {
          class: trail.includes(id) ? "trail" : look.style,
          x1: from.x, y1: from.y + this.shapes[parent].height,
          x2: place.x, y2: place.y - (this.shapes[id].move ? LINE_HEIGHT + TAG_HEIGHT / 4 : 0),
        });
      }
      const group = draw(this.svg, "g", { class: `box ${look.style}`, transform: `translate(${place.x} ${place.y})` });
      this.drawBox(group, id, look, folded.has(id));
    }
  }

  /** @param {Element} group @param {number} id @param {Look} look @param {boolean} isFolded */
  drawBox(group, id, { notes, tag }, isFolded) {
    const { name, isRound } = this.story.boxes[id];
    const { lines, move, width, height } = this.shapes[id];
    draw(group, "title", {}, name);
    draw(group, "rect", { x: -width / 2, width, height, rx: isRound ? 2 * PADDING : PADDING / 2 });
    [...lines, ...notes].forEach((line, row) => {
      const font = row < lines.length ? NAME_FONT : NOTE_FONT;
      draw(group, "text", { y: PADDING + (row + 0.5) * LINE_HEIGHT, style: `font: ${font}` }, line);
    });
    const note = { class: "move", style: `font: ${NOTE_FONT}` };
    if (move) draw(group, "text", { ...note, y: -(LINE_HEIGHT + TAG_HEIGHT / 2) / 2 }, move);
    if (isFolded) draw(group, "text", { ...note, y: height + LINE_HEIGHT / 2 }, "⋯");
    if (tag) {
      const tagWidth = Math.max(TAG_HEIGHT, widthOf(tag, TAG_FONT) + PADDING);
      const badge = draw(group, "g", { class: "tag", transform: `translate(${(tagWidth - width - PADDING) / 2} 0)` });
      draw(badge, "rect", { x: -tagWidth / 2, y: -TAG_HEIGHT / 2, width: tagWidth, height: TAG_HEIGHT, rx: PADDING });
      draw(badge, "text", { style: `font: ${TAG_FONT}` }, tag);
    }
  }

  /**
   * Scrolls a box to the middle, but high enough to leave room for its children.
   * @param {number} id @param {Layout} layout @param {number} scale
   */
  follow(id, { places }, scale) {
    const place = places.get(id);
    if (!place) return;
    const { clientWidth, clientHeight } = this.view;
    const family = (2 * this.shapes[id].height + LEVEL_GAP) * scale;
    const above = Math.max(MARGIN, (clientHeight - family) / 2);
    this.view.scrollTo(place.x * scale - clientWidth / 2, place.y * scale - above);
  }
}
