// The page's data, and the words for it. The scripts of this folder are joined into one, and this is the first.
"use strict";

/**
 * @typedef {"white" | "black"} Side
 * @typedef {object} Game
 * @property {string} white
 * @property {string} black
 * @property {number} round
 * @property {Side | "draw" | "neither"} result
 * @property {string} reason
 * @property {string} detail
 * @property {string} position Where the game began, as FEN.
 * @property {string} moves The completed turns, with spaces between them.
 * @property {string} seed
 * @property {{position: ?string, output: string}} [forfeit] Where it happened, and what the loser printed last.
 */

/**
 * @typedef {{rank: number, player: string, points: number, wins: number, draws: number, losses: number,
 *   forfeits: number}} Standing
 * @typedef {{standings: Standing[], references: string[], summary: string}} Page
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

/** @type {{page: Page, games: Game[]}} */
const { page, games } = JSON.parse(byId("data").textContent);

/** @type {Side[]} */
const SIDES = ["white", "black"];

/** @type {Record<string, string>} What the loser did, for each reason. */
const FAULTS = {
  no_legal_move: "had no legal move",
  illegal_move: "made an illegal move",
  no_move_made: "made no move",
  failed: "failed when called",
  error: "stopped with an error",
  timeout: "went over the limit for a move",
  memory: "ran out of memory",
  load_error: "did not load",
};

/**
 * Players' names and messages reach the page only through here and `textContent`, so they stay text.
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string | number)} children
 * @returns {HTMLElement}
 */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.map((child) => (typeof child === "number" ? String(child) : child)));
  return node;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(side: Side) => Side} */
const otherSide = (side) => (side === "white" ? "black" : "white");

/** @type {(game: Game, side: Side) => number} */
const pointsOf = (game, side) => (game.result === "draw" ? 1 : game.result === side ? 2 : 0);

/** @type {(game: Game, side: Side) => boolean} */
const hasForfeited = (game, side) => Boolean(game.forfeit) && game.result !== side;

/** @type {(game: Game) => string} */
const faultOf = (game) => FAULTS[game.reason] ?? game.reason;

/** @type {(game: Game) => string} */
function verdictOf(game) {
  if (game.result === "draw") return "Draw: neither side made progress.";
  if (game.result === "neither") return `Both lose: neither ${game.white} nor ${game.black} loaded.`;
  // In a single game, a player may meet itself.
  /** @type {(side: Side) => string} */
  const name = (side) => (game.white === game.black ? `${game[side]} (${side})` : game[side]);
  return `${name(game.result)} wins: ${name(otherSide(game.result))} ${faultOf(game)}.`;
}

/** @type {(game: Game) => HTMLElement[]} */
function explanationOf(game) {
  const message = element("pre", {}, game.detail);
  if (!game.forfeit?.output) return [message];
  const summary = element("summary", {}, `What ${game.result === "white" ? game.black : game.white} printed last`);
  return [message, element("details", {}, summary, element("pre", {}, game.forfeit.output))];
}

/**
 * A game's address names its players and round, which a late submission does not change.
 * @param {{game?: Game, turn?: number, player?: ?string}} view `player` is the one whose games are listed.
 * @returns {string}
 */
function addressOf({ game, turn, player }) {
  const fields = Object.entries({ white: game?.white, black: game?.black, round: game?.round, turn, player });
  const given = fields.filter(([, value]) => value !== undefined && value !== null);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
