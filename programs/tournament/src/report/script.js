"use strict";
const byId = (id) => document.getElementById(id);
const { standings, games } = JSON.parse(byId("data").textContent);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const pointsOf = (game, side) => (game.result === "draw" ? 1 : game.result === side ? 2 : 0);
const loserOf = (game) => (game.result === "white" ? game.black : game.white);

// Players' names and messages reach the page only through here, as text nodes and properties.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const gameLink = (index, properties, text) => element("a", { href: `#game-${index + 1}`, ...properties }, text);
const nameCell = (text) => element("th", { className: "name", title: text }, text);

function fillTable(section, headings, rows) {
  const body = element("tbody", {}, ...rows.map((cells) => element("tr", {}, ...cells)));
  byId(section).querySelector("table").append(element("thead", {}, element("tr", {}, ...headings)), body);
}

function showStandings() {
  const cell = (text) => element("td", {}, text);
  const heading = (text) => element("th", {}, text);
  fillTable(
    "standings",
    [heading("#"), nameCell("Player"), ...["Points", "Won", "Drawn", "Lost", "Forfeits"].map(heading)],
    standings.map((row) => [
      cell(row.rank),
      nameCell(row.player),
      ...[row.points, row.wins, row.draws, row.losses, row.forfeits].map(cell),
    ]),
  );
}

function showCrossTable() {
  const place = new Map(standings.map((row, index) => [row.player, index]));
  const cells = standings.map(() => standings.map(() => element("td", {})));
  for (const [side, other] of [["white", "black"], ["black", "white"]]) {
    games.forEach((game, index) => {
      const className = game.forfeit && game.result === other ? `${side} forfeit` : side;
      const title = `${game.white} – ${game.black}: ${game.reason}`;
      cells[place.get(game[side])][place.get(game[other])].append(gameLink(index, { className, title }, pointsOf(game, side)));
    });
  }
  fillTable(
    "cross",
    [nameCell(""), ...standings.map((row, index) => element("th", { title: row.player }, index + 1))],
    standings.map((row, index) => [nameCell(`${index + 1}. ${row.player}`), ...cells[index]]),
  );
}

function explanation(game) {
  const printed = element("details", {}, element("summary", {}, `What ${loserOf(game)} printed last`), element("pre", {}, game.output));
  return [element("pre", {}, game.detail), game.output ? printed : ""];
}

function showForfeits() {
  const lost = new Map(standings.map((row) => [row.player, []]));
  games.forEach((game, index) => game.forfeit && lost.get(loserOf(game)).push(index));
  for (const [player, indexes] of lost) {
    if (indexes.length === 0) continue;
    const reasons = [...new Set(indexes.map((index) => games[index].reason))].join(", ");
    const list = element("details", {}, element("summary", {}, `${player}: ${counted(indexes.length, "game")} (${reasons})`));
    const entry = (index) => {
      const game = games[index];
      return element("div", {}, gameLink(index, {}, `${game.white} – ${game.black}`), `: ${game.reason}`, ...explanation(game));
    };
    // A large league has thousands of these, so they are made when asked for.
    list.addEventListener("toggle", () => list.append(...indexes.map(entry)), { once: true });
    byId("forfeits").append(list);
  }
  if (!games.some((game) => game.forfeit)) byId("forfeits").append(element("p", {}, "None."));
}

// A board maps a square's name to its piece.
function boardOf(fen) {
  const board = new Map();
  for (const list of fen.split(":").slice(1)) {
    for (const piece of list.slice(1).split(",").filter(Boolean)) {
      board.set(piece.slice(-2), { side: list[0] === "W" ? "white" : "black", king: piece[0] === "K" });
    }
  }
  return board;
}

const squareName = (column, row) => "abcdefgh"[column] + (row + 1);
const placeOf = (name) => [name.charCodeAt(0) - 97, name[1] - 1];
const pathOf = (move) => move.split(/[-x]/);

