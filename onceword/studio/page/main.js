// The screens, and which of them the address names.

import { startCheck, updateCheck } from "./check.js";
import { byId, fill, toast } from "./dom.js";
import { downloadPanel } from "./download.js";
import { projectForm } from "./form.js";
import { startBuild, updateJob } from "./jobs.js";
import { startPreview, updatePreview } from "./preview.js";
import { showSections } from "./sections.js";
import { edit, notify, output, saveBeforeLeaving, store, subscribe, undo, watch } from "./store.js";
import { wordsPanel } from "./words.js";

/** @type {Record<string, () => {element: HTMLElement, update: () => void}>} */
const PANELS = {
  words: wordsPanel,
  rules: () => projectForm("rules"),
  look: () => projectForm("look"),
  details: () => projectForm("details"),
  download: downloadPanel,
};
const KINDS = {
  worksheet: { worksheets: true, preset: "medium", name_line: null, instruction: null },
  book: {
    worksheets: null,
    preset: null,
    name_line: null,
    instruction: null,
    levels: null,
    paper: null,
  },
  hard: { worksheets: true, preset: "torus", name_line: false, instruction: "" },
};

/** @type {{key: string, update: () => void} | undefined} */
let panel;

function update() {
  const { exists, folder, canUndo, canRedo, fault } = store.state;
  const named = location.hash.slice(1);
  const step =
    named === "start" || named === "check"
      ? named
      : exists
        ? named in PANELS
          ? named
          : "words"
        : "start";
  const screen = step in PANELS ? "editor" : step;
  for (const each of document.querySelectorAll("main")) each.hidden = each.id !== screen;
  Object.assign(byId("folder"), { textContent: folder.split(/[/\\]/).pop(), title: folder });
  for (const id of ["history", "to-check", "get-pdf"]) byId(id).hidden = screen !== "editor";
  byId("undo").toggleAttribute("disabled", !canUndo);
  byId("redo").toggleAttribute("disabled", !canRedo);
  byId("to-project").hidden = screen === "editor" || !exists;
  byId("resume").hidden = !exists;
  updateJob();
  if (screen === "check") updateCheck();
  if (screen !== "editor") return;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${step}` ? "step" : null;
  }
  showSections(step);
  const key = JSON.stringify([step, store.scope, output(), !!store.state.values.sections]);
  if (panel?.key !== key) {
    const { element, update } = PANELS[step]();
    panel = { key, update };
    fill(byId("panel"), element);
    byId("panel").scrollTop = 0;
  }
  byId("panel").inert = byId("sections").inert = !!fault;
  panel.update();
  updatePreview();
}

/** @param {KeyboardEvent} event */
function undoByKeys(event) {
  const isTyping = document.activeElement?.matches("textarea, input:not([type=checkbox])");
  const isZ = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (isZ && !isTyping && !byId("editor").hidden) undo(event.shiftKey ? "redo" : "undo");
}

for (const [kind, options] of Object.entries(KINDS)) {
  const choice = /** @type {HTMLElement} */ (document.querySelector(`[data-kind=${kind}]`));
  choice.onclick = async () => {
    const problem = await edit([{ options }]);
    if (problem) toast(problem.message);
    if (store.state.exists) location.hash = "words";
  };
}
// The section whose words are in hand is not thereby the one whose look is to change.
let scopeOfWords = store.scope;
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", () => {
    const [from, to] = [document.querySelector("nav [aria-current]"), link].map(
      (each) => each?.getAttribute("href") === "#words",
    );
    if (from && !to) [scopeOfWords, store.scope] = [store.scope, null];
    if (to && !from) store.scope ??= scopeOfWords;
  });
}
byId("undo").onclick = () => undo("undo");
byId("redo").onclick = () => undo("redo");
byId("get-pdf").onclick = () => startBuild("build/pdf");
addEventListener("keydown", undoByKeys);
addEventListener("beforeunload", saveBeforeLeaving);
addEventListener("hashchange", notify);
// A file that is dropped beside its target would replace the studio in this tab.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

startPreview();
startCheck();
subscribe(update);
notify();
watch();
