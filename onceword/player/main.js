// Opens the current puzzle, and wires the buttons to it.

import { byId, dialogById, embedded, speakOf } from "./dom.js";
import { showPicker } from "./picker.js";
import { isOver } from "./progress.js";
import { Session } from "./session.js";
import { progressOf, store, stored } from "./storage.js";
import { showVictory } from "./victory.js";

const TICK_MILLISECONDS = 500;

/** @type {PuzzleRecord[]} */
const puzzles = embedded("puzzles");
const bookmark = `book:${puzzles[0].play.id}`;
let session = begin(puzzles.find((puzzle) => puzzle.play.id === stored(bookmark)) ?? puzzles[0]);

/** @param {PuzzleRecord} puzzle */
function begin(puzzle) {
  byId("open-picker").hidden = puzzles.length === 1;
  speakOf(puzzle.play.numbers);
  return new Session(puzzle, showResult);
}

function showResult() {
  byId("next").hidden = !nextAfter(session.game.puzzle);
  showVictory(session.game);
}

/** @param {PuzzleRecord | undefined} puzzle */
function turnTo(puzzle) {
  if (!puzzle) return;
  dialogById("victory").close();
  session.close();
  store(bookmark, puzzle.play.id);
  session = begin(puzzle);
  session.board.focus(session.board.cursor);
}

/**
 * The next puzzle that is still to be played, going round from the last to the first.
 * @param {PuzzleRecord} current
 */
function nextAfter(current) {
  const place = puzzles.indexOf(current);
  const others = [...puzzles.slice(place + 1), ...puzzles.slice(0, place)];
  return others.find((puzzle) => !isOver(progressOf(puzzle)));
}

const buttons = {
  pause: () => session.togglePause(),
  hint: () => session.hint(),
  reveal: () => session.reveal(),
  restart: () => session.restart(),
  undo: () => session.undo(),
  zoom: () => session.zoom(),
  result: showResult,
  next: () => turnTo(nextAfter(session.game.puzzle)),
  "open-picker": () => showPicker(puzzles, session.game.puzzle, turnTo),
};
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("words").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) session.choose(Number(button.value));
});

setInterval(() => session.tick(), TICK_MILLISECONDS);
document.addEventListener("visibilitychange", () => {
  session.catchUp();
  session.tick();
});
window.addEventListener("storage", () => session.catchUp());
new ResizeObserver(() => session.resize()).observe(byId("stage"));
