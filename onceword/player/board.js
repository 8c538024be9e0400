// The grid on the page: its letters, the faded copies round a wrapping one, and the marks.

import { byId, make, say, setAttributes } from "./dom.js";
import { pointsOf } from "./geometry.js";
import { drawMark } from "./marks.js";

/** @import { Game } from "./game.js" */

// In pixels: copies are added while cells stay this large, and zoom is offered below the second.
const COMFORTABLE_CELL = 34;
const SMALL_CELL = 20;
const WIDEST_MARGIN = 4;

export class Board {
  /** The rows and columns of copies on each side. */
  margin = 0;

  /** @param {Game} game */
  constructor({ puzzle, geometry }) {
    this.geometry = geometry;
    this.shown = new Map(Object.entries(puzzle.play.shown ?? {}));
    const rows = puzzle.grid.map((letters, row) => letters.map((_, col) => this.#cell(row, col)));
    this.cells = rows.flat();
    for (const [row, col] of puzzle.play.firsts ?? []) rows[row][col].classList.add("first");
    (this.cells.find((cell) => cell.textContent) ?? this.cells[0]).tabIndex = 0;
    byId("letters").replaceChildren(...rows.map((cells) => make("div", { role: "row" }, ...cells)));
    byId("board").lang = puzzle.language;
    byId("board").classList.toggle("wraps", geometry.wraps);
    byId("stage").style.setProperty("--rows", `${geometry.rows}`);
    byId("stage").style.setProperty("--cols", `${geometry.cols}`);
    this.fit();
  }

  /** @param {Point} point */
  textAt(point) {
    const letter = this.geometry.letterAt(point) ?? "";
    return this.shown.get(letter) ?? letter;
  }

  /** @param {Run} run */
  textOf(run) {
    return pointsOf(run)
      .map((point) => this.textAt(point))
      .join("\u00a0");
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  #cell(row, col) {
    const text = this.textAt([row, col]);
    const cell = make("div", { role: "gridcell", tabindex: -1 }, text);
    if (text) setAttributes(cell, { "data-row": row, "data-col": col });
    return cell;
  }

  /** Lay as many copies round the grid as there is room for. */
  fit() {
    const { rows, cols, wraps } = this.geometry;
    const { offsetWidth: width, offsetHeight: height } = byId("stage");
    const spare = Math.min(width / COMFORTABLE_CELL - cols, height / COMFORTABLE_CELL - rows);
    const wanted = Math.max(1, Math.floor(spare / 2));
    const margin = wraps ? Math.min(wanted, WIDEST_MARGIN, rows, cols) : 0;
    const [down, across] = [rows + 2 * margin, cols + 2 * margin];
    this.margin = margin;
    byId("stage").style.setProperty("--margin", `${margin}`);
    setAttributes(byId("marks"), {
      viewBox: [-margin - 0.5, -margin - 0.5, across, down].join(" "),
    });
    byId("copies").replaceChildren(...(wraps ? this.#copies() : []));
    byId("zoom").hidden = Math.min(width / across, height / down) >= SMALL_CELL;
    if (byId("zoom").hidden) this.zoom(false);
  }

  *#copies() {
    const { margin } = this;
    const { rows, cols } = this.geometry;
    for (let row = -margin; row < rows + margin; row++) {
      for (let col = -margin; col < cols + margin; col++) {
        if (row >= 0 && row < rows && col >= 0 && col < cols) continue;
        const place = { "data-copy-row": row, "data-copy-col": col };
        const copy = make("div", place, this.textAt([row, col]));
        copy.style.gridArea = `${row + margin + 1} / ${col + margin + 1}`;
        yield copy;
      }
    }
  }

  get zoomed() {
    return byId("stage").classList.contains("zoomed");
  }

  /** @param {Point} point */
  scrollTo(point) {
    if (this.zoomed) this.#cellAt(point).scrollIntoView({ block: "center", inline: "center" });
  }

  zoom(on = !this.zoomed) {
    byId("stage").classList.toggle("zoomed", on);
    setAttributes(byId("zoom"), { "aria-pressed": `${on}` });
  }

  /**
   * Where a pointer is, in rows and columns. A cell's centre is a whole number.
   * @param {PointerEvent} event
   * @returns {Point}
   */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = byId("letters").getBoundingClientRect();
    const { rows, cols } = this.geometry;
    return [((clientY - top) / height) * rows - 0.5, ((clientX - left) / width) * cols - 0.5];
  }

  /**
   * The cell that the keyboard acts on.
   * @returns {Point}
   */
  get cursor() {
    const focused = this.cells.findIndex((cell) => cell.isSameNode(document.activeElement));
    return this.#pointOf(focused < 0 ? this.cells.findIndex((cell) => !cell.tabIndex) : focused);
  }

  /** @param {Point} point */
  focus(point) {
    const focused = this.#cellAt(point);
    for (const cell of this.cells) if (!cell.tabIndex) cell.tabIndex = -1;
    focused.tabIndex = 0;
    focused.focus();
  }

  /** @param {Mark[]} marks */
  draw(marks) {
    byId("marks").replaceChildren(
      ...marks.map((each) => drawMark(each, this.geometry, this.margin)),
    );
  }

  /**
   * Tell a screen reader what the marks show.
   * @param {Mark[]} marks
   */
  describe(marks) {
    const [selected, found, revealed] = ["selected", "found", "revealed"].map((kind) => {
      const runs = marks.filter((mark) => mark.kind === kind).map((mark) => mark.run);
      return new Set(runs.flatMap((run) => this.geometry.cellsOf(run)));
    });
    for (const [index, cell] of this.cells.entries()) {
      const [row, col] = this.#pointOf(index);
      const parts = [
        cell.textContent || say("player_blank"),
        say("start", { row: row + 1, column: col + 1 }),
        cell.classList.contains("first") && say("player_is_first"),
        found.has(index) && say("player_is_found"),
        revealed.has(index) && say("player_is_revealed"),
      ];
      const label = parts.filter(Boolean).join(", ");
      setAttributes(cell, { "aria-label": label, "aria-selected": `${selected.has(index)}` });
    }
  }

  /** @param {Point} point */
  #cellAt(point) {
    const [row, col] = this.geometry.home(point);
    return this.cells[row * this.geometry.cols + col];
  }

  /**
   * @param {number} index
   * @returns {Point}
   */
  #pointOf(index) {
    return [Math.floor(index / this.geometry.cols), index % this.geometry.cols];
  }
}
