// The state of one game. It knows nothing of the page.

import { Geometry, pointsOf } from "./geometry.js";
import { Words } from "./words.js";

/** @type {Verdict["kind"][]} */
const BEST_FIRST = ["found", "elsewhere", "again"];

/** @returns {Progress} */
export function noProgress() {
  return { found: [], misses: 0, hints: 0, milliseconds: 0, revealed: false, solved: false };
}

export class Game {
  /** @type {{ word: Word, points: Point[] } | null} */
  hint = null;

  /**
   * @param {PuzzleRecord} puzzle
   * @param {Progress} progress
   */
  constructor(puzzle, progress) {
    this.puzzle = puzzle;
    this.progress = progress;
    this.geometry = new Geometry(puzzle);
    this.words = new Words(puzzle, this.geometry);
  }

  get over() {
    return this.progress.solved || this.progress.revealed;
  }

  /** The share of selections that were words, in percent. */
  get accuracy() {
    const { found, misses } = this.progress;
    return misses ? Math.round((100 * found.length) / (found.length + misses)) : 100;
  }

  /** @param {Word} word */
  has(word) {
    return this.progress.found.some((find) => find.word === word.index);
  }

  /** @param {Word[]} words */
  countOf(words) {
    return words.filter((word) => this.has(word)).length;
  }

  /**
   * The best that any of the runs comes to. Nothing is recorded.
   * @param {Run[]} runs
   * @returns {Verdict}
   */
  judge(runs) {
    const verdicts = runs.map((run) => this.#verdictOn(run));
    const ranked = BEST_FIRST.flatMap((kind) => verdicts.filter((each) => each.kind === kind));
    return ranked[0] ?? { kind: "miss", words: [] };
  }

  /**
   * @param {Run} run
   * @returns {Verdict}
   */
  #verdictOn(run) {
    const { geometry, words } = this;
    const spelt = words.speltBy(run);
    if (!spelt.length) return { kind: "miss", words: [] };
    const earlier = this.progress.found.find((find) => geometry.sameRun(find.run, run));
    if (earlier) return { kind: "again", words: [words.all[earlier.word]] };
    const sought = spelt.filter((word) => !this.has(word));
    if (!sought.length) return { kind: "again", words: spelt };
    const owners = sought.filter((word) =>
      words.homesOf(word).some((home) => geometry.sameRun(home, run)),
    );
    if (!owners.length) return { kind: "elsewhere", words: sought };
    // STAR and RATS are found together only where they share their one run.
    const found = owners.filter((word, place) => !place || words.homesOf(word).length === 1);
    return { kind: "found", words: found, run };
  }

  /** @param {Verdict} verdict */
  record(verdict) {
    if (verdict.kind === "miss" && !this.over) this.progress.misses++;
    if (verdict.kind !== "found") return;
    const run = { ...verdict.run, start: this.geometry.home(verdict.run.start) };
    this.progress.found.push(...verdict.words.map((word) => ({ word: word.index, run })));
    this.progress.solved = this.words.needed.every((word) => this.has(word));
    if (this.hint && this.has(this.hint.word)) this.hint = null;
  }

  /** Give away a word's first cell, then its second, then go on to the next word. */
  nextHint() {
    const sought = this.words.needed.filter((word) => !this.has(word));
    const place = this.hint ? sought.indexOf(this.hint.word) : -1;
    const deeper = this.hint?.points.length === 1;
    const word = sought[deeper ? place : (place + 1) % sought.length];
    if (!word?.key) return null;
    this.progress.hints++;
    this.hint = { word, points: pointsOf(word.key).slice(0, deeper ? 2 : 1) };
    return this.hint;
  }

  reveal() {
    this.progress.revealed = true;
    this.hint = null;
  }
}
