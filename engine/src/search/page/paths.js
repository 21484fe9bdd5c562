// The story of a path search, from the events that paths/replay.rs writes.

/**
 * @typedef {object} Arrival
 * @property {number | null} parent
 * @property {string} state
 * @property {string} move
 * @property {"Open" | "Rated" | "Repeat" | "DeadEnd" | "TooDear"} fate
 * @property {string} g
 * @property {string | null} h
 * @property {string | null} f
 *
 * @typedef {"solved" | "exhausted" | "max_nodes" | "time_limit"} Status
 * @typedef {{status: Status, moves: string[], length: number, cost: string | null, expanded: number}} Ending
 * @typedef {{is: "round", bound: string} | {is: "take", node: number, isGoal: boolean, open: number[]}
 *   | {is: "tooDeep"} | {is: "open", nodes: number, open: number[]}
 *   | {is: "outcome", status: Status, path: number[], expanded: number}} PathEvent
 * @typedef {{kind: "paths", strategy: keyof STRATEGIES, hasValues: boolean, weight: string, cap: number,
 *   beyond: Ending | null, nodes: Arrival[], events: PathEvent[]}} PathData
 */

/** Each strategy's name, and why it takes the state that it takes. */
const STRATEGIES = {
  DepthFirst: ["Depth-first search", "the newest open state"],
  BreadthFirst: ["Breadth-first search", "the oldest open state"],
  IterativeDeepening: ["Iterative deepening", "the newest open state"],
  HillClimbing: ["Hill climbing", "the best of the newest open states"],
  BestFirst: ["Best-first search", "the open state that is rated best"],
  Beam: ["Beam search", "the best that is left of its level"],
  Dijkstra: ["Dijkstra's algorithm", "the open state with the lowest g"],
  AStar: ["A*", "the open state with the lowest f"],
  IdaStar: ["IDA*", "the newest open state"],
};
const MOST_MOVES_IN_A_SENTENCE = 40;

/** @type {(ending: Ending) => string} */
function endingInWords({ status, moves, length, cost, expanded }) {
  const shown = moves.slice(0, MOST_MOVES_IN_A_SENTENCE).map((move) => shortened(move));
  if (length > shown.length) shown.push("…");
  const path = cost === null ? "" : `${counted(length, "move")} at cost ${numeral(cost)}`;
  const whole = length === 0 ? path : `${path}: ${shown.join(", ")}`;
  const after = `after ${counted(expanded, "expansion")}`;
  if (status === "solved") return `Solved ${after}, with ${whole}.`;
  if (status === "exhausted") return `Nothing is left to expand: the search ends ${after}.`;
  return `The search stops at its ${status} ${after}.${path && ` The most promising path has ${whole}.`}`;
}

class PathStory {
  /** @type {Step[]} */ steps = [];
  /** @type {Step["looks"]} */ looks = [];
  /** @type {number[]} */ open = [];
  /** @type {number[]} */ closed = [];
  /** How many nodes have come up. */
  known = 0;
  focus = 0;
  rounds = 0;
  round = "";
  /** What the next step says first. */
  preface = "";

  /** @param {PathData} data */
  constructor(data) {
    const { nodes, strategy } = data;
    this.data = data;
    const stepCost = (/** @type {Arrival} */ node) => Number(node.g) - Number(nodes[node.parent ?? 0].g);
    const children = nodes.filter((node) => node.parent !== null);
    const hasCosts = children.some((node) => stepCost(node) !== 1);
    const movesAreStates = children.every((node) => node.move === node.state);
    /** @type {Box[]} */
    this.boxes = nodes.map((node) => {
      const cost = hasCosts && Number.isFinite(stepCost(node)) ? `+${numeral(String(stepCost(node)))}` : "";
      const move = node.parent === null ? "" : `${movesAreStates ? "" : node.move} ${cost}`.trim();
      return { parent: node.parent, name: node.state, move };
    });
    this.measures = /** @type {const} */ (["g", "h", "f"]).filter((key) => nodes.some((node) => node[key] !== null));
    this.boxesShowCost = hasCosts || strategy === "Dijkstra" || this.measures.includes("f");
    this.title = STRATEGIES[strategy][0];
    if (this.measures.includes("f")) this.title += `: ${this.sum("g", this.nameOf("h"), "f", " ")}`;
    this.notice = data.beyond ? `Truncated: a page holds at most ${data.cap} nodes, and this search went on.` : "";
    /** @type {Story["legend"]} */
    this.legend = [["current", "current"], ["open", "open"], ["done", "closed"], ["refused", "left out"],
      ["chosen", "path"]];
    data.events.forEach((event) => this.tell(event));
    if (data.beyond) this.add(`The rest is not shown. ${endingInWords(data.beyond)}`, this.looks.slice());
  }

  /** @param {PathEvent} event */
  tell(event) {
    if (event.is === "round") this.beginRound(event.bound);
    else if (event.is === "take") this.take(event.node, event.isGoal, event.open);
    else if (event.is === "open") this.expand(event.nodes, event.open);
    else if (event.is === "outcome") this.conclude(event.status, event.path, event.expanded);
    else this.steps[this.steps.length - 1].say += " It lies at the depth limit, and gets no children.";
  }

  /** @param {string} bound */
  beginRound(bound) {
    this.looks = [];
    this.open = [];
    this.closed = [];
    const { strategy } = this.data;
    if (strategy === "IterativeDeepening") this.round = `Round ${++this.rounds}, to depth ${bound}`;
    else if (bound === "-inf") this.round = "Round 0, to find the first bound";
    else if (strategy === "IdaStar") this.round = `Round ${++this.rounds}, with the bound f ≤ ${numeral(bound)}`;
    this.preface = this.round && `${this.round}. `;
  }

