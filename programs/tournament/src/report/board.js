// Boards: how a game's turns change them, and how they are drawn.

/** @typedef {Map<string, {side: Side, king: boolean}>} Board Each occupied square's name, with its piece. */

const BOARD_SIZE = 8;
const COLUMNS = "abcdefgh";

/** @type {(column: number, row: number) => string} */
const squareName = (column, row) => COLUMNS[column] + (row + 1);

/** @type {(name: string) => number[]} */
const columnAndRow = (name) => [COLUMNS.indexOf(name[0]), Number(name[1]) - 1];

/** @type {(move: string) => string[]} */
const pathOf = (move) => move.split(/[-x]/);

/** @type {(fen: string) => Board} */
function boardOf(fen) {
  const board = new Map();
  for (const list of fen.split(":").slice(1)) {
    for (const piece of list.slice(1).split(",").filter(Boolean)) {
      board.set(piece.slice(-2), { side: list[0] === "W" ? "white" : "black", king: piece[0] === "K" });
    }
  }
  return board;
}

/**
 * The arbiter has checked the move, so whatever the piece passes over is its victim.
 * @type {(before: Board, move: string) => Board}
 */
function boardAfter(before, move) {
  const board = new Map(before);
  const path = pathOf(move);
  const piece = { ...board.get(path[0]) };
  for (let leg = 1; leg < path.length; leg++) {
    const [[column, row], [endColumn, endRow]] = [columnAndRow(path[leg - 1]), columnAndRow(path[leg])];
    for (let n = 0; n < Math.abs(endRow - row); n++) {
      board.delete(squareName(column + n * Math.sign(endColumn - column), row + n * Math.sign(endRow - row)));
    }
    piece.king ||= endRow === (piece.side === "white" ? BOARD_SIZE - 1 : 0);
  }
  return board.set(path.at(-1), piece);
}

/** @type {(before: Board, after: Board) => string[]} */
function changedSquares(before, after) {
  const names = new Set([...before.keys(), ...after.keys()]);
  return [...names].filter((name) => before.get(name)?.side !== after.get(name)?.side);
}

/** @type {(board: Board, marked: string[]) => void} */
function drawBoard(board, marked) {
  const squares = [];
  for (let row = BOARD_SIZE - 1; row >= 0; row--) {
    for (let column = 0; column < BOARD_SIZE; column++) {
      const name = squareName(column, row);
      const piece = board.get(name);
      const className = marked.includes(name) ? "visited" : (row + column) % 2 ? "" : "dark";
      const disc = piece ? element("b", { className: piece.side }, piece.king ? "♛" : "") : "";
      squares.push(element("div", { className }, className && element("span", {}, name), disc));
    }
  }
  byId("board").replaceChildren(...squares);
  const pieces = [...board].map(([name, { side, king }]) => `${side} ${king ? "king" : "man"} ${name}`);
  byId("board").ariaLabel = pieces.join(", ");
}
