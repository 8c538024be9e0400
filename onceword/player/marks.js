// Runs, drawn under the letters. One unit is a cell, and a cell's centre is its column and row.

import { hueOf, shape } from "./dom.js";
import { advance, pointsOf, reach } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

// Threads between letters further apart than this would tangle a wrapping grid.
const LONGEST_THREAD = 3;

/**
 * A band over neighbouring letters, or beads on a thread where the step jumps.
 * @param {Mark} mark
 * @param {Geometry} geometry
 * @param {number} margin
 */
export function drawMark({ run, kind, word, numbered }, geometry, margin) {
  const points = pointsOf(run).flatMap((point, count) =>
    copiesOf(point, geometry, margin + LONGEST_THREAD).map((copy) => ({ copy, count })),
  );
  const dots = points.map(({ copy }) => segment(copy, copy)).join("");
  const links = points
    .filter(({ count }) => count < run.length - 1)
    .map(({ copy }) => segment(copy, advance(copy, run.step, 1)))
    .join("");
  const joined = reach(run.step) === 1 && kind !== "preview";
  const threaded = !joined && (!geometry.wraps || reach(run.step) <= LONGEST_THREAD);
  const body = joined ? links + dots : dots;
  const group = shape("g", { class: `mark ${kind}${numbered ? " numbered" : ""}` });
  if (word) group.style.setProperty("--hue", hueOf(word));
  if (threaded) group.append(shape("path", { class: "thread", d: links }));
  group.append(shape("path", { class: "rim", d: body }), shape("path", { class: "body", d: body }));
  for (const { copy, count } of numbered ? points : []) group.append(badge(copy, count + 1));
  return group;
}

/**
 * A letter's number, at the corner of its cell.
 * @param {Point} point
 * @param {number} number
 */
function badge([row, col], number) {
  const group = shape("g", { class: "badge", transform: `translate(${col + 0.4} ${row - 0.4})` });
  const text = shape("text", {});
  text.textContent = `${number}`;
  group.append(shape("circle", { r: "0.27" }), text);
  return group;
}

/**
 * Wherever a point shows, in the grid or within `margin` cells of it.
 * @param {Point} point
 * @param {Geometry} geometry
 * @param {number} margin
 * @returns {Point[]}
 */
function copiesOf(point, geometry, margin) {
  if (!geometry.wraps) return [point];
  const [row, col] = geometry.home(point);
  /** @type {(place: number, side: number) => number[]} */
  const repeats = (place, side) =>
    [place - side, place, place + side].filter((each) => each >= -margin && each < side + margin);
  return repeats(row, geometry.rows).flatMap((down) =>
    repeats(col, geometry.cols).map((across) => /** @type {Point} */ ([down, across])),
  );
}

/** @type {(from: Point, to: Point) => string} */
const segment = (from, to) => `M${from[1]} ${from[0]}L${to[1]} ${to[0]}`;
