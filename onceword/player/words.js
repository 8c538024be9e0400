// A puzzle's words, and where each of them may be claimed. This needs no answer key.

/** @import { Geometry } from "./geometry.js" */

export class Words {
  /** @type {Map<Word, Run[]>} */
  #occurrences = new Map();

  /**
   * @param {PuzzleRecord} puzzle
   * @param {Geometry} geometry
   */
  constructor(puzzle, geometry) {
    this.geometry = geometry;
    this.all = puzzle.words.map(wordFrom);
    this.listed = puzzle.play.order.map((index) => this.all[index]);
    this.secret = this.all.filter((word) => word.secret);
    this.needed = this.listed.length ? this.listed : this.all;
    this.longest = Math.max(2, ...this.all.map((word) => word.length));
  }

  /**
   * The words that a run spells: first those that read forwards.
   * @param {Run} run
   */
  speltBy(run) {
    const letters = this.geometry.lettersOf(run);
    const readings = new Set([letters.join(""), letters.reverse().join("")]);
    return [...readings].flatMap((text) => this.all.filter((word) => word.letters === text));
  }

  /**
   * The runs that count as the word. A copy inside another word does not.
   * @param {Word} word
   */
  homesOf(word) {
    const copies = this.#occurrencesOf(word);
    if (copies.length === 1) return copies;
    const hosts = this.all.flatMap((other) => {
      if (other.key) return [other.key];
      return other.length > word.length ? this.#occurrencesOf(other) : [];
    });
    const free = copies.filter((copy) => !hosts.some((host) => this.#holds(host, copy)));
    if (word.key) return [word.key, ...free];
    return free.length ? free : copies;
  }

  /**
   * @param {Run} host
   * @param {Run} run
   */
  #holds(host, run) {
    const cells = this.geometry.cellsOf(host);
    return this.geometry.cellsOf(run).every((cell) => cells.includes(cell));
  }

  /** @param {Word} word */
  #occurrencesOf(word) {
    const runs = this.#occurrences.get(word) ?? this.#search(word);
    this.#occurrences.set(word, runs);
    return runs;
  }

  /** @param {Word} word */
  #search({ letters, length }) {
    const { geometry } = this;
    /** @type {Run[]} */
    const runs = [];
    for (const [row, cells] of geometry.grid.entries()) {
      for (const [col, first] of cells.entries()) {
        if (!first || !letters.startsWith(first)) continue;
        for (const step of geometry.steps) {
          const second = geometry.letterAt([row + step[0], col + step[1]]);
          if (!second || !letters.startsWith(second, first.length)) continue;
          const run = geometry.ray([row, col], step, length);
          const spells = geometry.lettersOf(run).join("") === letters;
          if (spells && !runs.some((other) => geometry.sameRun(other, run))) runs.push(run);
        }
      }
    }
    return runs;
  }
}

/**
 * @param {WordRecord} record
 * @param {number} index
 * @returns {Word}
 */
function wordFrom(record, index) {
  const { text, letters, row = 0, col = 0, step, secret = false, label = text } = record;
  const length = record.length ?? [...letters].length;
  const key = step ? /** @type {Run} */ ({ start: [row, col], step, length }) : null;
  return { index, text, label, letters, length, secret, key };
}
