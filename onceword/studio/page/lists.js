// Changes to a section's lists that are asked for outside the table.

import { get } from "./api.js";
import { keepGrids } from "./jobs.js";
import { allSaved, edit, ownerOfWords, store, valuesOf } from "./store.js";

/** @import { Edit, List, Problem, Puzzle, Words } from "./types.js" */

/**
 * @param {number | null} section
 * @returns {Promise<Words>}
 */
export async function wordsOf(section) {
  await allSaved();
  return get(`words?section=${section ?? 0}`);
}

/**
 * @param {number | null} section
 * @param {Words} words
 * @returns {Edit}
 */
export function saving(section, { lists = [], title, asPool }) {
  return { section: ownerOfWords(section), lists, title, as_pool: asPool };
}

/**
 * @param {List[]} lists
 * @param {Puzzle} puzzle
 */
export function listOf(lists, puzzle) {
  const named = (/** @type {List} */ list) =>
    (list.title || list.own.reference || "") === puzzle.title;
  const exact = lists.findIndex((l) => named(l) && l.entries[0]?.word === puzzle.firstWord);
  return exact >= 0 ? exact : lists.findIndex(named);
}

/**
 * Make a section's built-in lists the user's own.
 * @param {number | null} section
 */
export async function copyLists(section) {
  if (!(await keepGrids())) return undefined;
  const words = await wordsOf(section);
  return words.problem ?? edit([saving(section, words)]);
}

/**
 * Swap a puzzle's list with its neighbour. Built-in lists become the user's own for this.
 * @param {Puzzle} puzzle
 * @param {number} way
 * @returns {Promise<Problem | undefined>}
 */
export async function moveList(puzzle, way) {
  const { revision } = store.state;
  const words = await wordsOf(puzzle.section);
  const lists = words.lists ?? [];
  const [from, to] = [listOf(lists, puzzle), listOf(lists, puzzle) + way];
  if (words.problem || revision !== store.state.revision) return words.problem;
  if (!lists[from] || !lists[to]) {
    const message = "A puzzle moves with its list, among the other lists of its section.";
    return { kind: "input", message };
  }
  const section = ownerOfWords(puzzle.section);
  const themes = [valuesOf(section).theme ?? []].flat().join().split(",");
  if (!words.isOwn && themes.length === lists.length) {
    themes.splice(to, 0, ...themes.splice(from, 1));
    return edit([{ section, options: { theme: themes.map((name) => name.trim()) } }]);
  }
  if (!words.isOwn) {
    const problem = await copyLists(puzzle.section);
    return problem ?? (revision === store.state.revision ? undefined : moveList(puzzle, way));
  }
  const [moved, passed] = [lists[from], lists[to]];
  if (moved.own.section === passed.own.section) [lists[from], lists[to]] = [passed, moved];
  else moved.own.section = passed.own.section ?? "";
  return edit([saving(puzzle.section, words)]);
}

/**
 * The edit that takes these entries off a puzzle's list.
 * @param {Puzzle} puzzle
 * @param {string[]} unwanted
 */
export async function leavingOut(puzzle, unwanted) {
  const words = await wordsOf(puzzle.section);
  const list = words.lists?.[listOf(words.lists, puzzle)];
  if (!list) return [];
  list.entries = list.entries.filter((entry) => !unwanted.includes(entry.word));
  return [saving(puzzle.section, words)];
}
