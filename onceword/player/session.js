// One puzzle on the page: it joins a game to its board, its controls and its clock.

import { Board } from "./board.js";
import { byId, say, showText } from "./dom.js";
import { Game, noProgress } from "./game.js";
import { single } from "./geometry.js";
import { listenToKeyboard } from "./keyboard.js";
import { announce, clockText, showHeading, showScores, showWords } from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { Selector } from "./selection.js";
import { progressOf, store } from "./storage.js";
import { showVictory } from "./victory.js";

export class Session {
  #listeners = new AbortController();
  #lastTick = performance.now();
  #wasRunning = false;
  #paused = false;
  /** @type {Progress | null} The game before a restart or a reveal. */
  #undoable = null;

  /** @param {PuzzleRecord} puzzle */
  constructor(puzzle) {
    showHeading(puzzle);
    this.game = new Game(puzzle, progressOf(puzzle));
    this.board = new Board(this.game);
    this.selector = new Selector(
      this.game,
      (verdict) => this.#settle(verdict),
      (picked) => (picked ? this.#prompt() : this.board.draw(this.#marks)),
    );
    listenToPointer(this.board, this.selector, this.#listeners.signal);
    listenToKeyboard(this.board, this.selector, this.#listeners.signal);
    this.#refresh();
    this.#prompt();
  }

  close() {
    this.tick();
    this.#listeners.abort();
  }

  /** Bring the clock up to date. It stands still while the grid is out of sight. */
  tick() {
    const { progress, puzzle, over } = this.game;
    const now = performance.now();
    if (this.#wasRunning) {
      progress.milliseconds += Math.round(now - this.#lastTick);
      store(puzzle.play.id, progress);
    }
    this.#lastTick = now;
    const covered = this.#paused || document.hidden || document.querySelector("dialog[open]");
    this.#wasRunning = !over && !covered;
    showText("time", clockText(progress.milliseconds));
  }

  resize() {
    this.board.fit();
    this.board.draw(this.#marks);
  }

  togglePause() {
    this.#paused = !this.#paused;
    this.selector.startAt(null);
    this.#refresh();
  }

  hint() {
    const hint = this.game.nextHint();
    if (!hint) return;
    const { word, points } = hint;
    const [row, col] = this.game.geometry.home(points[points.length - 1]);
    const key = points.length > 1 ? "player_hint_second" : "player_hint_start";
    this.#save();
    announce(say(key, { word: word.label, row: row + 1, column: col + 1 }), "hint");
  }

  reveal() {
    const before = structuredClone(this.game.progress);
    this.game.reveal();
    this.#resumeFrom(this.game.progress, before);
  }

  restart() {
    this.#resumeFrom(noProgress(), this.game.progress);
    announce(say("player_restarted"));
  }

  undo() {
    if (this.#undoable) this.#resumeFrom(this.#undoable, null);
    this.board.focus(this.board.cursor);
  }

  /**
   * @param {Progress} progress
   * @param {Progress | null} undoable
   */
  #resumeFrom(progress, undoable) {
    this.tick();
    this.game.progress = progress;
    this.game.hint = null;
    this.#paused = false;
    this.#undoable = undoable;
    this.selector.startAt(null);
    this.#save();
  }

  /** @param {Verdict} verdict */
  #settle(verdict) {
    const { game } = this;
    const wasSolved = game.progress.solved;
    game.record(verdict);
    this.#undoable = null;
    this.#save();
    const isBonus = verdict.kind === "found" && verdict.words.every((word) => word.secret);
    const word = verdict.words.map((each) => each.text).join(", ");
    announce(
      say(isBonus ? "player_found_secret" : `player_${verdict.kind}`, { word }),
      verdict.kind,
    );
    if (game.progress.solved && !wasSolved) showVictory(game);
  }

  #prompt() {
    const { anchor, path, geometry } = this.selector;
    const { solved, revealed } = this.game.progress;
    if (path) {
      announce(say("player_pick_on_path", { letters: this.board.textOf(path) }));
    } else if (anchor) announce(say(geometry.anyAngle ? "player_pick_second" : "player_pick_last"));
    else if (solved || revealed) announce(say(solved ? "player_solved" : "player_revealed"));
    else if (geometry.anyAngle) announce(say("player_how_any"));
    else announce(say(geometry.wraps ? "player_how_wrap" : "player_how"));
    this.#draw();
  }

  #save() {
    store(this.game.puzzle.play.id, this.game.progress);
    this.#refresh();
  }

  #refresh() {
    const { game } = this;
    const { solved, revealed } = game.progress;
    this.tick();
    showScores(game);
    showWords(game);
    this.#draw();
    byId("app").classList.toggle("paused", this.#paused);
    byId("board").inert = this.#paused || revealed;
    byId("curtain").hidden = !this.#paused;
    byId("undo").hidden = !this.#undoable;
    byId("result").hidden = !solved;
    showText("pause", solved ? "" : say(this.#paused ? "player_resume" : "player_pause"));
    byId("pause").toggleAttribute("disabled", revealed);
    for (const id of ["hint", "reveal"]) {
      byId(id).hidden = solved || !game.words.all.some((word) => word.key);
      byId(id).toggleAttribute("disabled", revealed || this.#paused);
    }
  }

  #draw() {
    const marks = this.#marks;
    this.board.draw(marks);
    this.board.describe(marks);
  }

  /** @returns {Mark[]} */
  get #marks() {
    const { progress, words, hint } = this.game;
    const shown = progress.revealed ? words.all.filter((word) => !this.game.has(word)) : [];
    /** @type {(kind: Mark["kind"], run: Run, word?: Word) => Mark} */
    const mark = (kind, run, word) => ({ kind, run, word });
    return [
      ...shown.flatMap((word) => (word.key ? [mark("revealed", word.key, word)] : [])),
      ...progress.found.map(({ word, run }) => mark("found", run, words.all[word])),
      ...(hint?.points ?? []).map((point) => mark("hint", single(point))),
      ...this.selector.marks,
    ];
  }
}
