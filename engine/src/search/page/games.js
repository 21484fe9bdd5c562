// The story of minimax, alpha-beta or PVS, from the events that games/replay.rs writes.
//
// The search gives each value to its own mover. The page turns them all to the root's player, MAX, as textbooks do.

/**
 * @typedef {{is: "visit", ply: number, move: string | null, position: string | null}} Visit
 * @typedef {{is: "call", ply: number, alpha: string, beta: string, flips: boolean}} Call
 * @typedef {{is: "best", ply: number, value: string, alpha: string, byMove: boolean, cuts: boolean}} Best
 * @typedef {{is: "value", ply: number, value: string, bound: "Exact" | "AtLeast" | "AtMost",
 *   source: "Leaf" | "Table" | "Search"}} Value
 * @typedef {{cap: number, cutAt: number | null, searched: number, root: string, value: string, line: string[]}} Verdict
 * @typedef {Verdict & {kind: "games", algorithm: keyof ALGORITHMS, events: (Visit | Call | Best | Value)[]}} GameData
 * @typedef {{id: number, isMax: boolean, alpha: string, beta: string, best: string}} Frame
 */

const ALGORITHMS = { Minimax: "Minimax", AlphaBeta: "Alpha-beta", Pvs: "Principal variation search" };
const MOST_CHARS_IN_A_PANEL = 10;

/** @type {(isMax: boolean) => string} */
const playerName = (isMax) => (isMax ? "MAX" : "MIN");

/** @type {(value: string, isMax: boolean) => string} A mover's value, as MAX sees it. */
function forMax(value, isMax) {
  if (isMax || Number(value) === 0) return numeral(value);
  return numeral(value.startsWith("-") ? value.slice(1) : `-${value}`);
}

/** @type {(boxes: Box[], looks: Step["looks"], line: string[]) => number[]} As much of a line as the tree shows. */
function boxesAlong(boxes, looks, line) {
  const along = [0];
  for (const move of line) {
    const next = boxes.findIndex((box, id) => looks[id] && box.parent === along.at(-1) && box.move === move);
    if (next < 0) break;
    along.push(next);
  }
  return along;
}

/** @type {(events: (Visit | Call | Best | Value | Grow | Playout)[]) => boolean} As under children/1. */
const movesArePositions = (events) =>
  events.every((event) => !("position" in event) || !event.move || !event.position || event.move === event.position);

/** @type {(boxes: Box[]) => void} Where a move is the position that it leads to, the box says it all. */
function moveNamesIntoBoxes(boxes) {
  for (const box of boxes.slice(1)) Object.assign(box, { name: box.move, move: "" });
}

/** @type {(verdict: Verdict) => string} */
function verdictInWords({ line, value, searched }) {
  const choice = line.length > 0 ? `MAX chooses ${shortened(line[0])}, with` : "The game is over, with";
  return `${choice} the value ${numeral(value)}. The search made ${counted(searched, "node")}.`;
}

class GameStory {
  /** @type {Step[]} */ steps = [];
  /** @type {Step["looks"]} */ looks = [];
  /** @type {Frame[]} By ply. A position stays here after its search, until the next of its ply comes. */
  frames = [{ id: 0, isMax: true, alpha: "−∞", beta: "∞", best: "" }];
  /** @type {Row[]} */ cuts = [];
  /** The place of the next event. */
  next = 0;

  /** @param {GameData} data */
  constructor(data) {
    this.data = data;
    this.prunes = data.algorithm !== "Minimax";
    this.movesArePositions = movesArePositions(data.events);
    this.title = ALGORITHMS[data.algorithm];
    this.notice = data.cutAt === null ? ""
      : `Truncated: a page holds at most ${data.cap} nodes, and the tree goes on at ply ${data.cutAt}.`;
    /** @type {Story["legend"]} */
    this.legend = [["current", "current"], ["open", "waiting"], ["done", "valued"], ["chosen", "best"]];
    if (this.prunes) this.legend.push(["cut", "cut"]);
    /** @type {Box[]} */
    this.boxes = [{ parent: null, name: data.root, move: "" }];

    this.show(this.frames[0]);
    this.add(`MAX is to move at ${this.nameAt(0)}. All values are MAX's: MAX wants them high, and MIN low.`, 0);
    while (this.next < data.events.length) {
      const event = data.events[this.next++];
      if (event.is === "visit") this.frames[event.ply] = { ...this.frames[event.ply - 1], id: this.addBox(event) };
      else if (event.is === "call") this.call(event);
      else if (event.is === "best") this.improve(event);
      else this.settle(event);
    }
    this.conclude();
    if (this.movesArePositions) moveNamesIntoBoxes(this.boxes);
  }

