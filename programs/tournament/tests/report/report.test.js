// Drives the report in a browser. `.ci/report` runs this, and names the programs in TAMM and CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 640 };
const PHONE_ON_ITS_SIDE = { width: 640, height: 360 };
/** What A4 leaves between its margins. */
const PAPER = { width: 700, height: 1000 };

const LONG_NAME = "Anna-Liisa Maximiliane von Donaudampfschifffahrt";
const ODD_NAME = "<b>Õie & #1=50%";
const FIRST_MOVE = "kabe_position(C, X, Y, P), kabe_move(P, M, _), kabe_step(M)";

const folder = mkdtempSync(join(tmpdir(), "report-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(...words: string[]) => void} */
const tamm = (...words) => execFileSync(process.env.TAMM, words, { cwd: folder, stdio: "pipe" });

/** @type {(name: string, text: string) => void} */
const handIn = (name, text) => writeFileSync(join(folder, "class", `${name}.pl`), `:- module(p, [p/3]).\n${text}`);

mkdirSync(join(folder, "class"));
for (const name of [LONG_NAME, ODD_NAME, ..."cdefghi"]) handIn(name, `p(C, X, Y) :- ${FIRST_MOVE}.`);
handIn("stops", `p(C, X, Y) :- X = 0, ${FIRST_MOVE}.`);
handIn("broken", "");
handIn("empty", "");
const playLeague = () => tamm("league", "class", "--out", "out", "--rounds", "2", "--openings", "4");
playLeague();

/**
 * Runs a check on a fresh page, which must raise no error.
 * @param {string} title
 * @param {(page: Page) => Promise<void>} check
 * @param {{viewport?: {width: number, height: number}, file?: string, prepare?: () => void}} [options]
 */
function onPage(title, check, { viewport = DESKTOP, file = "out/index.html", prepare } = {}) {
  test(title, async () => {
    prepare?.();
    const page = await browser.newPage({ viewport });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(pathToFileURL(join(folder, file)).href);
    await check(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** @type {(page: Page) => Promise<string[]>} */
const shownGame = (page) => page.locator("#pairing, #turn, #verdict p").allTextContents();

/** @type {(page: Page, player: string, opponent: string) => Promise<void>} Opens the last game of the two. */
async function chooseGame(page, player, opponent) {
  await page.locator("#standings").getByRole("link", { name: player, exact: true }).click();
  await sees(page, "#player h2", player);
  const row = page.locator("#player tr", { has: page.getByText(opponent, { exact: true }) }).last();
  const link = row.getByRole("link");
  await link.click();
  await sees(page, "#verdict p", "Round 2");
}

/** @type {(page: Page, selector: string) => Promise<string[]>} The texts that are clipped or beyond the right edge. */
function cutOff(page, selector) {
  return page.locator(selector).evaluateAll((nodes) => {
    const { clientWidth } = document.documentElement;
    const isCut = (node) => node.scrollWidth > node.clientWidth || node.getBoundingClientRect().right > clientWidth;
    return nodes.filter(isCut).map((node) => node.textContent);
  });
}

onPage("a name lists its games with opponent and round", async (page) => {
  await page.locator("#standings").getByRole("link", { name: ODD_NAME }).click();
  await sees(page, "#player h2", ODD_NAME);
  const rows = await page.locator("#player tbody tr").allInnerTexts();
  assert.equal(rows.length, 44);
  assert.ok(rows.includes(`2\tbroken\tblack\t${ODD_NAME} wins: broken did not load.`), rows.join("\n"));
});

onPage("reload and Back keep the game and the turn", async (page) => {
  await chooseGame(page, ODD_NAME, "c");
  for (let turn = 0; turn < 3; turn++) await page.keyboard.press("ArrowRight");
  const chosen = await shownGame(page);
  assert.match(chosen[1], /^Turn 3 \//);
  await page.reload();
  assert.deepEqual(await shownGame(page), chosen);

  await page.locator("#cross a").first().click();
  await sees(page, "#turn", "Turn 0");
  await page.goBack();
  await sees(page, "#turn", "Turn 3");
  assert.deepEqual(await shownGame(page), chosen);
  await page.goBack();
  assert.doesNotMatch(page.url(), /round=/);
  await sees(page, "#player h2", ODD_NAME);
});

onPage("an unknown link says so and opens no other game", async (page) => {
  const start = page.url();
  const game = "#white=c&black=d&round=";
  for (const hash of ["#game-3", "#player=nobody", `${game}3`, `${game}1&turn=999`, `${game}1&turn=x`, "#%"]) {
    await page.goto(start + hash);
    await sees(page, "#unknown", "leads to no game");
    assert.ok(await page.locator("#board").isHidden(), hash);
    await page.goto(`${start}${game}1&turn=2`);
    await page.locator("#unknown").waitFor({ state: "hidden" });
  }
});

onPage("where neither player loads, the verdict says that both lose", async (page) => {
  await chooseGame(page, "broken", "empty");
  await sees(page, "#outcome", "Both lose: neither empty nor broken loaded.");
});

onPage(
  "a forfeit in the middle of a capture opens on the board of its verdict",
  async (page) => {
    await sees(page, "#outcome", "random wins: stops failed when called.");
    await sees(page, "#verdict", "Position: W:We5:Bf6");
    assert.equal(await page.locator("#board").getAttribute("aria-label"), "white man e5, black man f6");
    await sees(page, "#moves [aria-current]", "1. unfinished capture");
  },
  {
    file: "game.html",
    prepare: () => tamm("turnir", "class/stops.pl", "random", "--position", "W:Wc3:Bd4,f6", "--html", "game.html"),
  },
);

onPage("the counter and the move list agree, and the list is one tab stop", async (page) => {
  await page.locator("#moves button").nth(6).click();
  await page.keyboard.press("ArrowRight");
  await sees(page, "#turn", /^Turn 8 \//);
  await sees(page, "#moves [aria-current]:focus", /^8\. /);
  await page.locator("#last").focus();
  const focusInList = [];
  for (let press = 0; press < 2; press++) {
    await page.keyboard.press("Tab");
    focusInList.push(await page.locator("#moves:focus-within").count());
  }
  assert.deepEqual(focusInList, [1, 0]);
});

onPage(
  "on a phone nothing is cut off unseen",
  async (page) => {
    await chooseGame(page, LONG_NAME, "stops");
    assert.deepEqual(await cutOff(page, "html, h2, :is(#standings, #player) :is(th, td), #cross .name"), []);
    await sees(page, "#more-columns", "Scroll the table sideways");
  },
  { viewport: PHONE },
);

for (const viewport of [PHONE, PHONE_ON_ITS_SIDE, DESKTOP]) {
  onPage(
    `at ${viewport.width} px a game opens with its whole board in view`,
    async (page) => {
      const assertInView = async () => {
        const { y, height } = await page.locator("#board").boundingBox();
        assert.ok(y >= 0 && y + height <= viewport.height && height > 250, `${height} px at ${y}`);
      };
      await chooseGame(page, LONG_NAME, "stops");
      await assertInView();
      const link = page.url();
      await page.goto("about:blank");
      await page.goto(link);
      await assertInView();
    },
    { viewport },
  );
}

onPage(
  "printing gives whole tables and a board in colour",
  async (page) => {
    const tiles = await page.locator("#cross a").count();
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await page.locator("#cross a").count(), tiles);
    assert.deepEqual(await cutOff(page, "html, th, td, #cross-tables, #moves"), []);
    const style = (selector, name) => page.locator(selector).evaluate((node, at) => getComputedStyle(node)[at], name);
    assert.equal(await style("#board", "printColorAdjust"), "exact");
    assert.equal(await style("body", "backgroundColor"), "rgb(255, 255, 255)");
  },
  { viewport: PAPER },
);

onPage(
  "a match shows its result and a round for each opening",
  async (page) => {
    await sees(page, "#summary", "Elo difference");
    assert.equal(await page.locator("#cross a[title^='Round 3.']").count(), 4);
  },
  { file: "match.html", prepare: () => tamm("match", "random", "template", "--games", "6", "--html", "match.html") },
);

onPage(
  "against a reference player, the cross table has its column",
  async (page) => {
    assert.deepEqual(await page.locator("#cross thead th").allTextContents(), ["", "random"]);
    await sees(page, "#pairing", "random (Black)");
  },
  { file: "few/index.html", prepare: () => tamm("league", "class", "--out", "few", "--against", "random") },
);

// This changes the league, so it comes last.
onPage("a link opens the same game after a late submission", async (page) => {
  await chooseGame(page, "h", "d");
  await page.locator("#forward").click();
  const chosen = await shownGame(page);
  handIn("Aadu", `p(C, X, Y) :- ${FIRST_MOVE}.`);
  playLeague();
  await page.reload();
  await sees(page, "#standings", "Aadu");
  assert.deepEqual(await shownGame(page), chosen);
});
