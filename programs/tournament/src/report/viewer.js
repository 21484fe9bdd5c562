// Replaying one game.

/** @typedef {{board: Board, marked: string[], move: string}} Frame The board after a turn. */

/** @type {{game: Game, frames: Frame[], buttons: HTMLElement[], turn: number, player: ?string}} */
let replay;

/**
 * One for the start and one for each turn. A forfeit in the middle of a capture adds one for the jumps before it.
 * @type {(game: Game) => Frame[]}
 */
function framesOf(game) {
  /** @type {Frame[]} */
  const frames = [{ board: boardOf(game.position), marked: [], move: "" }];
  for (const move of game.moves.split(" ").filter(Boolean)) {
    frames.push({ board: boardAfter(frames.at(-1).board, move), marked: pathOf(move), move });
  }
  if (game.forfeit?.position) {
    const board = boardOf(game.forfeit.position);
    const marked = changedSquares(frames.at(-1).board, board);
    if (marked.length > 0) frames.push({ board, marked, move: "unfinished capture" });
  }
  return frames;
}

/** @type {(wanted: number) => void} */
function showTurn(wanted) {
  const { frames, buttons } = replay;
  const turn = (replay.turn = Math.max(0, Math.min(wanted, buttons.length)));
  drawBoard(frames[turn].board, frames[turn].marked);
  byId("turn").textContent = `Turn ${turn} / ${buttons.length}`;

  const list = byId("moves");
  const tabStop = buttons[Math.max(0, turn - 1)];
  buttons.forEach((button, index) => {
    button.ariaCurrent = index + 1 === turn ? "step" : null;
    button.tabIndex = button === tabStop ? 0 : -1;
  });
  if (list.contains(document.activeElement)) tabStop?.focus({ preventScroll: true });
  list.scrollTop = (tabStop?.offsetTop ?? 0) - list.clientHeight / 2;
}

/**
 * Stepping through a game adds nothing to the history, so Back leads to where the game was chosen.
 * @type {(wanted: number) => void}
 */
function goToTurn(wanted) {
  showTurn(wanted);
  history.replaceState(null, "", addressOf(replay));
}

/**
 * Without a turn, a forfeit opens where it happened and any other game at its start.
 * @type {(game: Game, turn: number | undefined, player: ?string) => void}
 */
function showGame(game, turn, player) {
  const frames = framesOf(game);
  const buttons = frames.slice(1).map(({ move }, index) => {
    return element("button", { onclick: () => goToTurn(index + 1) }, element("span", {}, `${index + 1}.`), ` ${move}`);
  });
  // White's turns are in the left column.
  byId("moves").replaceChildren(...(game.position[0] === "B" ? [element("span", {})] : []), ...buttons);
  byId("pairing").textContent = `${game.white} (White) – ${game.black} (Black)`;
  byId("outcome").textContent = verdictOf(game);
  const facts = page.standings.length > 0 ? `Round ${game.round}, seed ${game.seed}` : `Seed ${game.seed}`;
  byId("verdict").replaceChildren(...explanationOf(game), element("p", {}, facts));
  replay = { game, frames, buttons, turn: 0, player };
  showTurn(turn ?? (game.forfeit ? Infinity : 0));
}

/** Shows the heading too, if the screen has room for both. */
function scrollToGame() {
  byId("viewer").scrollIntoView({ block: "nearest" });
  byId("pairing").scrollIntoView({ block: "nearest" });
  byId("replay-board").scrollIntoView({ block: "nearest" });
}

/** @type {[id: string, key: string, target: () => number][]} */
const CONTROLS = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => replay.turn - 1],
  ["forward", "ArrowRight", () => replay.turn + 1],
  ["last", "End", () => Infinity],
];
for (const [id, key, target] of CONTROLS) {
  byId(id).onclick = () => goToTurn(target());
  addEventListener("keydown", (event) => {
    const { top, bottom } = byId("board").getBoundingClientRect();
    const isInUse = (bottom > 0 && top < innerHeight) || byId("moves").contains(document.activeElement);
    if (event.key !== key || !isInUse || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goToTurn(target());
  });
}
