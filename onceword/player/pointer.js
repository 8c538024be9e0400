// Mouse, pen and finger: a drag, or one tap after another.

import { byId } from "./dom.js";
import { nearestPoint, offset } from "./geometry.js";

/** @import { Board } from "./board.js" */
/** @import { Selector } from "./selection.js" */

// A finger that slips less than either of these from where it came down is still tapping.
const SLIP_IN_PIXELS = 10;
const SLIP_IN_CELLS = 0.5;

/**
 * @param {Board} board
 * @param {Selector} selector
 * @param {AbortSignal} signal
 */
export function listenToPointer(board, selector, signal) {
  const surface = byId("board");
  /** @type {{ down: PointerEvent, place: Point, moved: boolean } | null} */
  let press = null;

  /** The letter from which a drag began. On a zoomed grid, a finger that moves is scrolling. */
  function dragged() {
    if (!press?.moved || (board.zoomed && press.down.pointerType === "touch")) return null;
    const point = nearestPoint(press.place);
    return board.geometry.letterAt(point) ? point : null;
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button) return;
    press = { down: event, place: board.placeOf(event), moved: false };
    surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const place = board.placeOf(event);
    if (press) {
      const pixels = Math.hypot(event.x - press.down.x, event.y - press.down.y);
      const cells = Math.hypot(...offset(press.place, place));
      press.moved ||= pixels > SLIP_IN_PIXELS && cells > SLIP_IN_CELLS;
    }
    if (dragged() || !press) selector.aim(place, dragged());
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!press) return;
    move(event);
    const from = dragged();
    if (from) selector.drop(from, board.placeOf(event));
    else if (!press.moved) selector.pick(nearestPoint(press.place));
    press = null;
  }

  function cancel() {
    if (dragged()) selector.abandonDrag();
    press = null;
  }

  // The click that follows a last tap would land on the victory screen, which is open by then.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), {
    signal,
  });

  const handlers = { pointerdown: down, pointermove: move, pointerup: up, pointercancel: cancel };
  for (const [type, handle] of Object.entries(handlers)) {
    /** @param {Event} event */
    const listener = (event) => event instanceof PointerEvent && event.isPrimary && handle(event);
    surface.addEventListener(type, listener, { signal });
  }
}