  /** @param {number} id @param {boolean} isGoal @param {number[]} open */
  take(id, isGoal, open) {
    const dropped = this.open.filter((other) => other !== id && !open.includes(other));
    for (const other of dropped) this.looks[other] = { style: "refused", notes: this.notesOf(other) };
    const why = this.data.strategy === "Beam" ? "outside the beam" : "outdone by another path";
    if (dropped.length > 0) this.preface += `Drop ${this.namesOf(dropped)}, ${why}. `;
    this.open = open;
    this.closed = [...this.closed, id];
    this.focus = id;
    this.looks[id] = { style: "done", notes: this.notesOf(id), tag: String(this.closed.length) };
    const verdict = isGoal ? "It is a goal." : "It is no goal.";
    this.add(`Take ${this.namesOf([id])}, ${STRATEGIES[this.data.strategy][1]}. ${verdict}`,
      restyled(this.looks, [id], "current"));
  }

  /** @param {number} known @param {number[]} open */
  expand(known, open) {
    const { nodes, strategy } = this.data;
    const fresh = Array.from({ length: known - this.known }, (_, at) => this.known + at);
    const refusals = {
      Repeat: "repeat", DeadEnd: "dead end", TooDear: "too dear",
      Rated: strategy === "IdaStar" ? "over the bound" : "not the best",
    };
    for (const id of fresh) {
      const { fate } = nodes[id];
      this.looks[id] = fate === "Open" ? { style: "open", notes: this.notesOf(id) }
        : { style: "refused", notes: fate === "Rated" ? this.notesOf(id) : [refusals[fate]] };
    }
    const opened = fresh.filter((id) => nodes[id].fate === "Open");
    const isCheaper = (/** @type {number} */ id) =>
      this.open.some((other) => nodes[other].state === nodes[id].state && Number(nodes[id].g) < Number(nodes[other].g));
    const cheaper = opened.filter(isCheaper);
    const parts = [`${this.namesOf(opened) || "nothing"} ${opened.length > 1 ? "go" : "goes"} on the open list.`];
    if (cheaper.length > 0) parts.push(`That is a cheaper way to ${this.namesOf(cheaper)}.`);
    for (const [fate, reason] of Object.entries(refusals)) {
      const refused = fresh.filter((id) => nodes[id].fate === fate);
      if (refused.length > 0) parts.push(`Left out (${reason}): ${this.namesOf(refused)}.`);
    }
    const isStart = this.closed.length === 0;
    if (isStart && fresh.length > 0) this.focus = fresh[0];
    this.known = known;
    this.open = open;
    if (isStart) return this.add(`Start: ${parts.join(" ")}`, this.looks.slice(), fresh);
    const news = fresh.length === 0 ? "no step leads on from it." : parts.join(" ");
    this.add(`Expand ${this.namesOf([this.focus])}: ${news}`, restyled(this.looks, [this.focus], "current"), fresh);
  }

  /** @param {Status} status @param {number[]} path @param {number} expanded */
  conclude(status, path, expanded) {
    const { nodes } = this.data;
    const moves = path.slice(1).map((id) => nodes[id].move);
    const end = path.at(-1);
    if (status === "exhausted") {
      for (const id of this.open) this.looks[id] = { style: "refused", notes: this.notesOf(id) };
      this.open = [];
    }
    const cost = end === undefined ? null : nodes[end].g;
    // Past a tie, the path goes on from another box of the same state.
    const chosen = path.flatMap((id) => [nodes[id].parent ?? id, id]);
    const step = this.add(endingInWords({ status, moves, length: moves.length, cost, expanded }),
      restyled(this.looks, chosen, "chosen"));
    if (end !== undefined) Object.assign(step, { focus: end, folds: true });
  }

  /** @param {string} say @param {Step["looks"]} looks @param {number[]} fresh */
  add(say, looks, fresh = []) {
    const { open, closed, focus } = this;
    const columns = ["state", ...this.measures.map((key) => this.nameOf(key))];
    /** @type {(id: number, style?: Style) => Row} */
    const row = (id, style) => {
      const node = this.data.nodes[id];
      return { cells: [node.state, ...this.measures.map((key) => numeral(node[key] ?? ""))], style };
    };
    const panels = () => [
      { title: `Open (${open.length}), next first`, columns,
        rows: open.map((id) => row(id, fresh.includes(id) ? "open" : undefined)) },
      { title: `Closed (${closed.length})`, columns, showsEnd: true,
        rows: closed.map((id) => row(id, looks[id]?.style === "done" ? undefined : looks[id]?.style)) },
    ];
    const step = { say: this.preface + say, round: this.round, focus, looks, panels };
    this.preface = "";
    this.steps.push(step);
    return step;
  }

  /** @param {number} id */
  notesOf(id) {
    const node = this.data.nodes[id];
    const g = numeral(node.g);
    if (node.h === null) return this.boxesShowCost ? [`g=${g}`] : [];
    const h = numeral(node.h);
    if (node.f !== null) return [this.sum(g, h.startsWith("−") ? `(${h})` : h, numeral(node.f), "")];
    return [`${this.boxesShowCost ? `g=${g} ` : ""}${this.nameOf("h")}=${h}`];
  }

  /** @param {string} g @param {string} h @param {string} f @param {string} space */
  sum(g, h, f, space) {
    const { hasValues, weight } = this.data;
    return [g, hasValues ? "−" : "+", weight === "1" ? h : `${numeral(weight)}·${h}`, "=", f].join(space);
  }

  /** @param {string} measure */
  nameOf(measure) {
    return measure === "h" && this.data.hasValues ? "value" : measure;
  }

  /** @param {number[]} ids */
  namesOf(ids) {
    return listed(ids.map((id) => this.data.nodes[id].state));
  }
}
