// Shows one step of the story at a time, and answers the keys and buttons.

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(parent: Element, tag: string, text?: string, style?: string) => HTMLElement} */
function append(parent, tag, text = "", style = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className: style }));
}

/** @type {(data: PathData | GameData | PlayoutData) => Story} */
function storyOf(data) {
  if (data.kind === "paths") return new PathStory(data);
  return data.kind === "games" ? new GameStory(data) : new PlayoutStory(data);
}

const MOST_CHARS_IN_A_CELL = 60;
const story = storyOf(JSON.parse(byId("data").textContent ?? ""));
const treeView = new TreeView(story, byId("view"), byId("tree"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const pace = /** @type {HTMLSelectElement} */ (byId("pace"));
const lastStep = story.steps.length - 1;
let shownStep = 0;
let wantsWhole = false;
/** @type {number | undefined} Set while the page plays. */
let timer;

/** @param {Panel} panel */
function showPanel({ title, columns, rows, showsEnd }) {
  const section = append(byId("panels"), "section");
  append(section, "h2", title);
  const scroller = append(section, "div");
  const table = append(scroller, "table");
  const head = append(table, "tr");
  for (const column of columns) append(head, "th", column);
  for (const { cells, style } of rows) {
    const row = append(table, "tr", "", style);
    row.title = cells[0];
    // A space without width lets a name break after a comma.
    for (const cell of cells) append(row, "td", shortened(cell, MOST_CHARS_IN_A_CELL).replaceAll(",", ",\u200b"));
  }
  return showsEnd ? [scroller] : [];
}

function show() {
  const step = story.steps[shownStep];
  byId("title").textContent = step.round ? `${story.title} · ${step.round}` : story.title;
  byId("say").textContent = step.say;
  byId("count").textContent = `${shownStep + 1} / ${lastStep + 1}`;
  slider.value = String(shownStep);
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(shownStep === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(shownStep === lastStep);
  byId("play").textContent = timer === undefined ? "Play" : "Pause";
  byId("whole").ariaPressed = String(wantsWhole);
  byId("panels").replaceChildren();
  for (const scroller of step.panels().flatMap(showPanel)) scroller.scrollTop = scroller.scrollHeight;
  byId("whole").ariaDisabled = String(treeView.show(step, wantsWhole) && !wantsWhole);
}

/** @param {number} step @param {boolean} playsOn */
function goTo(step, playsOn = false) {
  shownStep = Math.max(0, Math.min(lastStep, step));
  window.clearTimeout(timer);
  const goesOn = playsOn && shownStep < lastStep;
  timer = goesOn ? window.setTimeout(() => goTo(shownStep + 1, true), Number(pace.value)) : undefined;
  show();
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  first: () => goTo(0),
  back: () => goTo(shownStep - 1),
  forward: () => goTo(shownStep + 1),
  last: () => goTo(lastStep),
  play: () => (timer === undefined ? goTo((shownStep + 1) % (lastStep + 1), true) : goTo(shownStep)),
  whole: () => {
    wantsWhole = !wantsWhole;
    show();
  },
};

/** @type {Record<string, string>} A presenter's clicker sends the page keys. */
const KEYS = {
  Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "forward", PageDown: "forward", End: "last",
  " ": "play", w: "whole", W: "whole",
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
window.addEventListener("resize", show);
document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  ACTIONS[KEYS[event.key]]();
});
// Space would also press whichever button was last clicked.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

document.title = `${story.title}, step by step`;
Object.assign(byId("notice"), { textContent: story.notice, hidden: !story.notice });
for (const [style, text] of story.legend) append(byId("legend"), "li", text, style);
slider.max = String(lastStep);
show();
