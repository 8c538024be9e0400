// The rules of one game. It knows nothing of the page.

import { Geometry, pointsOf, reversed } from "./geometry.js";
import { withFinds, withMiss } from "./progress.js";
import { Words } from "./words.js";

/** @type {Verdict["kind"][]} */
const BEST_FIRST = ["found", "elsewhere", "again"];

export class Game {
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

  /** The word that is hinted at, with the cells that are given away. */
  get hint() {
    const { hint } = this.progress;
    const word = hint && this.words.all[hint.word];
    return word?.key ? { word, points: pointsOf(word.key).slice(0, hint?.cells) } : null;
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

  /**
   * Whether a word that is still to be found has this many letters.
   * @param {number} length
   */
  seeksOneOf(length) {
    return this.words.all.some((word) => word.length === length && !this.has(word));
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

  /**
   * The progress that a verdict leads to.
   * @param {Verdict} verdict
   */
  after(verdict) {
    if (verdict.kind === "miss") return withMiss(this.progress, 1);
    if (verdict.kind !== "found") return this.progress;
    const run = { ...verdict.run, start: this.geometry.home(verdict.run.start) };
    return withFinds(
      verdict.clearsMiss ? withMiss(this.progress, -1) : this.progress,
      verdict.words.map((word) => ({ word: word.index, run })),
      this.words.needed.map((word) => word.index),
    );
  }

  /**
   * A word's first cell, then its second, then the next word's first.
   * @returns {Progress["hint"]}
   */
  nextHint() {
    const { hint } = this.progress;
    if (hint?.cells === 1) return { ...hint, cells: 2 };
    const sought = this.words.needed.filter((word) => !this.has(word));
    const place = sought.findIndex((word) => word.index === hint?.word);
    return sought.length ? { word: sought[(place + 1) % sought.length].index, cells: 1 } : null;
  }

  /**
   * Where a word was found or, once the answers are shown, where it stands.
   * @param {Word} word
   */
  runOf(word) {
    const find = this.progress.found.find((each) => each.word === word.index);
    if (!find) return this.progress.revealed ? word.key : null;
    const isForwards = this.geometry.lettersOf(find.run).join("") === word.letters;
    return isForwards ? find.run : reversed(find.run);
  }
}
