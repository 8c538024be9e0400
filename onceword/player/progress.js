// A game's progress, and every way in which it changes. Each function gives the next state.
//
//   playing ⇄ paused      playing → solved      playing or solved ⇄ revealed
//   any → restarted, from which Undo leads back until a word is found

/** @returns {Progress} */
export function noProgress() {
  return {
    found: [],
    misses: 0,
    hints: 0,
    milliseconds: 0,
    revealed: false,
    solved: false,
    paused: false,
    peeked: false,
    hint: null,
    beforeRestart: null,
  };
}

/** @type {(progress: Progress) => boolean} */
export const isOver = ({ solved, revealed }) => solved || revealed;

/** @type {(progress: Progress) => boolean} */
export const canUndo = ({ revealed, beforeRestart }) => revealed || beforeRestart !== null;

/**
 * @param {Progress} progress
 * @param {Progress["found"]} finds
 * @param {number[]} needed The words that solve the puzzle.
 * @returns {Progress}
 */
export function withFinds(progress, finds, needed) {
  const news = finds.filter(({ word }) => progress.found.every((find) => find.word !== word));
  const found = [...progress.found, ...news];
  /** @param {number | undefined} word */
  const has = (word) => found.some((find) => find.word === word);
  const hint = has(progress.hint?.word) ? null : progress.hint;
  return { ...progress, found, hint, solved: needed.every(has), beforeRestart: null };
}

/** @type {(progress: Progress, change: 1 | -1) => Progress} */
export const withMiss = (progress, change) =>
  isOver(progress) ? progress : { ...progress, misses: Math.max(0, progress.misses + change) };

/** @type {(progress: Progress, hint: Progress["hint"]) => Progress} */
export const withHint = (progress, hint) => ({ ...progress, hint, hints: progress.hints + 1 });

/** @type {(progress: Progress) => Progress} */
export const withPauseToggled = (progress) => ({ ...progress, paused: !progress.paused });

/**
 * After a win, only secret words are left to show, and that is no peek.
 * @type {(progress: Progress) => Progress}
 */
export const withAnswersShown = (progress) => ({
  ...progress,
  revealed: true,
  peeked: progress.peeked || !progress.solved,
});

/**
 * A game with no word found never takes the place of the one that Undo leads back to.
 * @param {Progress} progress
 * @returns {Progress}
 */
export function restarted(progress) {
  const beforeRestart = progress.beforeRestart ?? { ...progress, paused: false };
  const peeked = progress.peeked && !progress.solved;
  return { ...noProgress(), peeked, beforeRestart: withPeeksOf(progress, beforeRestart) };
}

/**
 * @param {Progress} progress
 * @returns {Progress}
 */
export function undone(progress) {
  if (progress.revealed) return { ...progress, revealed: false };
  return progress.beforeRestart ? withPeeksOf(progress, progress.beforeRestart) : progress;
}

/** @type {(later: Progress, earlier: Progress) => Progress} */
const withPeeksOf = (later, earlier) => ({
  ...earlier,
  peeked: earlier.peeked || (later.peeked && !earlier.solved),
});
