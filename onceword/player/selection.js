// A selection in the making. Mouse, finger and keyboard all drive this one.

import { single } from "./geometry.js";

/** @import { Game } from "./game.js" */

export class Selector {
  /** @type {Point | null} The first letter. */
  anchor = null;
  /** @type {Step | null} At any angle, the step that a second letter has fixed. */
  step = null;
  /** @type {Point | null} Where the pointer or the keyboard's cursor is. */
  target = null;
  /** @type {Point[]} At any angle, the letters picked since the first. */
  #later = [];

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

  /** @param {Point | null} anchor */
  startAt(anchor) {
    this.anchor = anchor;
    this.step = null;
    this.target = null;
    this.#later = [];
    this.onChange(true);
  }

  /** @param {Point} place */
  aim(place) {
    if (!this.anchor) return;
    this.target = place;
    this.onChange(false);
  }

  /**
   * A tap on a cell, or Enter.
   * @param {Point} point
   */
  pick(point) {
    if (!this.geometry.letterAt(point)) this.startAt(null);
    else if (!this.anchor) this.startAt(point);
    else if (this.geometry.sameCell(this.anchor, point)) this.startAt(null);
    else if (this.geometry.anyAngle) this.#pickAtAnyAngle(this.anchor, point);
    else this.#finish(this.#between(this.anchor, point));
  }

  /**
   * The end of a drag.
   * @param {Point} place
   */
  drop(place) {
    const { anchor, geometry } = this;
    if (!anchor) return;
    if (geometry.anyAngle) return this.pick(nearestPoint(place));
    const run = geometry.snapped(anchor, place);
    if (run.length === 1) return this.startAt(null);
    // A wrapped word may also be dragged straight to its last letter, across the grid.
    this.#finish([run, ...this.#between(anchor, nearestPoint(place))]);
  }

  /** The path along the fixed step, as far as the longest word could go. */
  get path() {
    const { anchor, step } = this;
    return anchor && step && this.geometry.ray(anchor, step, this.game.words.longest);
  }

  /** @returns {Mark[]} */
  get marks() {
    const { anchor, target, geometry } = this;
    if (!anchor) return [];
    if (!geometry.anyAngle) {
      return [{ kind: "selected", run: geometry.snapped(anchor, target ?? anchor) }];
    }
    const point = nearestPoint(target ?? anchor);
    const aimed = geometry.letterAt(point) && !geometry.sameCell(anchor, point);
    const step = this.step ?? (aimed ? geometry.stepBetween(anchor, point) : null);
    if (!step) return [{ kind: "selected", run: single(anchor) }];
    const path = geometry.ray(anchor, step, this.game.words.longest);
    const [run = { ...path, length: 2 }] = aimed ? this.#between(anchor, point, [step]) : [];
    return [
      { kind: "preview", run: path },
      { kind: "selected", run },
    ];
  }

  /**
   * @param {Point} anchor
   * @param {Point} point
   */
  #pickAtAnyAngle(anchor, point) {
    const onPath = this.step ? this.#between(anchor, point, [this.step]) : [];
    const runs = [...onPath, ...this.#between(anchor, point)];
    const step = this.geometry.stepBetween(anchor, point);
    const verdict = this.game.judge(runs);
    if (verdict.kind === "found") return this.#finish(runs);
    // The player may have given up on the first letter, and begun another word.
    const afresh = this.#later.flatMap((start) => this.#between(start, point));
    if (this.game.judge(afresh).kind === "found") return this.#finish(afresh);
    if (onPath.length || !step) return this.#finish(runs);
    this.#later.push(point);
    // The ends of a copy may yet be the first two letters of another word.
    this.step = step;
    this.onChange(true);
    if (verdict.kind !== "miss") this.onVerdict(verdict);
  }

  /**
   * @param {Point} start
   * @param {Point} end
   * @param {Step[]} [steps]
   */
  #between(start, end, steps) {
    return this.geometry.runsBetween(start, end, this.game.words.longest, steps);
  }

  /** @param {Run[]} runs */
  #finish(runs) {
    this.startAt(null);
    this.onVerdict(this.game.judge(runs));
  }
}

/**
 * @param {Point} place
 * @returns {Point}
 */
export function nearestPoint(place) {
  return [Math.round(place[0]), Math.round(place[1])];
}
