// One list at a time, as a table that can be edited, with each fault at its entry.

import { box, button, counted, fill, make, sentence } from "./dom.js";
import { saveAsTyped } from "./store.js";

/** @import { Entry, List } from "./types.js" */

const ROWS_AT_ONCE = 200;
const OWN = {
  section: "Section",
  caption: "Caption",
  fact: "Fact",
  picture: "Picture",
  shape: "Shape",
  level: "Difficulty",
  size: "Grid size",
  message: "Hidden message",
  passage: "Passage",
  reference: "Reference",
};

/**
 * The lists are edited in place, and `changed` is then called.
 * @param {List[]} lists
 * @param {{index: number}} place Which list is shown.
 * @param {(() => unknown) | null} changed Null for lists that cannot be edited.
 */
export function listTable(lists, place, changed) {
  const element = box("stack");
  const select = make("select", { "aria-label": "List" });
  const body = make("tbody");
  const readOnly = !changed;
  /** @type {Map<Entry, HTMLElement>} */
  const faults = new Map();
  /** @type {string[]} */
  let blamed = [];

  function nameLists() {
    const name = (/** @type {List} */ { title, own, entries }, /** @type {number} */ at) => {
      const words = counted(entries.filter((entry) => entry.word).length, "word");
      const mark = entries.some((entry) => entry.fault) ? "⚠ " : "";
      return `${mark}${at + 1}. ${title || own.reference || "Untitled"} (${own.passage ? "passage" : words})`;
    };
    fill(select, ...lists.map((list, at) => make("option", {}, name(list, at))));
    select.selectedIndex = place.index;
  }

  function showFaults() {
    for (const [entry, cell] of faults) {
      const isLone = entry.clue.trim() && !entry.word.trim();
      const misfit = blamed.includes(entry.word) ? "this does not fit the request" : "";
      const fault = isLone ? "a clue is saved once it has a word" : (entry.fault ?? misfit);
      fill(cell, sentence(fault));
      cell.className = entry.fault && !entry.stops ? "caution" : "fault";
    }
    nameLists();
  }

  /**
   * @param {List} list
   * @param {Entry} entry One that is not in the list yet stands on the last row.
   */
  function row(list, entry) {
    const fault = make("p");
    faults.set(entry, fault);
    /** @param {"word" | "clue"} key */
    const cell = (key) => {
      const input = make("input", {
        value: entry[key],
        dir: "auto",
        readOnly,
        "aria-label": sentence(key),
      });
      input.oninput = () => {
        entry[key] = input.value;
        if (list.entries.includes(entry)) return;
        list.entries.push(entry);
        body.append(row(list, { word: "", clue: "" }));
      };
      saveAsTyped(input, () => changed?.());
      input.onkeydown = (event) => {
        const way = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
        const next = way && (way > 0 ? line.nextElementSibling : line.previousElementSibling);
        if (!next || event.isComposing) return;
        const [nextWord, nextClue] = next.querySelectorAll("input");
        (key === "clue" && nextWord.value ? nextClue : nextWord).focus();
      };
      return input;
    };
    const word = cell("word");
    word.placeholder = entry.word ? "" : "Add a word";
    word.onpaste = (event) => {
      const lines = (event.clipboardData?.getData("text") ?? "").trim().split(/[\r\n]+/);
      if (readOnly || lines.length < 2) return;
      event.preventDefault();
      const pasted = lines
        .map((each) => each.split("\t"))
        .map(([word, ...rest]) => ({ word, clue: rest.join(" ").trim() }));
      list.entries.splice(list.entries.indexOf(entry) + 1 || list.entries.length, 0, ...pasted);
      draw();
      changed?.();
    };
    const remove = button(
      "×",
      () => {
        if (!list.entries.includes(entry)) return;
        list.entries.splice(list.entries.indexOf(entry), 1);
        line.nextElementSibling?.querySelector("input")?.focus();
        line.remove();
        changed?.();
      },
      { "aria-label": `Remove ${entry.word || "this entry"}` },
    );
    const cells = [make("td", {}, word, fault), make("td", {}, cell("clue"))];
    const line = make("tr", {}, ...cells, make("td", {}, !readOnly && remove));
    return line;
  }

  /** @param {List} list */
  function ownOptions(list) {
    const inputs = Object.entries(OWN).map(([key, label]) => {
      const isLong = key === "passage" || key === "fact";
      const input = make(isLong ? "textarea" : "input", {
        value: `${list.own[key] ?? ""}`,
        dir: "auto",
      });
      input.onchange = () => {
        list.own[key] = input.value;
        changed?.();
      };
      return make(
        "label",
        { className: "field" },
        make("span", { className: "label" }, label),
        input,
      );
    });
    const summary = make("summary", {}, "For this list alone");
    return make("details", { open: !!list.own.passage }, summary, ...inputs);
  }

  function draw(shown = ROWS_AT_ONCE) {
    place.index = Math.max(0, Math.min(place.index, lists.length - 1));
    const list = lists[place.index];
    faults.clear();
    const rows = list.entries.slice(0, shown).map((entry) => row(list, entry));
    const rest = list.entries.length - rows.length;
    fill(body, ...rows, !readOnly && !rest && row(list, { word: "", clue: "" }));
    const title = make("input", {
      value: list.title,
      placeholder: "Title",
      dir: "auto",
      readOnly,
      "aria-label": "The list's title",
    });
    saveAsTyped(title, () => {
      list.title = title.value;
      changed?.();
    });
    const add = button("New list", () => {
      place.index = lists.push({ title: "", entries: [], own: {} }) - 1;
      draw();
      element.querySelector("input")?.focus();
    });
    const remove = button(
      "Remove",
      () => {
        lists.splice(place.index, 1);
        if (!lists.length) lists.push({ title: "", entries: [], own: {} });
        draw();
        changed?.();
      },
      { "aria-label": "Remove this list" },
    );
    const names = make("tr", {}, make("th", {}, "Word"), make("th", {}, "Clue"), make("td"));
    fill(
      element,
      box("row", select, !readOnly && add, !readOnly && remove),
      title,
      make("table", { className: "entries" }, make("thead", {}, names), body),
      rest > 0 && button(`Show ${Math.min(rest, shown)} more of ${rest}`, () => draw(2 * shown)),
      !readOnly && ownOptions(list),
    );
    showFaults();
  }

  select.onchange = () => {
    place.index = select.selectedIndex;
    draw();
    select.focus();
  };
  draw();
  return {
    element,
    /** @param {List[]} read The same lists as they were read back, less any that are empty. */
    takeFaults(read) {
      const saved = lists.filter(
        (list) => list.own.passage || list.entries.some((e) => e.word.trim()),
      );
      saved.forEach((list, at) => {
        const entries = list.entries.filter((entry) => entry.word.trim());
        entries.forEach((entry, index) => {
          const back = read[at]?.entries[index];
          const isSame = back?.word === entry.word.trim();
          Object.assign(entry, { fault: isSame ? back.fault : undefined, stops: back?.stops });
        });
      });
      showFaults();
    },
    /** @param {string[]} words Those that the preview's problem speaks of. */
    blame(words) {
      blamed = words;
      showFaults();
    },
  };
}
