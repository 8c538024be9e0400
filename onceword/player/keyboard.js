// The keyboard: arrows move, Enter or Space picks, and Escape cancels.

import { byId } from "./dom.js";
import { advance, nearestPoint } from "./geometry.js";

/** @import { Board } from "./board.js" */
/** @import { Selector } from "./selection.js" */

/**
 * @param {Board} board
 * @param {Selector} selector
 * @param {AbortSignal} signal
 */
export function listenToKeyboard(board, selector, signal) {
  const { geometry } = board;

  /** The cursor, counted on past any edge that the selection has crossed. */
  function position() {
    const aimed = selector.target && nearestPoint(selector.target);
    return aimed && geometry.sameCell(aimed, board.cursor) ? aimed : board.cursor;
  }

  /** @param {Step} step */
  function move(step) {
    const point = advance(position(), step, 1);
    const [row, col] = geometry.home(point);
    if (geometry.grid[row]?.[col] === undefined) return board.focus(board.cursor);
    board.focus(point);
    selector.aim(point);
  }

  function pick() {
    board.focus(board.cursor);
    selector.pick(position());
  }

  const actions = new Map([
    ["ArrowUp", () => move([-1, 0])],
    ["ArrowDown", () => move([1, 0])],
    ["ArrowLeft", () => move([0, -1])],
    ["ArrowRight", () => move([0, 1])],
    ["Home", () => move([0, -board.cursor[1]])],
    ["End", () => move([0, geometry.cols - 1 - board.cursor[1]])],
    ["Enter", pick],
    [" ", pick],
    ["Escape", () => selector.clear()],
  ]);

  /** @param {KeyboardEvent} event */
  function press(event) {
    // A key that is held would go on to press whatever gets the focus next.
    if (event.repeat && actions.get(event.key) === pick) return event.preventDefault();
    const action = actions.get(event.key);
    const focused = document.activeElement;
    const onGrid = focused === document.body || byId("letters").contains(focused);
    const leadsToGrid = event.key.startsWith("Arrow") && focused?.matches("#app button");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!action || !(onGrid || leadsToGrid) || modified || byId("board").inert) return;
    event.preventDefault();
    action();
  }

  document.addEventListener("keydown", press, { signal });
}
