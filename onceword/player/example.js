// A worked example of the rules: a tiny grid with the letters of one word numbered.

import { byId, setAttributes, shape } from "./dom.js";
import { advance } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

const SIDE = 5;

/**
 * A classic puzzle needs none.
 * @param {Geometry} geometry
 */
export function showExample({ anyAngle, wraps, steps }) {
  const picture = byId("example");
  picture.toggleAttribute("hidden", !(anyAngle || wraps));
  setAttributes(picture, { viewBox: `-0.55 -0.55 ${SIDE + 0.1} ${SIDE + 0.1}` });
  // A knight's move if there is one, and else a step that runs down or to the right.
  const onwards = steps.filter(([down, across]) => down >= 0 && across >= 0);
  const step =
    onwards.find(([down, across]) => down === 1 && across === 2) ?? onwards[0] ?? steps[0];
  const start = advance([2, 2], step, wraps ? 0 : -1);
  const points = Array.from({ length: wraps && !anyAngle ? 4 : 3 }, (_, n) =>
    advance(start, step, n),
  );
  const cells = Array.from({ length: SIDE * SIDE }, (_, at) =>
    shape("rect", { x: (at % SIDE) - 0.5, y: Math.floor(at / SIDE) - 0.5, width: 1, height: 1 }),
  );
  const homes = points.map((point) => /** @type {Point} */ (point.map((at) => (at + SIDE) % SIDE)));
  // A line leaves at one edge, and comes in at the other.
  const lines = homes
    .slice(1)
    .flatMap((home, count) => [
      line(homes[count], advance(homes[count], step, 1)),
      line(home, advance(home, step, -1)),
    ]);
  picture.replaceChildren(...cells, ...lines, ...homes.flatMap(numberedDot));
}

/**
 * @param {Point} point
 * @param {number} count
 */
function numberedDot([y, x], count) {
  const text = shape("text", { x, y });
  text.textContent = `${count + 1}`;
  return [shape("circle", { cx: x, cy: y, r: 0.5 }), text];
}

/** @type {(from: Point, to: Point) => SVGElement} */
const line = (from, to) => shape("path", { d: `M${from[1]} ${from[0]}L${to[1]} ${to[0]}` });