  /** @param {Visit} visit */
  addBox({ ply, move, position }) {
    return this.boxes.push({ parent: this.frames[ply - 1].id, name: position ?? "", move: move ?? "(pass)" }) - 1;
  }

  /** @param {Call} call */
  call({ ply, alpha, beta, flips }) {
    const [parent, { id }] = [this.frames[ply - 1], this.frames[ply]];
    const isMax = parent.isMax !== flips;
    const [low, high] = (isMax ? [alpha, beta] : [beta, alpha]).map((value) => forMax(value, isMax));
    const isAgain = this.looks[id] !== undefined;
    // What lay below a position goes when it is searched again; all newer boxes are below it.
    this.looks.length = Math.min(this.looks.length, id);
    this.frames[ply] = { id, isMax, alpha: low, beta: high, best: "" };
    this.boxes[id].isRound = !isMax;
    this.show(this.frames[ply]);

    const isNarrowed = this.data.algorithm === "Pvs" && (low !== parent.alpha || high !== parent.beta);
    const how = isNarrowed ? "With a narrow window, " : "";
    const tries = `${how}${playerName(parent.isMax)} tries ${shortened(this.boxes[id].move)}`;
    const arrival = isAgain ? `That is better, so search ${this.nameAt(ply)} again with the full window.`
      : `${tries}${this.movesArePositions ? "" : `, which leads to ${this.nameAt(ply)}`}.`;
    const following = this.data.events[this.next];
    if (following?.is === "value") {
      this.next++;
      return this.settle(following, `${arrival} `);
    }
    const window = this.prunes ? `, with α = ${low} and β = ${high}` : "";
    this.add(`${arrival} There ${playerName(isMax)} is to move${window}.`, ply);
  }

  /** @param {Value} event @param {string} arrival */
  settle({ ply, value, bound, source }, arrival = "") {
    const [parent, frame] = [this.frames[ply - 1], this.frames[ply]];
    const isFloor = (bound === "AtLeast") === frame.isMax;
    const [sign, words] = bound === "Exact" ? ["", ""] : isFloor ? ["≥", "at least "] : ["≤", "at most "];
    frame.best = sign + forMax(value, frame.isMax);
    this.show(frame, "done", source === "Search");
    const worth = words + forMax(value, frame.isMax);
    const finding = {
      Leaf: `It is a leaf, worth ${worth}.`,
      Table: `The table knows that it is worth ${worth}.`,
      Search: arrival ? `A search that is not shown finds it worth ${worth}.`
        : `The search of ${this.nameAt(ply)} is done: it is worth ${worth}.`,
    };
    const following = this.data.events[this.next];
    const isTaken = following?.ply === ply && (following.is === "best" || following.is === "call");
    const keeps = isTaken || !parent.best ? "" : ` ${playerName(parent.isMax)} keeps ${parent.best}.`;
    this.add(arrival + finding[source] + keeps, ply);
  }

  /** @param {Best} best */
  improve({ ply: below, value, alpha, byMove, cuts }) {
    const ply = below - 1;
    const frame = this.frames[ply];
    const [player, own] = [playerName(frame.isMax), /** @type {"alpha" | "beta"} */ (frame.isMax ? "alpha" : "beta")];
    const [before, boundBefore] = [frame.best, frame[own]];
    frame.best = forMax(value, frame.isMax);
    frame[own] = forMax(alpha, frame.isMax);
    this.show(frame);

    let say = `At ${this.nameAt(ply)}, ${player} can have ${frame.best}${byMove ? "" : " without a move"}`;
    if (before) say += before === frame.best ? " by an earlier move too" : `, which beats ${before}`;
    say += ".";
    if (frame[own] !== boundBefore) say += ` ${frame.isMax ? "α rises" : "β falls"} to ${frame[own]}.`;
    const pruned = cuts ? this.prunedMoves() : [];
    if (cuts && pruned.length === 0) say += " Now α ≥ β, but no move is left to cut off.";
    this.add(say, ply);
    if (pruned.length > 0) this.cut(ply, pruned);
  }

