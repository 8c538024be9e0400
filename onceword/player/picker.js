// A book's list of puzzles.

import { byId, dialogById, make, say, showText } from "./dom.js";
import { progressOf } from "./storage.js";

/**
 * @param {PuzzleRecord[]} puzzles
 * @param {PuzzleRecord} current
 * @param {(puzzle: PuzzleRecord) => void} onPick
 */
export function showPicker(puzzles, current, onPick) {
  const dialog = dialogById("picker");
  const sections = byId("sections");
  sections.replaceChildren();
  for (const [index, puzzle] of puzzles.entries()) {
    const { section } = puzzle.play;
    if (!index || section !== puzzles[index - 1].play.section) {
      if (section) sections.append(make("h3", { dir: "auto" }, section));
      sections.append(make("ul"));
    }
    const button = card(puzzle, puzzle === current);
    button.addEventListener("click", () => {
      dialog.close();
      onPick(puzzle);
    });
    sections.lastElementChild?.append(make("li", {}, button));
  }
  const count = puzzles.filter((puzzle) => progressOf(puzzle).solved).length;
  showText("solved-count", say("player_solved_count", { count, total: puzzles.length }));
  dialog.showModal();
  sections.querySelectorAll("button")[puzzles.indexOf(current)].focus();
}

/**
 * @param {PuzzleRecord} puzzle
 * @param {boolean} isCurrent
 */
function card(puzzle, isCurrent) {
  const { play, grid } = puzzle;
  const { solved, revealed, found } = progressOf(puzzle);
  const unsolved = revealed ? say("player_was_revealed") : found.length && say("player_started");
  const state = solved ? `✓ ${say("player_solved")}` : unsolved;
  const facts = [play.difficulty, `${grid.length}×${grid[0].length}`, state].filter(Boolean);
  return make(
    "button",
    {
      type: "button",
      class: solved ? "solved" : revealed ? "revealed" : "",
      "aria-current": `${isCurrent}`,
    },
    make("span", { class: "number" }, `${play.number}`),
    make("bdi", {}, play.title ?? play.heading),
    make("small", {}, facts.join(" · ")),
  );
}
