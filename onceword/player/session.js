// One puzzle on the page: it joins a game to its board, its controls and its clock.

import { Board } from "./board.js";
import { byId, say, showText } from "./dom.js";
import { Game } from "./game.js";
import { single } from "./geometry.js";
import { listenToKeyboard } from "./keyboard.js";
import {
  announce,
  clockText,
  showChosen,
  showControls,
  showHeading,
  showScores,
  showWords,
} from "./panel.js";
import { listenToPointer } from "./pointer.js";
import {
  isOver,
  restarted,
  undone,
  withAnswersShown,
  withHint,
  withPauseToggled,
} from "./progress.js";
import { Selector } from "./selection.js";
import { progressOf, saveClock, saveProgress } from "./storage.js";

export class Session {
  #listeners = new AbortController();
  #lastTick = performance.now();
  #wasRunning = false;
  /** @type {Word | undefined} The word of the list that is to be shown alone. */
  #chosen;

  /**
   * @param {PuzzleRecord} puzzle
   * @param {() => void} onSolved
   */
  constructor(puzzle, onSolved) {
    this.onSolved = onSolved;
    this.game = new Game(puzzle, progressOf(puzzle));
    showHeading(this.game);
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
    this.#announceHint();
  }

  close() {
    this.tick();
    this.#listeners.abort();
  }

  /** Bring the clock up to date. It stands still while the grid is out of sight. */
  tick() {
    const { game } = this;
    const now = performance.now();
    const saved = progressOf(game.puzzle);
    // A window beside this one may have counted the same time already.
    const counted = Math.max(0, saved.milliseconds - game.progress.milliseconds);
    const uncounted = Math.max(0, Math.round(now - this.#lastTick) - counted);
    const passed = this.#wasRunning && !isOver(saved) ? uncounted : 0;
    game.progress = { ...game.progress, milliseconds: saved.milliseconds + passed };
    if (passed) saveClock(game.puzzle, game.progress.milliseconds);
    this.#lastTick = now;
    const covered = document.hidden || document.querySelector("dialog[open]");
    this.#wasRunning = !(isOver(game.progress) || game.progress.paused || covered);
    showText("time", clockText(game.progress.milliseconds));
  }

  /** Take in whatever another tab has done to this game. */
  catchUp() {
    /** @param {Progress} progress */
    const play = (progress) => JSON.stringify({ ...progress, milliseconds: 0 });
    const saved = progressOf(this.game.puzzle);
    if (play(saved) === play(this.game.progress)) return;
    this.game.progress = saved;
    this.#refresh();
    this.#prompt();
  }

  resize() {
    this.board.fit();
    this.board.draw(this.#marks);
  }

  zoom() {
    this.board.zoom();
    this.#prompt();
    this.#announceHint();
  }

  togglePause() {
    this.#change(withPauseToggled);
    this.selector.clear();
  }

  hint() {
    this.#change((progress) => withHint(progress, this.game.nextHint()));
    this.#announceHint();
  }

  reveal() {
    this.#change(withAnswersShown);
    this.selector.clear();
    byId("words").querySelector(".revealed")?.scrollIntoView({ block: "nearest" });
    byId("undo").focus();
  }

  restart() {
    this.#change(restarted);
    this.selector.clear();
    announce(say("player_restarted"));
  }

  undo() {
    this.#change(undone);
    this.selector.clear();
    if (!this.game.progress.revealed) this.board.focus(this.board.cursor);
  }

  /**
   * Show a word of the list alone, or all of them again.
   * @param {number} index
   */
  choose(index) {
    const word = this.game.words.all[index];
    this.#chosen = word === this.#chosen ? undefined : word;
    this.#draw();
    const run = this.game.runOf(word);
    if (run) this.board.scrollTo(run.start);
  }

  /**
   * Every change starts from what is stored now, and is stored at once.
   * @param {(progress: Progress) => Progress} next
   */
  #change(next) {
    this.tick();
    this.catchUp();
    this.game.progress = next(this.game.progress);
    saveProgress(this.game.puzzle, this.game.progress);
    this.#chosen = undefined;
    this.#refresh();
  }

  /** @param {Verdict} verdict */
  #settle(verdict) {
    const { game } = this;
    const wasSolved = game.progress.solved;
    this.#change(() => game.after(verdict));
    const isBonus = verdict.kind === "found" && verdict.words.every((word) => word.secret);
    const word = verdict.words.map((each) => each.text).join(", ");
    announce(
      say(isBonus ? "player_found_secret" : `player_${verdict.kind}`, { word }),
      verdict.kind,
    );
    if (game.progress.solved && !wasSolved) this.onSolved();
  }

  #prompt() {
    this.#chosen = undefined;
    announce(this.#instruction);
    this.#draw();
  }

  get #instruction() {
    const { held, path, geometry } = this.selector;
    const { solved, revealed } = this.game.progress;
    if (path && (geometry.anyAngle || geometry.wraps)) {
      return say("player_pick_on_path", { letters: this.board.textOf(path) });
    }
    if (held) return say(geometry.anyAngle ? "player_pick_second" : "player_pick_last");
    if (revealed) return `${say("player_revealed")} ${say("player_choose")}`;
    if (solved) return say("player_solved");
    if (geometry.anyAngle) return say("player_how_any");
    if (this.board.zoomed) return say("player_how_zoom");
    return say(geometry.wraps ? "player_how_wrap" : "player_how");
  }

  #announceHint() {
    const { hint, geometry, progress } = this.game;
    if (!hint || isOver(progress) || progress.paused) return;
    const point = hint.points[hint.points.length - 1];
    const [row, col] = geometry.home(point);
    const key = hint.points.length > 1 ? "player_hint_second" : "player_hint_start";
    announce(say(key, { word: hint.word.label, row: row + 1, column: col + 1 }), "hint");
    this.board.scrollTo(point);
  }

  #refresh() {
    this.tick();
    showScores(this.game);
    showWords(this.game);
    showControls(this.game);
    this.#draw();
  }

  #draw() {
    const marks = this.#marks;
    showChosen(this.#alone);
    this.board.draw(marks);
    this.board.describe(marks);
  }

  /** All the answers at any angle would be a tangle, so there one is always shown alone. */
  get #alone() {
    const { game } = this;
    const missed = [...game.words.listed, ...game.words.secret].find((word) => !game.has(word));
    return this.#chosen ?? (game.progress.revealed && game.geometry.anyAngle ? missed : undefined);
  }

  /** @returns {Mark[]} */
  get #marks() {
    const { game } = this;
    const alone = this.#alone;
    /** @type {(word: Word) => Mark[]} */
    const marksOf = (word) => {
      const run = game.runOf(word);
      const kind = game.has(word) ? "found" : "revealed";
      return run ? [{ kind, run, word, numbered: word === alone }] : [];
    };
    if (alone) return marksOf(alone);
    const hinted = game.progress.revealed ? [] : (game.hint?.points ?? []);
    return [
      ...game.words.all.flatMap(marksOf),
      ...hinted.map((point) => /** @type {Mark} */ ({ kind: "hint", run: single(point) })),
      ...this.selector.marks,
    ];
  }
}