  /** Adds the boxes of the moves that have just been cut off. */
  prunedMoves() {
    const pruned = [];
    for (let event; (event = this.data.events[this.next])?.is === "visit" && event.position === null; this.next++) {
      pruned.push(this.addBox(event));
    }
    return pruned;
  }

  /** @param {number} ply @param {number[]} pruned */
  cut(ply, pruned) {
    const { id, isMax, alpha, beta } = this.frames[ply];
    for (const box of pruned) this.looks[box] = { style: "cut", notes: ["cut"] };
    this.cuts = [...this.cuts, { cells: [this.briefName(id), alpha, beta, String(pruned.length)] }];
    const reason = `${playerName(!isMax)} can do as well without ${this.nameAt(ply)}`;
    const moves = listed(pruned.map((box) => this.boxes[box].move));
    this.add(`Cut: α = ${alpha} ≥ β = ${beta}. ${reason}, so the search skips ${moves}.`, ply, true);
  }

  conclude() {
    this.frames[0].best = numeral(this.data.value);
    this.show(this.frames[0], "done");
    const along = boxesAlong(this.boxes, this.looks, this.data.line);
    const step = this.add(verdictInWords(this.data), 0);
    Object.assign(step, { looks: restyled(this.looks, along, "chosen"), focus: along[Math.min(1, along.length - 1)] });
  }

  /** @param {Frame} frame @param {Style} style */
  show({ id, isMax, alpha, beta, best }, style = "open", hasWindow = true) {
    const soFar = style === "open" && best ? `${isMax ? "≥" : "≤"}${best}` : best || "?";
    const notes = [/^[≥≤]/.test(soFar) ? `v${soFar}` : `v=${soFar}`];
    if (this.prunes && hasWindow) notes.push(`α=${alpha} β=${beta}`);
    this.looks[id] = { style, notes, tag: hasWindow ? playerName(isMax) : undefined };
  }

  /** @param {string} say @param {number} ply */
  add(say, ply, isCut = false) {
    const focus = this.frames[ply].id;
    const columns = ["position", ...(this.prunes ? ["α", "β"] : []), "best"];
    /** @type {Row[]} */
    const rows = this.frames.slice(0, ply + 1).map(({ id, isMax, alpha, beta, best }) => ({
      cells: [`${playerName(isMax)} ${this.briefName(id)}`, ...(this.prunes ? [alpha, beta] : []), best],
      style: id === focus ? "current" : undefined,
    }));
    /** @type {Panel[]} */
    const panels = [{ title: "Way from the root", columns, rows, showsEnd: true }];
    const cuts = this.cuts.slice();
    if (isCut) cuts[cuts.length - 1] = { ...cuts[cuts.length - 1], style: "cut" };
    if (this.prunes) {
      panels.push({ title: `Cuts (${cuts.length})`, columns: ["at", "α", "β", "moves"], rows: cuts, showsEnd: true });
    }
    const step = { say, focus, looks: restyled(this.looks, [focus], "current"), panels: () => panels, folds: true };
    this.steps.push(step);
    return step;
  }

  /** @param {number} id The start of a long position tells less than the moves to it do. */
  briefName(id) {
    const { name } = this.boxes[id];
    if (name.length <= MOST_CHARS_IN_A_PANEL || this.movesArePositions) return name;
    return trailTo(this.boxes, id).slice(1).map((at) => this.boxes[at].move).join(" → ") || "root";
  }

  /** @param {number} ply */
  nameAt(ply) {
    return shortened(this.boxes[this.frames[ply].id].name);
  }
}