// The arbiter has checked the move, so whatever the piece passes over is its victim.
function after(before, move) {
  const board = new Map(before);
  const path = pathOf(move);
  const piece = { ...board.get(path[0]) };
  for (let leg = 1; leg < path.length; leg++) {
    const [[column, row], [endColumn, endRow]] = [placeOf(path[leg - 1]), placeOf(path[leg])];
    for (let n = 0; n < Math.abs(endRow - row); n++) {
      board.delete(squareName(column + n * Math.sign(endColumn - column), row + n * Math.sign(endRow - row)));
    }
    piece.king ||= endRow === (piece.side === "white" ? 7 : 0);
  }
  return board.set(path.at(-1), piece);
}

let replay;

function showTurn(wanted) {
  const { boards, moves, buttons } = replay;
  const turn = (replay.turn = Math.max(0, Math.min(wanted, moves.length)));
  const visited = turn > 0 ? pathOf(moves[turn - 1]) : [];
  const squares = [];
  for (let row = 7; row >= 0; row--) {
    for (let column = 0; column < 8; column++) {
      const name = squareName(column, row);
      const piece = boards[turn].get(name);
      const className = visited.includes(name) ? "visited" : (row + column) % 2 ? "" : "dark";
      const disc = piece ? element("b", { className: piece.side }, piece.king ? "♛" : "") : "";
      squares.push(element("div", { className }, className && element("span", {}, name), disc));
    }
  }
  byId("board").replaceChildren(...squares);
  byId("board").ariaLabel = [...boards[turn]].map(([name, { side, king }]) => `${side} ${king ? "king" : "man"} ${name}`).join(", ");
  byId("turn").value = `${turn} / ${moves.length}`;
  buttons.forEach((button, index) => (button.ariaCurrent = index + 1 === turn ? "step" : null));
  byId("moves").scrollTop = (buttons[turn - 1]?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
}

function showGame(game) {
  const moves = game.moves.split(" ").filter(Boolean);
  const boards = [boardOf(game.position)];
  for (const move of moves) boards.push(after(boards.at(-1), move));
  const buttons = moves.map((move, index) => element("button", { onclick: () => showTurn(index + 1) }, move));
  const plies = game.position[0] === "B" ? [element("span", {}, "…"), ...buttons] : buttons;
  byId("moves").replaceChildren(...plies.flatMap((ply, index) => (index % 2 ? [ply] : [element("span", {}, `${index / 2 + 1}.`), ply])));
  byId("pairing").textContent = `${game.white} (White) – ${game.black} (Black)`;
  const outcome = game.result === "draw" ? "Draw" : `${game[game.result]} wins`;
  const heading = element("strong", {}, `${outcome} after ${counted(moves.length, "turn")}: ${game.reason}`);
  byId("verdict").replaceChildren(heading, ...explanation(game), element("p", {}, `Seed ${game.seed}`));
  replay = { boards, moves, buttons };
  showTurn(0);
}

const linkedGame = (hash) => games[hash.match(/^#game-(\d+)$/)?.[1] - 1];

function followLink(hash) {
  if (!linkedGame(hash)) return;
  showGame(linkedGame(hash));
  byId("viewer").scrollIntoView({ block: "nearest" });
}

const CONTROLS = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => replay.turn - 1],
  ["forward", "ArrowRight", () => replay.turn + 1],
  ["last", "End", () => Infinity],
];
for (const [id, key, target] of CONTROLS) {
  byId(id).onclick = () => showTurn(target());
  addEventListener("keydown", (event) => {
    const { top, bottom } = byId("board").getBoundingClientRect();
    const inSight = bottom > 0 && top < innerHeight;
    if (event.key !== key || !inSight || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    showTurn(target());
  });
}
addEventListener("hashchange", () => followLink(location.hash));
addEventListener("click", (event) => event.target.hash === location.hash && followLink(location.hash));

if (standings.length > 0) {
  byId("summary").textContent = `${counted(standings.length, "player")}, ${counted(games.length, "game")}. A win gives 2 points, a draw 1.`;
  showStandings();
  showCrossTable();
  showForfeits();
} else {
  document.querySelectorAll(".league").forEach((section) => (section.hidden = true));
}
const leaders = standings.slice(0, 2).map((row) => row.player);
showGame(games.find((game) => game.white === leaders[0] && game.black === leaders[1]) ?? games[0]);
followLink(location.hash);
