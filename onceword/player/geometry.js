// Steps and runs. Wrapping, angles and holes are all settled here.

/** @type {Record<string, Step>} */
const COMPASS = {
  N: [-1, 0],
  NE: [-1, 1],
  E: [0, 1],
  SE: [1, 1],
  S: [1, 0],
  SW: [1, -1],
  W: [0, -1],
  NW: [-1, -1],
};

// In cells, from a line to a pointer that is still on it.
const MOST_ASTRAY = 1.5;

/** @type {(a: number, b: number) => number} */
const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));

/** @type {(value: number, size: number) => number} */
const modulo = (value, size) => ((value % size) + size) % size;

/** @type {(from: Point, to: Point) => Step} */
export const offset = (from, to) => [to[0] - from[0], to[1] - from[1]];

/** @type {(start: Point, step: Step, count: number) => Point} */
export const advance = (start, step, count) => [
  start[0] + count * step[0],
  start[1] + count * step[1],
];

/** @type {(run: Run) => Point[]} */
export const pointsOf = ({ start, step, length }) =>
  Array.from({ length }, (_, count) => advance(start, step, count));

/** @type {(run: Run) => Point} */
export const endOf = ({ start, step, length }) => advance(start, step, length - 1);

/** @type {(run: Run) => Run} */
export const reversed = (run) => ({
  ...run,
  start: endOf(run),
  step: offset(run.step, [0, 0]),
});

/** @type {(place: Point) => Point} */
export const nearestPoint = (place) => [Math.round(place[0]), Math.round(place[1])];

/** @type {(point: Point) => Run} */
export const single = (point) => ({ start: point, step: [0, 0], length: 1 });

/** @type {(step: Step) => number} */
export const reach = (step) => Math.max(Math.abs(step[0]), Math.abs(step[1]));

export class Geometry {
  /** @param {PuzzleRecord} puzzle */
  constructor({ grid, rules }) {
    this.grid = grid;
    this.rows = grid.length;
    this.cols = grid[0].length;
    this.wraps = rules.wrap;
    this.anyAngle = rules.directions === "any";
    const steps = this.anyAngle ? this.#anySteps(rules.max_step) : compassSteps(rules.directions);
    /** The steps that a selection may take, shortest first. Either end may come first. */
    this.steps = steps.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  }

  /** @param {number | null} limit */
  #anySteps(limit) {
    const { rows, cols, wraps } = this;
    const most = Math.min(limit ?? Infinity, 2 * Math.max(rows, cols));
    const [down, across] = [rows, cols].map((side) => {
      if (!wraps) return Math.min(most, side - 1);
      return limit ? most : Math.ceil(side / 2);
    });
    // With no limit, a wrapping step stands for every pair that walks the same cells.
    const period = wraps && !limit ? gcd(rows, cols) : 0;
    /** @type {Step[]} */
    const steps = [];
    for (let row = -down; row <= down; row++) {
      for (let col = -across; col <= across; col++) {
        if ((row || col) && gcd(gcd(row, col), period) === 1) steps.push([row, col]);
      }
    }
    return steps;
  }

  /**
   * The point itself, or on a wrapping grid the one that it is a copy of.
   * @param {Point} point
   * @returns {Point}
   */
  home(point) {
    return this.wraps ? [modulo(point[0], this.rows), modulo(point[1], this.cols)] : point;
  }

  /** @param {Point} point */
  letterAt(point) {
    const [row, col] = this.home(point);
    return this.grid[row]?.[col] ?? null;
  }

  /**
   * @param {Point} one
   * @param {Point} other
   */
  sameCell(one, other) {
    const [down, across] = this.home(offset(one, other));
    return down === 0 && across === 0;
  }

  /**
   * The run's cells, numbered in reading order.
   * @param {Run} run
   */
  cellsOf(run) {
    return pointsOf(run).map((point) => {
      const [row, col] = this.home(point);
      return row * this.cols + col;
    });
  }

  /**
   * @param {Run} run
   * @param {Point} point
   */
  covers(run, point) {
    return pointsOf(run).some((each) => this.sameCell(each, point));
  }

  /** @param {Run} run */
  lettersOf(run) {
    return pointsOf(run).map((point) => this.letterAt(point));
  }

  /**
   * A run and its reverse are the same.
   * @param {Run} one
   * @param {Run} other
   */
  sameRun(one, other) {
    const [cells, others] = [this.cellsOf(one), this.cellsOf(other)];
    return `${cells}` === `${others}` || `${cells}` === `${others.reverse()}`;
  }

  /**
   * The run from `start` that ends at `most` cells, an edge or a hole.
   * @param {Point} start
   * @param {Step} step
   * @param {number} most
   * @returns {Run}
   */
  ray(start, step, most) {
    let length = 1;
    while (length < most && this.letterAt(advance(start, step, length))) length++;
    return { start, step, length };
  }

  /**
   * The allowed step that leads straight from one cell to the other.
   * @param {Point} first
   * @param {Point} second
   */
  stepBetween(first, second) {
    return this.steps.find((step) => this.sameCell(advance(first, step, 1), second));
  }

  /**
   * Every run of at most `most` cells with these ends. A wrapping grid may have many.
   * @param {Point} start
   * @param {Point} end
   * @param {number} most
   */
  runsBetween(start, end, most, steps = this.steps) {
    return steps.flatMap((step) =>
      pointsOf(this.ray(start, step, most)).flatMap((point, count) =>
        count && this.sameCell(point, end) ? [{ start, step, length: count + 1 }] : [],
      ),
    );
  }

  /**
   * The compass run from `start` to about a place, which may lie between cells.
   * There is none if the place lies in a direction that the rules do not allow.
   * @param {Point} start
   * @param {Point} place
   */
  snapped(start, place) {
    const [down, across] = offset(start, place);
    /** @param {Step} step */
    const along = (step) => (down * step[0] + across * step[1]) / Math.hypot(...step);
    const step = Object.values(COMPASS).reduce((best, each) =>
      along(each) > along(best) ? each : best,
    );
    const astray = Math.sqrt(Math.max(0, down ** 2 + across ** 2 - along(step) ** 2));
    if (astray > MOST_ASTRAY || !this.steps.some((each) => `${each}` === `${step}`)) return null;
    return this.ray(start, step, Math.round(along(step) / Math.hypot(...step)) + 1);
  }

  /**
   * Whether a run has reached the edge of a wrapping grid, or gone over it.
   * @param {Run} run
   */
  meetsEdge({ start, step, length }) {
    const next = advance(this.home(start), step, length);
    return `${next}` !== `${this.home(next)}`;
  }
}

/**
 * @param {string | string[]} directions
 * @returns {Step[]}
 */
function compassSteps(directions) {
  const names = Array.isArray(directions) ? directions : Object.keys(COMPASS);
  return Object.values(COMPASS).filter(([down, across]) =>
    names.some((name) =>
      [1, -1].some((way) => COMPASS[name][0] === way * down && COMPASS[name][1] === way * across),
    ),
  );
}
