// Drives the page of html(File) in a browser. `.ci/report` runs this, and names the programs in TAMM and CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const PROJECTOR = { width: 1024, height: 768 };
const PHONE = { width: 360, height: 640 };
const PHONE_ON_ITS_SIDE = { width: 640, height: 360 };
const PROGRAM = fileURLToPath(new URL("searches.pl", import.meta.url));
const ASTAR = "astar(drive, s, ==(g), _, [heuristic(crow), Page])";
const ALPHA_BETA = "tree(G), best_move(G, a, _, [algorithm(alpha_beta), Page])";

const folder = mkdtempSync(join(tmpdir(), "search-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs a check on the page that a goal writes, which must raise no error and fetch nothing.
 * @param {string} title
 * @param {string} goal It has `Page` among its options.
 * @param {(page: Page) => Promise<void>} check
 */
function onPage(title, goal, check, viewport = PROJECTOR) {
  test(title, async () => {
    const words = ["-q", "-g", `Page = html('page.html'), ${goal}`, "-t", "halt", PROGRAM];
    execFileSync(process.env.TAMM, words, { cwd: folder, stdio: "pipe" });
    const page = await browser.newPage({ viewport });
    const url = pathToFileURL(join(folder, "page.html")).href;
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.url() === url || faults.push(request.url()));
    await page.goto(url);
    await check(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();

/** @type {(page: Page) => Promise<string>} */
const said = (page) => page.textContent("#say");

/** @type {(page: Page) => Promise<string[][]>} The rows of each panel. */
const panels = (page) => page.$$eval("#panels table", (tables) =>
  tables.map((table) => [...table.rows].slice(1).map((row) => [...row.cells].map((c) => c.textContent).join(" "))));

/** @type {(page: Page, wanted: RegExp) => Promise<void>} */
async function stepTo(page, wanted) {
  do {
    assert.equal(await page.getAttribute("#forward", "aria-disabled"), "false", `no step says ${wanted}`);
    await page.keyboard.press("ArrowRight");
  } while (!wanted.test(await said(page)));
}

/** @type {(page: Page) => Promise<string>} Shows every step, checks that no boxes overlap, and returns all it said. */
const readThrough = (page) => page.evaluate(() => {
  const sentences = [];
  for (let isLast = false; !isLast; document.getElementById("forward").click()) {
    sentences.push(document.getElementById("say").textContent);
    const boxes = [...document.querySelectorAll(".box > rect")].map((rect) => rect.getBoundingClientRect());
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    if (boxes.some((a) => boxes.some((b) => meet(a, b)))) throw new Error(`boxes overlap: ${sentences.at(-1)}`);
    const shown = ["say", "tree", "panels"].map((id) => document.getElementById(id).textContent).join();
    if (/undefined|NaN|null/.test(shown)) throw new Error(shown);
    isLast = document.getElementById("forward").ariaDisabled === "true";
  }
  return sentences.join("\n");
});

onPage("A* shows its lists in order, with g, h and f", ASTAR, async (page) => {
  await stepTo(page, /^Expand a:.*cheaper way to b/);
  assert.deepEqual(await panels(page), [["g 5 0 5", "b 2 3 5", "b 4 3 7", "c 6 2 8"], ["s 0 3 3", "a 1 3 4"]]);
  assert.equal(await page.locator(".box").count(), 6);
  await page.keyboard.press("End");
  assert.equal(await said(page), "Solved after 3 expansions, with 2 moves at cost 5: a, g.");
  assert.deepEqual(await texts(page, ".box.chosen title"), ["s", "a", "g"]);
});

onPage("keys, buttons and the slider step both ways", ASTAR, async (page) => {
  const view = () => page.innerHTML("#tree");
  await page.click("#forward");
  const second = await view();
  await page.keyboard.press("PageDown");
  assert.notEqual(await view(), second);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await view(), second);
  await page.click("#last");
  await page.locator("#slider").fill("1");
  assert.equal(await view(), second);
  await page.keyboard.press("Home");
  assert.equal(await page.textContent("#count"), "1 / 7");
});

onPage("it plays to the end, and Space presses no other button", ASTAR, async (page) => {
  await page.selectOption("#pace", "Fast");
  await page.click("#forward");
  await page.keyboard.press("Space");
  await page.locator("#count", { hasText: "7 / 7" }).waitFor();
  assert.equal(await page.textContent("#play"), "Play");
});

onPage("alpha-beta shows a cut as it happens, with MAX's values", ALPHA_BETA, async (page) => {
  await stepTo(page, /^At c, MIN can have 2\. β falls to 2/);
  assert.deepEqual(await texts(page, ".box.cut title"), []);
  await stepTo(page, /^Cut: α = 3 ≥ β = 2/);
  assert.deepEqual(await texts(page, ".box.cut title"), ["c2", "c3"]);
  assert.deepEqual(await panels(page), [["MAX a 3 ∞ 3", "MIN c 3 2 2"], ["c 3 2 2"]]);
  await stepTo(page, /^The search of c is done: it is worth at most 2\. MAX keeps 3/);
  await stepTo(page, /^MAX chooses b, with the value 3/);
  assert.deepEqual(await texts(page, ".box.chosen title"), ["a", "b", "b1"]);
});

for (const [goal, wanted] of [
  ...["dfs", "bfs", "best_first", "dijkstra"].map((name) => [`forall(${name}(drive, s, ==(g), _, [Page]), true)`,
    /Solved[^]*Nothing is left/]),
  ["iddfs(drive, s, ==(g), _, [Page])", /depth limit[^]*Round 3, to depth 2/],
  ["idastar(drive, s, ==(g), _, [heuristic(crow), Page])", /over the bound[^]*bound f ≤ 5/],
  ["beam_search(drive, s, ==(g), _, [heuristic(crow), beam_width(1), Page])", /Drop b, outside the beam/],
  ["hill_climbing(drive, s, ==(g), _, [value(crow), backtrack(false), Page])", /not the best/],
  ["forall(dijkstra(drive, s, ==(g), _, [solutions(optimal), Page]), true)", /cost 5: a, g\.[^]*cost 5: a, b, c, g\./],
  ["bfs(drive, s, ==(z), _, [also_from([c]), max_cost(3), max_nodes(3), on_limit(best), Page])", /dear[^]*max_nodes/],
  ["\\+ astar(drive, nowhere, ==(g), _, [heuristic(crow), Page])", /dead end[^]*after 0 expansions/],
  ["forall(reachable(drive, c, _, [Page]), true)", /1 move at cost 2: g/],
  ["\\+ bfs([0, M, M, 1]>>between(1, 900, M), 0, ==(z), _, [Page])", /not shown.*after 901 expansions/],
  ["tree(G), best_move(G, a, _, [algorithm(minimax), Page])", /tries c3/],
  ["tree(G), ranked_move(G, a, _, _, [Page])", /chooses b/],
  ["heap(G), game_value(G, 0, _, [Page])", /game is over/],
  ["heap(G), best_move(G, 7, _, [Page])", /narrow window[^]*table knows[^]*again/],
  ["heap(G), best_move(G, 6, _, [depth(3), null_move(1), move_bound(static), Page])", /without a move/],
  ["heap(G), best_move(G, 9, _, [depth(3), move_bound(null_move), Page])", /tries \(pass\)/],
  ["heap(G), best_move(G, 30, _, [algorithm(alpha_beta), iterative(false), max_nodes(5), Page])", /chooses 1/],
  ["heap(G), best_move(G, 5, _, [algorithm(mcts), seed(1), Page])", /Playout 1 adds[^]*chooses 1/],
]) {
  onPage(`every step of ${goal}`, goal, async (page) => assert.match(await readThrough(page), wanted));
}

onPage("a name stays text", "odd(Name), bfs(edges([a, Name]>>true), a, ==(Name), _, [Page])", async (page) => {
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".box title"), ["a", "'</script><img src=x>&amp;Õ'"]);
  assert.equal(await page.locator("img").count(), 0);
});

const LONG_NAMES = "bfs(edges([a, at(west, [cabbage, goat, wolf], N)]>>between(1, 2, N)), a, ==(z), _, [Page]) ; true";
onPage("the lists show a long state to its end", `(${LONG_NAMES})`, async (page) => {
  await stepTo(page, /^Expand a:/);
  const cell = page.locator("#panels td").first();
  assert.match(await cell.textContent(), /1\)$/);
  assert.ok(await cell.evaluate((td) => td.scrollWidth <= td.clientWidth && td.clientWidth < innerWidth / 2));
}, PHONE);

for (const viewport of [PROJECTOR, PHONE, PHONE_ON_ITS_SIDE]) {
  for (const goal of [
    "bfs(grow, 1, ==(4000), _, [Page])",
    "heap(G), best_move(G, 40, _, [algorithm(minimax), depth(8), Page])",
  ]) {
    onPage(`a large search says that it is cut, and is legible at ${viewport.width}: ${goal}`, goal, async (page) => {
      assert.match(await page.textContent("#notice"), /at most 500 nodes/);
      await page.locator("#slider").fill("300");
      const [view, box] = await Promise.all(["#view", ".box.current > rect"].map((s) => page.locator(s).boundingBox()));
      assert.ok(box.x >= view.x && box.x + box.width <= view.x + view.width);
      assert.ok(box.y >= view.y && box.y + box.height <= view.y + view.height);
      assert.ok((await page.locator(".box.current > text").first().boundingBox()).height >= 11);
      const size = await page.$eval("html", (html) => ({ width: html.scrollWidth, height: html.scrollHeight }));
      assert.deepEqual(size, viewport);
      assert.ok((await page.locator("nav").boundingBox()).height < 100);
      await page.click("#whole");
      assert.ok((await page.locator("#tree").boundingBox()).width <= view.width);
    }, viewport);
  }
}
