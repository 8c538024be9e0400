// The first step: where a section's words come from, and the table of them.

import { box, button, counted, fill, make, openDialog, sentence, takeDrops } from "./dom.js";
import { inPageWords } from "./flags.js";
import { projectForm } from "./form.js";
import { importer, importFiles, questionOf, readingChoices } from "./importing.js";
import { copyLists, listOf, saving, wordsOf } from "./lists.js";
import { edit, namesWords, ownerOfWords, sections, store, valuesOf } from "./store.js";
import { listTable } from "./table.js";

/** @import { Problem, Puzzle, Values, Words } from "./types.js" */

/** @type {Puzzle | undefined} */
let sought;
/** @type {(problem: Problem | undefined) => void} */
let blame = () => {};

/** @param {Puzzle} puzzle Its list is the one that the table shows next. */
export function seekListOf(puzzle) {
  sought = puzzle;
}

/** @param {Problem | undefined} problem */
export function blameEntries(problem) {
  blame(problem);
}

export function wordsPanel() {
  const section = store.scope;
  const form = projectForm("words");
  if (section === null && sections().length) {
    const hint = "Choose a section above to see its words. What you set here holds for them all.";
    return { ...form, element: box("stack", make("p", { className: "note" }, hint), form.element) };
  }
  const [told, shown] = [box("stack"), box("stack")];
  const place = { index: 0 };
  /** @type {Words} */
  let words = {};
  let epoch = -1;
  let lastLoad = Promise.resolve();

  /** @param {string | undefined} message */
  const refuse = (message) =>
    fill(
      told,
      message && make("p", { className: "fault", role: "alert" }, sentence(inPageWords(message))),
    );

  /** @param {Values} options */
  const state = async (options) => refuse((await edit([{ section, options }]))?.message);

  /** @param {File[]} files */
  async function takeFiles(files) {
    fill(told, make("p", { className: "busy" }, "Reading…"));
    let seen = epoch;
    await lastLoad;
    const before = words.isOwn && ownerOfWords(section) === section ? words : {};
    return importFiles(
      files,
      async (read, readAgain) => {
        if (seen !== store.epoch) return refuse("The lists have changed since. Add these again.");
        const lists = [...(adding.checked ? (before.lists ?? []) : []), ...(read.lists ?? [])];
        const problem = await edit([
          { section, lists, title: before.title || read.title, as_pool: before.asPool },
        ]);
        if (problem) return refuse(problem.message);
        seen = store.epoch;
        source.text.value = "";
        sessionStorage.removeItem(draft);
        place.index = lists.length - (read.lists?.length ?? 0);
        return tellOf(read, readAgain);
      },
      refuse,
    );
  }

  /** @type {(read: Words, readAgain: (options: Values) => unknown) => void} */
  function tellOf({ notes = [], others = [] }, readAgain) {
    const lines = notes.map(({ text, isWarning }) =>
      make(
        "p",
        { className: isWarning ? "caution" : "help" },
        inPageWords(text).replace(/ \(“Layout” changes that\)/, ""),
      ),
    );
    const other = button(
      "Not read as you meant?",
      () => {
        const choices = readingChoices(others, (options) => {
          dialog.close();
          readAgain(options);
        });
        const dialog = openDialog("Other ways to read it", choices);
      },
      { className: "link" },
    );
    fill(told, ...lines, others.length > 0 && other);
  }

  const source = importer(takeFiles, state, () => valuesOf(section));
  const draft = `draft of ${section ?? 0}`; // It outlasts a look at another step, and a reload.
  source.text.value = sessionStorage.getItem(draft) ?? "";
  source.text.oninput = () => sessionStorage.setItem(draft, source.text.value);
  const adding = make("input", { type: "checkbox", checked: true });
  const keeping = make("label", { className: "row" }, adding, "Keep my present lists too");
  const summary = make("summary", {}, "Add or replace words");
  const fold = make(
    "details",
    { className: "sources" },
    summary,
    box("stack", source.element, keeping),
  );

  async function load() {
    const loading = store.epoch;
    epoch = loading;
    const hasWords = namesWords(valuesOf(section)) || namesWords(valuesOf(null));
    const read = hasWords ? await wordsOf(section) : {};
    if (loading !== epoch) return;
    words = read;
    fold.open = !words.lists?.length || !!source.text.value || (section !== null && !words.isOwn);
    summary.hidden = !hasWords;
    keeping.hidden = !words.isOwn;
    blame = () => {};
    fill(shown, ...contents(loading));
    if (!hasWords && document.activeElement?.matches("body, nav *, h1")) source.text.focus();
  }

  /** @param {number} loaded */
  function contents(loaded) {
    const { lists, choices, problem, isOwn, notes = [] } = words;
    if (problem) return [make("p", { className: "fault" }, sentence(inPageWords(problem.message)))];
    if (choices) {
      const answer = (/** @type {Values} */ options) =>
        edit([{ section: ownerOfWords(section), options }]).then(load);
      return [questionOf(words), readingChoices(choices, answer)];
    }
    if (!lists?.length) {
      const hint = "Until it has words of its own, this section draws on every built-in theme.";
      const isBare = section !== null && ![section, null].map(valuesOf).some(namesWords);
      return isBare ? [make("p", { className: "note" }, hint)] : [];
    }
    const found = sought ? listOf(lists, sought) : -1;
    [place.index, sought] = [found < 0 ? place.index : found, undefined];
    async function changed() {
      const refusal = await edit([saving(section, words)], loaded);
      refuse(refusal?.message);
      if (!refusal) table.takeFaults((await wordsOf(section)).lists ?? []);
    }
    const table = listTable(lists, place, isOwn ? changed : null);
    blame = (reason) => table.blame(reason?.words ?? []);
    const file = valuesOf(ownerOfWords(section))[words.asPool ? "pool" : "words"];
    const isOthers = typeof file === "string" && !/^lists(-\d+)?\.json$/.test(file);
    const copy = button("Edit a copy", async () => refuse((await copyLists(section))?.message));
    const origin = isOwn
      ? isOthers &&
        make(
          "p",
          { className: "note" },
          `From ${file}. An edit here is saved in a new file, and leaves that one as it is.`,
        )
      : box("note row", make("span", {}, `${counted(lists.length, "built-in list")}.`), copy);
    const warnings = notes.filter((note) => note.isWarning);
    return [
      origin,
      ...warnings.map((note) => make("p", { className: "caution" }, inPageWords(note.text))),
      table.element,
    ];
  }

  const element = box("stack", fold, told, shown, form.element);
  takeDrops(element, takeFiles);
  return {
    element,
    update() {
      form.update();
      if (epoch !== store.epoch || sought) lastLoad = load();
    },
  };
}
