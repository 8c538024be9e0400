// Mouse, pen and finger: a drag, or one tap after another.

import { byId } from "./dom.js";
import { offset, reach } from "./geometry.js";
import { nearestPoint } from "./selection.js";

/** @import { Board } from "./board.js" */
/** @import { Selector } from "./selection.js" */

// In cells from the centre of the one pressed. A finger that slips less is still tapping.
const DRAG_DISTANCE = 0.7;

/**
 * @param {Board} board
 * @param {Selector} selector
 * @param {AbortSignal} signal
 */
export function listenToPointer(board, selector, signal) {
  const surface = byId("board");
  /** @type {{ point: Point, dragging: boolean } | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button) return;
    press = { point: nearestPoint(board.placeOf(event)), dragging: false };
    surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const place = board.placeOf(event);
    if (press && !press.dragging && reach(offset(press.point, place)) > DRAG_DISTANCE) {
      press.dragging = true;
      beginDrag(press.point);
    }
    selector.aim(place);
  }

  /** @param {Point} point */
  function beginDrag(point) {
    const { anchor, path, geometry } = selector;
    // A drag from the first two letters of a previewed path goes on along it.
    const goesOn = anchor && path && geometry.runsBetween(anchor, point, 2, [path.step]).length;
    if (goesOn || (anchor && path && geometry.sameCell(anchor, point))) return;
    selector.startAt(geometry.letterAt(point) ? point : null);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!press) return;
    move(event);
    if (press.dragging) selector.drop(board.placeOf(event));
    else selector.pick(press.point);
    press = null;
  }

  function cancel() {
    if (press?.dragging) selector.startAt(null);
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
