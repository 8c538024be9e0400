// Progress, kept in the browser. Where storage is blocked or full it lasts until the page closes.

import { noProgress } from "./game.js";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`onceword:${name}`, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`onceword:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * The saved game, or a new one if it is missing or damaged.
 * @param {PuzzleRecord} puzzle
 * @returns {Progress}
 */
export function progressOf(puzzle) {
  const saved = stored(puzzle.play.id);
  /** @param {unknown} pair */
  const isPair = (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isInteger);
  /** @param {Progress["found"][number] | null} find */
  const isFind = (find) =>
    find && puzzle.words[find.word] && isPair(find.run?.start) && isPair(find.run.step);
  const sound =
    Object.entries(noProgress()).every(([name, value]) => typeof saved?.[name] === typeof value) &&
    Array.isArray(saved.found) &&
    saved.found.every(isFind);
  return sound ? saved : noProgress();
}
