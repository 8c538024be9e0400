// Why there is no page, with a button for each change that is known to work.

import { box, button, counted, make, sentence, toast } from "./dom.js";
import { fieldOf, inPageWords } from "./flags.js";
import { leavingOut } from "./lists.js";
import { edit, sections, store, undo } from "./store.js";

/** @import { Change, Edit, Problem } from "./types.js" */

/** @type {Record<string, string>} */
const HEADLINES = {
  impossible: "This puzzle is impossible",
  unknown: "No puzzle was found in time",
  "no-room": "This does not fit the page",
  question: "A list can be read in several ways",
};

/**
 * @param {Change} change
 * @param {Problem} problem
 */
async function apply({ options, leaveOut }, { puzzle }) {
  const section = puzzle && sections().length ? puzzle.section : null;
  const unset = Object.fromEntries(Object.entries(options).filter(([, value]) => value === null));
  /** @type {Edit[]} */
  const edits = [
    { section, options },
    { section: null, options: unset },
  ];
  if (puzzle && leaveOut.length) edits.push(...(await leavingOut(puzzle, leaveOut)));
  const refusal = await edit(edits);
  if (refusal) toast(sentence(inPageWords(refusal.message)));
}

/** @param {string} option */
function showOption(option) {
  location.hash = fieldOf(option)?.panel ?? "words";
  setTimeout(() => {
    const field = document.querySelector(`#panel [data-option="${CSS.escape(option)}"]`);
    field?.closest("details")?.setAttribute("open", "");
    /** @type {HTMLElement | null | undefined} */ (field?.querySelector("[id^=field]"))?.focus();
  }, 50);
}

/** @param {Problem} problem */
export function problemCard(problem) {
  const { kind, message, option, puzzle, others } = problem;
  const changes = kind === "question" ? [] : (problem.changes ?? []);
  const isAdvice = (/** @type {string} */ line) =>
    changes.some(({ text }) => line.endsWith(`${text}.`));
  const lines = message.split("\n").filter((line) => !isAdvice(line));
  const field = option ? fieldOf(option) : undefined;
  const buttons = changes.map((change, index) =>
    button(sentence(inPageWords(change.text)), () => apply(change, problem), {
      className: index ? "" : "primary",
    }),
  );
  if (kind === "question") buttons.push(button("Choose a reading", () => showOption("words")));
  else if (field?.panel)
    buttons.push(button(`Go to “${field.label}”`, () => showOption(field.name)));
  if (store.state.canUndo) buttons.push(button("Undo the last edit", () => undo("undo")));
  const card = box(
    "card problem",
    make("h2", {}, HEADLINES[kind] ?? "Something needs mending"),
    puzzle && make("p", { className: "quiet" }, `Puzzle ${puzzle.number} ${puzzle.title}`),
    ...(kind === "question" ? lines.slice(0, 1) : lines).map((line) =>
      make("p", {}, sentence(inPageWords(line))),
    ),
    !!others && make("p", { className: "quiet" }, `${counted(others, "more puzzle")} failed too.`),
    box("row", ...buttons),
  );
  card.role = "alert";
  return card;
}
