// Showing what the address names. This is the last script, and starts the page.

/** @type {() => Game} The game between the two leaders, or else the best player's first. */
function featuredGame() {
  const [best, second] = page.standings.map((row) => row.player);
  const asWhite = games.filter((game) => game.white === best);
  return asWhite.find((game) => game.black === second) ?? asWhite[0] ?? games[0];
}

/**
 * `null` for an address that names nothing in this report.
 * @type {(hash: string) => ?{game?: Game, turn?: number, player: ?string}}
 */
function viewAt(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [white, black, round, turn, player] = ["white", "black", "round", "turn", "player"].map((at) => fields.get(at));
  const namesGame = [white, black, round, turn].some((field) => field !== null);
  if (player !== null && !gamesOf.has(player)) return null;
  if (!namesGame) return player !== null || hash.length <= 1 ? { player } : null;

  const game = games.find((game) => game.white === white && game.black === black && String(game.round) === round);
  const hasTurn = () => turn === null || (/^\d+$/.test(turn) && Number(turn) < framesOf(game).length);
  return game && hasTurn() ? { game, turn: turn === null ? undefined : Number(turn), player } : null;
}

function followAddress() {
  const view = viewAt(location.hash);
  byId("unknown").hidden = view !== null;
  byId("viewer").hidden = view === null;
  byId("player").hidden = !view?.player;
  if (view === null) return byId("unknown").scrollIntoView({ block: "nearest" });

  if (view.player) showGamesOf(view.player);
  showGame(view.game ?? featuredGame(), view.turn, view.player);
  if (view.game) {
    scrollToGame();
  } else if (view.player) {
    byId("player").scrollIntoView({ block: "nearest" });
  }
}

if (page.standings.length > 0) {
  showLeague();
} else {
  document.querySelectorAll(".league").forEach((section) => section.setAttribute("hidden", ""));
}
followAddress();
addEventListener("hashchange", followAddress);
// A link to the present address changes nothing, and should still lead to its game.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) followAddress();
});
