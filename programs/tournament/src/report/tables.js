// The standings, and the tables and lists that lead to games.

/** So many columns of the cross table fit across a sheet of paper. */
const PRINTED_COLUMNS = 10;

/** @type {Map<string, {game: Game, side: Side}[]>} Each player's games. */
const gamesOf = new Map();
for (const game of games) {
  for (const side of SIDES) {
    if (!gamesOf.has(game[side])) gamesOf.set(game[side], []);
    gamesOf.get(game[side]).push({ game, side });
  }
}

/** @type {(content: Node | string | number) => HTMLElement} */
const cell = (content) => element("td", {}, content);

/** @type {(content: string | number) => HTMLElement} */
const heading = (content) => element("th", {}, content);

/** @type {(content: Node | string) => HTMLElement} */
const nameCell = (content) => element("th", { className: "name" }, content);

/** @type {(headings: HTMLElement[], rows: HTMLElement[][]) => HTMLElement} */
function table(headings, rows) {
  const body = element("tbody", {});
  rows.forEach((cells) => body.append(element("tr", {}, ...cells)));
  return element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body);
}

function showStandings() {
  const headings = [heading("#"), nameCell("Player"), ...["Points", "Won", "Drawn", "Lost", "Forfeits"].map(heading)];
  const rows = page.standings.map(({ rank, player, points, wins, draws, losses, forfeits }) => [
    cell(rank),
    nameCell(element("a", { href: addressOf({ player }) }, player)),
    ...[points, wins, draws, losses, forfeits].map(cell),
  ]);
  byId("standings").append(table(headings, rows));
}

/** @type {(player: string) => void} */
function showGamesOf(player) {
  const headings = [heading("Round"), nameCell("Opponent"), heading("Colour"), nameCell("Result")];
  const played = gamesOf.get(player).map(({ game, side }) => ({ game, side, opponent: game[otherSide(side)] }));
  played.sort((a, b) => a.opponent.localeCompare(b.opponent) || a.game.round - b.game.round);
  const rows = played.map(({ game, side, opponent }) => [
    cell(game.round),
    nameCell(opponent),
    cell(side),
    nameCell(element("a", { href: addressOf({ game, player }) }, verdictOf(game))),
  ]);
  byId("player").replaceChildren(element("h2", {}, `The games of ${player}`), table(headings, rows));
}

/** @type {(player: string, opponents: string[]) => HTMLElement[]} */
function crossCells(player, opponents) {
  const cells = new Map(opponents.map((opponent) => [opponent, element("td", {})]));
  for (const wanted of SIDES) {
    for (const { game, side } of gamesOf.get(player)) {
      const place = cells.get(game[otherSide(side)]);
      if (side !== wanted || !place) continue;
      const className = hasForfeited(game, side) ? `${side} forfeit` : side;
      const title = `Round ${game.round}. ${verdictOf(game)}`;
      place.append(element("a", { href: addressOf({ game }), className, title }, pointsOf(game, side)));
    }
  }
  return [...cells.values()];
}

/**
 * Paper does not scroll, so there the table comes in parts.
 * @type {(isPrinted: boolean) => void}
 */
function showCrossTable(isPrinted) {
  const players = page.standings.map((row) => row.player);
  const hasReferences = page.references.length > 0;
  const columns = hasReferences ? page.references : players;
  const width = isPrinted ? PRINTED_COLUMNS : columns.length;
  const parts = [];
  for (let start = 0; start < columns.length; start += width) {
    const opponents = columns.slice(start, start + width);
    const headings = opponents.map((title, at) => element("th", { title }, hasReferences ? title : start + at + 1));
    const rows = players.map((player, at) => [nameCell(`${at + 1}. ${player}`), ...crossCells(player, opponents)]);
    parts.push(table([nameCell(""), ...headings], rows));
  }
  byId("cross-tables").replaceChildren(...parts);
  noteHiddenColumns();
}

/** A phone shows no scroll bar. */
function noteHiddenColumns() {
  byId("more-columns").hidden = byId("cross-tables").scrollWidth <= byId("cross-tables").clientWidth;
}

/** @type {(game: Game) => HTMLElement} */
function forfeitEntry(game) {
  const link = element("a", { href: addressOf({ game }) }, `${game.white} – ${game.black}, round ${game.round}`);
  return element("div", {}, link, `. ${verdictOf(game)}`, ...explanationOf(game));
}

function showForfeits() {
  for (const player of [...page.standings.map((row) => row.player), ...page.references]) {
    const lost = gamesOf.get(player).filter(({ game, side }) => hasForfeited(game, side)).map(({ game }) => game);
    if (lost.length === 0) continue;
    const faults = [...new Set(lost.map(faultOf))].join("; ");
    const summary = element("summary", {}, `${player}, ${counted(lost.length, "game")}: ${faults}`);
    const list = element("details", {}, summary);
    // A large league has thousands of these, so they are made when asked for.
    list.addEventListener("toggle", () => lost.forEach((game) => list.append(forfeitEntry(game))), { once: true });
    byId("forfeits").append(list);
  }
  if (!games.some((game) => game.forfeit)) byId("forfeits").append(element("p", {}, "None."));
}

function showLeague() {
  const size = `${counted(page.standings.length, "player")}, ${counted(games.length, "game")}.`;
  const opponents = page.references.length > 0 ? ` Each played against ${page.references.join(", ")}.` : "";
  byId("summary").textContent = page.summary || `${size}${opponents} A win gives 2 points, a draw 1.`;
  showStandings();
  showCrossTable(false);
  showForfeits();
  addEventListener("resize", noteHiddenColumns);
  addEventListener("beforeprint", () => showCrossTable(true));
  addEventListener("afterprint", () => showCrossTable(false));
}
