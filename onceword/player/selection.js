// A selection in the making. Mouse, finger and keyboard all drive this one.
//
//   nothing → a first letter → a step, which further letters may follow → a verdict
//
// A letter that fits none of this starts anew. Only a claim is ever a miss: a jump along a line to
// a last letter. Trying a step is not.
//
// People change their minds, so the picks since the last find are remembered too. A word that they
// trace is found whatever was held, and that takes back a miss that one of its letters was given.

import { advance, endOf, nearestPoint, single } from "./geometry.js";

/** @import { Game } from "./game.js" */

// Between a word's first and last letter, this many picks may fall beside it.
const MOST_SLIPS = 1;

export class Selector {
  /** @type {Run | null} The letters picked so far. From two on, they fix the step. */
  held = null;
  /** @type {Point | null} Where the pointer or the keyboard's cursor is. */
  target = null;
  /** @type {Point | null} Where a drag began. It changes nothing else until it is dropped. */
  #dragged = null;
  /** @type {{ point: Point, missed: boolean }[]} */
  #recent = [];

  /**
   * @param {Game} game
   * @param {(verdict: Verdict) => void} onVerdict
   * @param {(picked: boolean) => void} onChange
   */
  constructor(game, onVerdict, onChange) {
    this.game = game;
    this.geometry = game.geometry;
    this.onVerdict = onVerdict;
    this.onChange = onChange;
  }

  clear() {
    this.#recent = [];
    this.#hold(null);
  }

