// The story of a Monte Carlo tree search, a playout at a step, from the events that games/replay.rs writes.

/**
 * @typedef {{node: number, visits: number, value: string, isExact: boolean}} Tally
 * @typedef {{is: "grow", parent: number, move: string, position: string, flips: boolean}} Grow
 * @typedef {{is: "playout", result: string | null, tallies: Tally[]}} Playout
 * @typedef {Verdict & {kind: "playouts", events: (Grow | Playout)[]}} PlayoutData
 */

class PlayoutStory {
  title = "Monte Carlo tree search";
  notice = "";
  /** @type {Story["legend"]} */
  legend = [["current", "current"], ["open", "mean"], ["done", "exact"], ["chosen", "best"]];
  /** @type {Step[]} */ steps = [];
  /** @type {Step["looks"]} */ looks = [{ style: "open", notes: ["v=?"], tag: "MAX" }];
  /** @type {Tally[]} */ tallies = [];

  /** @param {PlayoutData} data */
  constructor(data) {
    /** @type {Box[]} */
    this.boxes = [{ parent: null, name: data.root, move: "" }];
    const start = `MAX is to move at ${shortened(data.root)}. All values are MAX's: MAX wants them high, and MIN low.`;
    this.add(start, [0], "current");
    for (const event of data.events) {
      if (event.is === "grow") {
        const isRound = Boolean(this.boxes[event.parent].isRound) !== event.flips;
        this.boxes.push({ parent: event.parent, name: event.position, move: event.move, isRound });
      } else if (event.result === null) this.conclude(event.tallies, data);
      else this.playOut(event.result, event.tallies);
    }
    if (movesArePositions(data.events)) moveNamesIntoBoxes(this.boxes);
  }

  /** @param {string} result @param {Tally[]} tallies */
  playOut(result, tallies) {
    const { node, isExact } = tallies[tallies.length - 1];
    const { name, isRound } = this.boxes[node];
    const reaches = this.looks[node] ? "comes again to" : "adds";
    const outcome = `${isExact ? "It is worth" : "Random play from there gives"} ${forMax(result, !isRound)}`;
    this.count(tallies);
    const arrival = `Playout ${this.steps.length} ${reaches} ${shortened(name)}.`;
    this.add(`${arrival} ${outcome}, which counts for all above it.`, [node], "current");
  }

  /** @param {Tally[]} tallies @param {Verdict} verdict */
  conclude(tallies, verdict) {
    const [shown, made] = [this.steps.length - 1, tallies[0].visits];
    if (made > shown) this.notice = `Truncated: the page shows the first ${shown} of ${counted(made, "playout")}.`;
    this.count(tallies);
    const along = boxesAlong(this.boxes, this.looks, verdict.line);
    this.add(`After ${counted(made, "playout")}: ${verdictInWords(verdict)}`, along, "chosen");
  }

  /** @param {Tally[]} tallies */
  count(tallies) {
    for (const tally of tallies) {
      const isMax = !this.boxes[tally.node].isRound;
      const notes = [`v=${forMax(tally.value, isMax)}`, counted(tally.visits, "visit")];
      this.tallies[tally.node] = tally;
      this.looks[tally.node] = { style: tally.isExact ? "done" : "open", notes, tag: playerName(isMax) };
    }
  }

  /** @param {string} say @param {number[]} marked @param {Style} style */
  add(say, marked, style) {
    const focus = marked[Math.min(1, marked.length - 1)];
    const first = trailTo(this.boxes, focus)[1];
    const rows = this.tallies.filter(({ node }) => this.boxes[node].parent === 0).map(({ node, visits, value }) => {
      const { move, isRound } = this.boxes[node];
      return { cells: [move, String(visits), forMax(value, !isRound)], style: node === first ? style : undefined };
    });
    const panels = () => [{ title: "MAX's moves", columns: ["move", "visits", "value"], rows }];
    this.steps.push({ say, focus, looks: restyled(this.looks, marked, style), panels, folds: true });
  }
}
