// A picture beside its grid and words as they were read, to be corrected.

import { addressOf } from "./api.js";
import { box, button, counted, make, openDialog } from "./dom.js";

/** @import { AsRead, Correction, ReadingInBrief } from "./types.js" */

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A button for each, those that need a look first.
 * @param {ReadingInBrief[]} readings
 * @param {(key: string, correction: Correction) => unknown} take
 */
export function readingButtons(readings, take) {
  const buttons = [...readings]
    .sort((one, other) => +one.isSound - +other.isSound)
    .map(({ name, file, doubts }) =>
      button(`${name}${doubts ? `: ${counted(doubts, "doubt")}` : ""}`, async () =>
        correct(name, await (await fetch(addressOf(`/downloads/${file}`))).json(), take),
      ),
    );
  return box("stack readings-to-correct", make("h3", {}, "Correct the reading"), ...buttons);
}

/**
 * @param {string} name
 * @param {AsRead} read
 * @param {(key: string, correction: Correction) => unknown} take
 */
function correct(name, read, take) {
  const cells = cellsOf(read);
  const rows = cells.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  const words = make("textarea", { value: read.listed.join("\n"), rows: 8, dir: "auto" });
  const doubts =
    read.doubtfulWords.length > 0 &&
    make("p", { className: "caution" }, `May be misread: ${read.doubtfulWords.join(", ")}`);
  const label = make("span", { className: "label" }, "Its words, one on each line");
  const dialog = openDialog(
    `Correct the reading of ${name}`,
    box(
      "correcting",
      make("img", { src: read.picture, alt: "The picture" }),
      box(
        "stack",
        make("table", {}, ...rows),
        make("label", { className: "field" }, label, words),
        doubts,
      ),
    ),
  );
  const confirm = () => {
    dialog.close();
    const grid = cells.map((row) => row.map((cell) => cell.value.trim() || null));
    take(read.key, { grid, listed: words.value.split("\n").flatMap((line) => line.trim() || []) });
  };
  const help = "Type what the picture shows, mistakes and all. The marked cells may be misread.";
  const done = button("It matches the picture", confirm, { className: "primary" });
  dialog.append(make("footer", {}, make("p", { className: "help" }, help), done));
  dialog.classList.add("large");
  // Once something is typed, only a button closes it.
  dialog.oninput = () => dialog.setAttribute("closedby", "none");
  /** @type {HTMLElement | null} */ (dialog.querySelector(".doubtful"))?.focus();
}

/** @param {AsRead} read */
function cellsOf({ grid, doubtful }) {
  const cells = grid.map((letters, row) =>
    letters.map((letter, col) => {
      const isDoubtful = doubtful.some(([r, c]) => r === row && c === col);
      const cell = make("input", {
        value: letter ?? "",
        maxLength: 1,
        className: isDoubtful ? "doubtful" : "",
        tabIndex: isDoubtful || row + col === 0 ? 0 : -1,
        "aria-label": `Row ${row + 1}, column ${col + 1}${isDoubtful ? ", doubtful" : ""}`,
      });
      cell.onfocus = cell.onclick = cell.oninput = () => cell.select();
      cell.onkeydown = (event) => {
        if (!(event.key in MOVES)) return;
        event.preventDefault();
        cells[row + MOVES[event.key][0]]?.[col + MOVES[event.key][1]]?.focus();
      };
      return cell;
    }),
  );
  return cells;
}
