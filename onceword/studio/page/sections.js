// Which part of a book the forms edit, and adding, moving and removing its sections.

import { box, button, byId, fill, make, toast } from "./dom.js";
import { edit, notify, output, sections, store, valuesOf } from "./store.js";

/** @import { Edit } from "./types.js" */

let drawn = "";
let isMoving = false;

/**
 * @param {Edit} change
 * @param {() => number | null} scopeAfter
 */
async function apply(change, scopeAfter) {
  const problem = await edit([change]);
  if (problem) return toast(problem.message);
  store.scope = scopeAfter();
  notify();
}

/**
 * Until this is done, a second click would name the section that takes this one's place.
 * @param {number | null} section
 * @param {number | null} to
 */
async function moveSection(section, to) {
  if (isMoving) return;
  isMoving = true;
  await apply({ section, move_to: to }, () => to);
  isMoving = false;
}

/** @param {string} panel */
export function showSections(panel) {
  const titles = sections().map((each, index) => `${each.title || `Section ${index + 1}`}`);
  const mayAdd = panel === "words" && output() === "book";
  const isShown = panel !== "download" && (titles.length > 0 || mayAdd);
  const now = JSON.stringify([titles, store.scope, panel, isShown]);
  if (now === drawn) return;
  drawn = now;
  const area = byId("sections");
  const focused = [...area.querySelectorAll("select, input, button")].indexOf(
    document.activeElement ?? area,
  );
  const section = store.scope;
  const select = make("select", { "aria-label": "Part of the book" });
  fill(select, ...["The whole book", ...titles].map((title) => make("option", {}, title)));
  select.selectedIndex = (section ?? -1) + 1;
  select.onchange = () => {
    store.scope = select.selectedIndex ? select.selectedIndex - 1 : null;
    notify();
  };
  /** @type {(text: string, name: string, to: number | null) => HTMLElement} */
  const move = (text, name, to) =>
    button(text, () => moveSection(section, to), {
      "aria-label": name,
      title: name,
      disabled: to !== null && !titles[to],
    });
  const tools =
    section === null || panel !== "words"
      ? []
      : [
          move("↑", "Move this section earlier", section - 1),
          move("↓", "Move this section later", section + 1),
          move("×", "Remove this section", null),
        ];
  const add = button("Add a section", () => apply({ add: true }, () => sections().length - 1));
  const hint = make("span", { className: "quiet" }, "Each section has its own words and rules.");
  const title = make("input", {
    value: valuesOf(section).title ?? "",
    "aria-label": "The section's title",
  });
  title.onchange = () =>
    apply({ section, options: { title: title.value || null } }, () => store.scope);
  const own = tools.length > 0 && box("row", title, ...tools);
  const alone =
    isShown &&
    section !== null &&
    panel !== "words" &&
    make("p", { className: "help" }, "What you set here holds for this section alone.");
  fill(area, isShown && box("row", titles.length ? select : hint, mayAdd && add), own, alone);
  /** @type {HTMLElement | undefined} */ (
    area.querySelectorAll("select, input, button")[focused]
  )?.focus();
}
