// Progress, kept in the browser. Where storage is blocked or full it lasts until the page closes.
//
// Storage holds the one true copy, as several tabs may show a game. The clock has an entry of its
// own, so that a tab that is merely open never writes over another's finds.

import { noProgress } from "./progress.js";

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
 * Each form of the list has its own game, since one form gives away what another hides.
 * @param {PuzzleRecord} puzzle
 */
const nameOf = ({ play }) => `${play.id}:${play.list}`;

/**
 * The saved game, or a new one if it is missing or damaged.
 * @param {PuzzleRecord} puzzle
 * @returns {Progress}
 */
export function progressOf(puzzle) {
  // The first release kept one game for all forms of the list, under the bare id.
  const saved = stored(nameOf(puzzle)) ?? stored(puzzle.play.id);
  const progress = restored(saved, puzzle) ?? noProgress();
  const clock = stored(`${nameOf(puzzle)}:clock`);
  return Number.isFinite(clock) ? { ...progress, milliseconds: clock } : progress;
}

/**
 * @param {PuzzleRecord} puzzle
 * @param {Progress} progress
 */
export function saveProgress(puzzle, progress) {
  store(nameOf(puzzle), progress);
  saveClock(puzzle, progress.milliseconds);
}

/**
 * @param {PuzzleRecord} puzzle
 * @param {number} milliseconds
 */
export function saveClock(puzzle, milliseconds) {
  store(`${nameOf(puzzle)}:clock`, milliseconds);
}

/**
 * @param {Partial<Progress> | null | undefined} saved
 * @param {PuzzleRecord} puzzle
 * @returns {Progress | null}
 */
function restored(saved, puzzle) {
  /** @param {unknown} pair */
  const isPair = (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isInteger);
  /** @param {Progress["found"][number] | null} find */
  const isFind = (find) =>
    find && puzzle.words[find.word] && isPair(find.run?.start) && isPair(find.run.step);
  if (!Array.isArray(saved?.found) || !saved.found.every(isFind)) return null;
  const fresh = noProgress();
  const progress = { ...fresh, peeked: saved.revealed === true, ...saved };
  const names = /** @type {(keyof Progress)[]} */ (Object.keys(fresh));
  if (names.some((name) => typeof progress[name] !== typeof fresh[name])) return null;
  const hint = progress.hint && puzzle.words[progress.hint.word]?.step ? progress.hint : null;
  return { ...progress, hint, beforeRestart: restored(saved.beforeRestart, puzzle) };
}