  /**
   * @param {Point} place
   * @param {Point | null} dragged
   */
  aim(place, dragged = null) {
    if (!(this.held || dragged || this.#dragged)) return;
    this.target = place;
    this.#dragged = dragged;
    this.onChange(false);
  }

  /** The browser has taken the gesture over, to scroll or to zoom. */
  abandonDrag() {
    this.#hold(this.held);
  }

  /**
   * A tap on a cell, or Enter.
   * @param {Point} point
   */
  pick(point) {
    const { geometry, held } = this;
    if (!geometry.letterAt(point)) return this.clear();
    const recent = this.#recent;
    const lines = held ? this.#between(held.start, point) : [];
    const verdict = this.game.judge([...lines, ...this.#tracedTo(point)]);
    const remembered = this.game.words.longest + MOST_SLIPS;
    this.#recent = [...recent, { point, missed: false }].slice(-remembered);
    if (verdict.kind === "found") {
      // What looked like a wrong last letter was a part of this word.
      const { run } = verdict;
      const since = recent.slice(
        recent.findIndex((each) => geometry.sameCell(each.point, run.start)),
      );
      const clearsMiss = since.some((each) => each.missed && geometry.covers(run, each.point));
      return this.#finish({ ...verdict, clearsMiss });
    }
    if (!held) return this.#hold(single(point));
    if (geometry.sameCell(endOf(held), point)) return this.#hold(null);
    this.#goOn(held, point);
  }

  /**
   * The end of a drag.
   * @param {Point} from
   * @param {Point} place
   */
  drop(from, place) {
    const { geometry } = this;
    const [point, run] = [nearestPoint(place), this.#lineTo(from, place)];
    if (geometry.sameCell(from, point) && (run?.length ?? 1) === 1) return this.pick(from);
    const onwards = this.#isOnPath(from) ? this.#drawnOutTo(point) : [];
    const verdict = this.game.judge([
      ...(run ? [run] : []),
      ...this.#between(from, point),
      ...onwards,
    ]);
    this.#recent = [{ point: from, missed: false }];
    const claim = onwards[0] ?? run;
    if (verdict.kind !== "miss") return this.#finish(verdict);
    if (!claim) return this.#hold(null);
    // A finger cannot follow a word far over an edge, so it may stop there and go on.
    const stopsAtEdge = !geometry.anyAngle && geometry.meetsEdge(claim);
    const mayGoOn = claim.length < this.game.words.longest && (claim.length === 2 || stopsAtEdge);
    if (mayGoOn) this.#hold(claim);
    else this.#finish(verdict);
  }

  /** The path along the fixed step, as far as the longest word could go. */
  get path() {
    const { held } = this;
    return held && held.length > 1 ? this.#rayOf(held) : null;
  }

  /** @returns {Mark[]} */
  get marks() {
    const run = this.#aimed();
    if (!run) return [];
    const { anyAngle, wraps } = this.geometry;
    const leadsOn = run.length > 1 && (anyAngle || (wraps && this.path && !this.#dragged));
    /** @type {Mark[]} */
    const preview = leadsOn ? [{ kind: "preview", run: this.#rayOf(run) }] : [];
    return [...preview, { kind: "selected", run }];
  }

  /**
   * The runs to a cell from an earlier pick, latest first, to which the picks since then have kept.
   * @param {Point} end
   */
  #tracedTo(end) {
    const picks = this.#recent.map((each) => each.point).reverse();
    return picks.flatMap((start, age) =>
      this.#between(start, end).filter((run) => {
        const slips = picks.slice(0, age).filter((pick) => !this.geometry.covers(run, pick));
        return slips.length <= MOST_SLIPS;
      }),
    );
  }

  /**
   * A pick that ends no word: the next letter, a claim, or a new start.
   * @param {Run} held
   * @param {Point} point
   */
  #goOn(held, point) {
    const { geometry } = this;
    const step = held.length > 1 ? held.step : geometry.stepBetween(held.start, point);
    const isNext = step && geometry.sameCell(advance(held.start, step, held.length), point);
    const lines = this.#between(held.start, point);
    const verdict = this.game.judge(lines);
    if (isNext) {
      this.#hold({ start: held.start, step, length: held.length + 1 });
      // A word that is not to be found here may yet be the beginning of one that is.
      if (verdict.kind !== "miss") this.onVerdict(verdict);
      return;
    }
    const claims = held.length > 1 ? this.#drawnOutTo(point) : lines;
    // At any angle, a new trial often starts on the last one's path by chance.
    const isClaim = geometry.anyAngle
      ? held.length > 1 && claims.some((run) => this.game.seeksOneOf(run.length))
      : claims.length > 0;
    if (!isClaim && verdict.kind === "miss") return this.#hold(single(point));
    this.#recent[this.#recent.length - 1].missed = verdict.kind === "miss";
    this.#finish(verdict);
  }

  /** The run that the pointer or the cursor would select now. */
  #aimed() {
    const { held, target } = this;
    const start = this.#dragged ?? held?.start;
    if (!start || !target) return held;
    const point = nearestPoint(target);
    const goesOn = this.#isOnPath(start);
    const [onwards] = goesOn ? this.#drawnOutTo(point) : [];
    if (onwards || (goesOn && !this.#dragged)) return onwards ?? held;
    const line = this.#lineTo(start, target);
    if (this.geometry.anyAngle || !this.geometry.wraps) return line ?? single(start);
    // Several lines may join two cells of a wrapping grid. Show the one that would count.
    const lines = [...(line ? [line] : []), ...this.#between(start, point)];
    return lines.find((run) => this.game.words.speltBy(run).length) ?? lines[0] ?? single(start);
  }

  /**
   * The straight run to a place: along the compass, or at any angle one step.
   * @param {Point} start
   * @param {Point} place
   * @returns {Run | null}
   */
  #lineTo(start, place) {
    const { geometry } = this;
    if (!geometry.anyAngle) return geometry.snapped(start, place);
    const point = nearestPoint(place);
    const step = geometry.letterAt(point) && geometry.stepBetween(start, point);
    return step && !geometry.sameCell(start, point) ? { start, step, length: 2 } : null;
  }

  /** @param {Point} point */
  #isOnPath(point) {
    return this.path !== null && this.geometry.covers(this.path, point);
  }

  /**
   * The held run, drawn out along its path to end at a cell.
   * @param {Point} point
   */
  #drawnOutTo(point) {
    const { held, path, geometry } = this;
    if (!(held && path)) return [];
    const runs = geometry.runsBetween(held.start, point, path.length, [held.step]);
    return runs.filter((run) => run.length >= held.length);
  }

  /** @param {Run} run */
  #rayOf({ start, step }) {
    return this.geometry.ray(start, step, this.game.words.longest);
  }

  /**
   * @param {Point} start
   * @param {Point} end
   */
  #between(start, end) {
    return this.geometry.runsBetween(start, end, this.game.words.longest);
  }

  /** @param {Run | null} run */
  #hold(run) {
    this.held = run;
    this.target = this.#dragged = null;
    this.onChange(true);
  }

  /** @param {Verdict} verdict */
  #finish(verdict) {
    if (verdict.kind === "found") this.#recent = [];
    this.#hold(null);
    this.onVerdict(verdict);
  }
}
