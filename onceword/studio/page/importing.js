// Pasted text and dropped files, with the reader's questions; and the built-in words.

import { catalog, post, uploadBatch } from "./api.js";
import { box, button, counted, fileButton, fill, make, openDialog, sentence } from "./dom.js";

/** @import { Reading, Values, Words } from "./types.js" */

const EXAMPLE = "# Garden Birds\nrobin\nblue jay\nwren = A tiny bird with a loud song";
const SOME_CLUE = 24; // Characters.

/**
 * A card for each way to read a file, with the start of its lists.
 * @param {Reading[]} readings
 * @param {(options: Values) => unknown} choose
 */
export function readingChoices(readings, choose) {
  /** @param {Reading} reading */
  function card({ text, options, lists, count }) {
    const starts = lists.map(({ title, entries }) => {
      const some = entries.map((e) =>
        e.clue ? `${e.word} (${e.clue.slice(0, SOME_CLUE)})` : e.word,
      );
      return make(
        "span",
        { dir: "auto" },
        !!title && make("i", {}, `${title}: `),
        some.join(" · "),
      );
    });
    const meaning = make("b", {}, sentence(text.replace(/^--.*? if /, "")));
    const rest = count > lists.length && make("span", {}, `${counted(count, "list")} in all`);
    return make(
      "button",
      { type: "button", onclick: () => choose(options) },
      meaning,
      ...starts,
      rest,
    );
  }
  return box("readings", ...readings.map(card));
}

/** @param {Words} words */
export function questionOf({ question }) {
  const isEncoding = question?.option === "encoding";
  const asked = question?.message.split("\n")[0].replace(/\. Pass one of these:$/, ".");
  return make(
    "p",
    {},
    isEncoding ? "The file is not in UTF-8. Which of these looks right?" : asked,
  );
}

/**
 * Read the files, asking where there is doubt.
 * @param {File[]} files
 * @param {(words: Words, readAgain: (options: Values) => unknown) => unknown} take
 * @param {(message: string) => unknown} refuse
 */
export async function importFiles(files, take, refuse) {
  const { batch, problem } = await uploadBatch(files);
  if (problem) return refuse(problem.message);
  /** @param {Values} options */
  async function read(options) {
    /** @type {Words} */
    const words = await post("read", { batch, options });
    if (words.problem) return refuse(words.problem.message);
    const again = (/** @type {Values} */ more) => read({ ...options, ...more });
    if (!words.choices) return take(words, again);
    const choices = readingChoices(words.choices, (more) => {
      dialog.close();
      again(more);
    });
    refuse("");
    const dialog = openDialog("How should this be read?", questionOf(words), choices);
    return undefined;
  }
  return read({});
}

/**
 * The ways to bring in words.
 * @param {(files: File[]) => Promise<unknown>} takeFiles
 * @param {(options: Values) => unknown} takeBuiltins
 * @param {() => Values} stated
 */
export function importer(takeFiles, takeBuiltins, stated) {
  const text = make("textarea", {
    rows: 7,
    dir: "auto",
    placeholder: EXAMPLE,
    "aria-label": "Paste or type your words",
  });
  const use = button(
    "Use these words",
    () => (text.value.trim() ? takeFiles([new File([text.value], "Your list.txt")]) : text.focus()),
    { className: "primary" },
  );
  const choose = fileButton("Choose a file…", takeFiles, { multiple: true });
  const builtin = button("Built-in words…", () => chooseBuiltins(stated(), takeBuiltins));
  const help =
    "One entry on each line, with any clue after =. Or drop a spreadsheet, Word or text file here.";
  const element = box(
    "stack",
    text,
    make("p", { className: "help" }, help),
    box("row", use, choose, builtin),
  );
  return { element, text };
}

/**
 * @param {Values} stated
 * @param {(options: Values) => unknown} take
 */
function chooseBuiltins(stated, take) {
  /** @param {"collection" | "theme"} key */
  function group(key) {
    const now = [stated[key] ?? []]
      .flat()
      .join()
      .toLowerCase()
      .split(/\s*,\s*/);
    const inputs = catalog[`${key}s`].map(({ name, title, about }) => {
      const input = make("input", { type: "checkbox", value: name, checked: now.includes(name) });
      const label = make("label", {}, input, make("b", {}, title), make("span", {}, about));
      return { input, label };
    });
    const chosen = () => inputs.flatMap(({ input }) => (input.checked ? input.value : []));
    return { element: box(`builtins ${key}`, ...inputs.map(({ label }) => label)), chosen };
  }
  const [collections, themes] = [group("collection"), group("theme")];
  const fault = make("p", { className: "fault", role: "alert" });
  const use = button("Use the chosen words", () => {
    const [collection, theme] = [collections.chosen(), themes.chosen()];
    if (!collection.length && !theme.length) return fill(fault, "Choose at least one.");
    dialog.close();
    return take({
      collection: collection.length ? collection : null,
      theme: theme.length ? theme : null,
    });
  });
  use.className = "primary";
  const dialog = openDialog(
    "Built-in words",
    make("h3", {}, "Collections: a titled list for each puzzle of a book"),
    collections.element,
    make("h3", {}, "Themes: pools of school words to draw from"),
    themes.element,
  );
  dialog.append(make("footer", {}, fault, use));
}
