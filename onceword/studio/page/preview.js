// The pages. One puzzle's page comes at once as a sketch, and then from the whole book's proof.

import { addressOf, get } from "./api.js";
import { box, button, byId, counted, fill, make, openDialog, sentence, toast } from "./dom.js";
import { inPageWords } from "./flags.js";
import { startBuild } from "./jobs.js";
import { moveList } from "./lists.js";
import { problemCard } from "./problems.js";
import { command, namesWords, notify, output, sections, store } from "./store.js";
import { blameEntries, seekListOf } from "./words.js";

/** @import { Failure, Outline, Problem, Puzzle, Sketch } from "./types.js" */

const view = { kind: "puzzle", number: 1, spread: 0 };
/** @type {Outline | undefined} */
let outline;
/** @type {Sketch} */
let sketch = {};
let shownStamp = "";
let shownScope = store.scope;
/** A button that was disabled while it had the focus. @type {HTMLElement | undefined} */
let resting;
let ticket = 0;
let facts = "";

const place = /** @type {HTMLSelectElement} */ (byId("place"));

function isProofed() {
  return outline?.stamp === store.state.stamp;
}

/** @returns {Puzzle | undefined} */
function puzzle() {
  return isProofed() ? outline?.puzzles.find((p) => p.number === view.number) : sketch.puzzle;
}

/** The indices of the pages that lie open together. */
function spreads() {
  const { pages = 0, isBound = false } = outline ?? {};
  const starts = Array.from(
    { length: Math.ceil((pages + +isBound) / 2) },
    (_, at) => 2 * at - +isBound,
  );
  return starts.map((start) => [start, start + 1].map((at) => (at >= 0 && at < pages ? at : -1)));
}

async function refresh() {
  const mine = ++ticket;
  const isStale = () => mine !== ticket;
  const { values, fault, stamp } = store.state;
  shownStamp = stamp;
  if (fault) return finish(fault);
  if (![values, ...sections()].some(namesWords) && !values.puzzles && !sections().length) {
    return finish(undefined, empty());
  }
  store.isBusy = true;
  byId("sheet").ariaBusy = "true";
  if (!byId("sheet").dataset.stage) {
    fill(byId("sheet"), box("empty", make("p", { className: "busy" }, "Making the puzzle…")));
  }
  updateTools();
  if (!isProofed()) {
    const isOfAPuzzle = view.kind === "puzzle" || view.kind === "solution";
    if (isOfAPuzzle) {
      /** @type {Sketch} */
      const drawn = await get(`sketch/${view.number}/${view.kind}`);
      if (isStale()) return;
      sketch = drawn;
      view.number = drawn.puzzle?.number ?? view.number;
      if (drawn.problem || drawn.stopped) return finish(drawn.problem, stopped());
      if (drawn.picture) show([drawn.picture], "sketch");
    }
    updateTools();
    /** @type {Outline} */
    const made = await get("proof");
    if (isStale()) return;
    if (made.problem || made.stopped) return finish(made.problem, stopped());
    outline = made;
    turnedToTheSection();
  }
  const pictures = await Promise.all(wanted().map(pictureAt));
  if (isStale()) return;
  const failure = pictures.find((each) => each.problem || each.stopped);
  if (failure) return finish(failure.problem, stopped());
  show(
    pictures.map((each) => each.picture),
    "proof",
  );
  finish();
}

/** @returns {(number | string)[]} */
function wanted() {
  const { puzzles = [], isBound, boundOnRight } = outline ?? {};
  if (view.kind === "cover" && !isBound) view.kind = "puzzle";
  if (view.kind === "cover") return ["cover"];
  if (view.kind === "pages") {
    view.spread = Math.min(view.spread, spreads().length - 1);
    return boundOnRight ? spreads()[view.spread].reverse() : spreads()[view.spread];
  }
  const entry = puzzles.find((each) => each.number === view.number) ?? puzzles[0];
  view.number = entry.number;
  return [view.kind === "puzzle" ? entry.puzzle : entry.solution];
}

/** @type {(index: number | string) => Promise<{picture?: string} & Failure>} */
const pictureAt = async (index) => (index === -1 ? {} : get(`proof/${index}`));

/**
 * @param {(string | undefined)[]} pictures None stands for the inside of the cover.
 * @param {string} stage
 */
function show(pictures, stage) {
  const alt = {
    puzzle: `Puzzle ${view.number}`,
    solution: `Solution ${view.number}`,
    cover: "The cover",
  }[view.kind];
  const images = pictures.map((src) =>
    src ? make("img", { src, alt: alt ?? "A page" }) : box(""),
  );
  const sheet = byId("sheet");
  fill(sheet, box(`paper ${view.kind}`, ...images));
  Object.assign(sheet.dataset, { stage, stamp: shownStamp });
}

/**
 * @param {Problem} [problem]
 * @param {HTMLElement} [otherwise] What stands in the place of the pages.
 */
function finish(problem, otherwise) {
  store.isBusy = false;
  const sheet = byId("sheet");
  sheet.ariaBusy = "false";
  if (problem || otherwise) {
    outline = undefined;
    delete sheet.dataset.stage;
    fill(sheet, problem ? problemCard(problem) : otherwise);
  }
  blameEntries(problem);
  updateTools();
}

function empty() {
  sketch = {};
  const hint = "Paste a list, drop a file, or choose built-in words.";
  return box("empty", make("h2", {}, "Your page will appear here"), make("p", {}, hint));
}

function stopPreview() {
  ticket += 1;
  finish(undefined, stopped());
  command("cancel/preview");
}

function stopped() {
  return box("empty", make("h2", {}, "The preview was stopped"), button("Try again", refresh));
}

function updateTools() {
  const isOfAPuzzle = view.kind === "puzzle" || view.kind === "solution";
  for (const each of byId("views").querySelectorAll("button")) {
    each.ariaPressed = `${each.dataset.view === view.kind}`;
    each.hidden = each.dataset.view === "cover" && output() !== "book";
  }
  const numbers = Array.from({ length: sketch.count ?? 0 }, (_, at) => at + (sketch.first ?? 1));
  const puzzles = outline?.puzzles ?? numbers.map((number) => ({ number, title: "", level: 0 }));
  const options = isOfAPuzzle
    ? puzzles.map(
        (p) =>
          new Option(
            `Puzzle ${p.number}${p.title && `: ${p.title}`}${p.level ? `, level ${p.level}` : ""}`,
            `${p.number}`,
          ),
      )
    : spreads().map((pair, at) => {
        const pages = pair.filter((index) => index >= 0).map((index) => index + 1);
        return new Option(`Page${pages[1] ? "s" : ""} ${pages.join("–")}`, `${at}`);
      });
  if (options.map((o) => o.text).join() !== [...place.options].map((o) => o.text).join()) {
    fill(place, ...options);
  }
  place.value = `${isOfAPuzzle ? view.number : view.spread}`;
  byId("pager").hidden = view.kind === "cover" || options.length < 2;
  const hasPage = !!byId("sheet").dataset.stage;
  const isIdle = store.state.job?.state !== "running";
  const able = {
    previous: place.selectedIndex > 0,
    next: place.selectedIndex < options.length - 1,
    another: hasPage && isProofed() && isIdle,
    earlier: hasPage && isProofed() && passed(-1).length > 0,
    later: hasPage && isProofed() && passed(1).length > 0,
    play: hasPage && isProofed(),
    "edit-words": !!puzzle(),
    "get-pdf": hasPage && isIdle,
  };
  for (const [id, is] of Object.entries(able)) {
    if (!is && byId(id) === document.activeElement) resting = byId(id);
    byId(id).toggleAttribute("disabled", !is);
  }
  if (resting && !resting.matches(":disabled")) {
    if (document.activeElement === document.body) resting.focus();
    resting = undefined;
  }
  const siblings = outline?.puzzles.filter((each) => isOfItsList(each, puzzle())) ?? [];
  for (const id of ["earlier", "later"]) {
    byId(id).textContent = `Move ${siblings.length > 1 ? "its list " : ""}${id}`;
  }
  byId("actions").hidden = !isOfAPuzzle || !puzzle();
  updateFacts();
}

function updateFacts() {
  const { progress } = store.state;
  const now = JSON.stringify([store.isBusy && !isProofed() && [progress], isProofed() && outline]);
  if (now === facts) return;
  facts = now;
  const area = byId("facts");
  if (store.isBusy && !isProofed()) {
    const text = progress ? `Solving puzzle ${progress[0]} of ${progress[1]}…` : "Working…";
    const stop =
      area.querySelector("button.stop") ?? button("Stop", stopPreview, { className: "stop" });
    if (!stop.isConnected) fill(area, box("row", make("span", { className: "busy" }), stop));
    return fill(area.querySelector(".busy") ?? area, text);
  }
  if (!outline) return fill(area);
  const { puzzles, pages, isBound, preflight, notes, repeats } = outline;
  const lines = [
    ...preflight.map((text) => make("li", { className: "fault" }, sentence(inPageWords(text)))),
    ...notes.map((text) => make("li", { className: "caution" }, sentence(inPageWords(text)))),
    ...(repeats ? [make("li", {}, repeats)] : []),
  ];
  const verdict = preflight.length
    ? counted(preflight.length, "print problem")
    : "Passes preflight";
  const summary = [
    make("b", {}, `${counted(puzzles.length, "puzzle")}, ${counted(pages, "page")}`),
    isBound && make("span", { className: `tag ${preflight.length ? "bad" : "good"}` }, verdict),
    notes.length > 0 && make("span", { className: "tag notice" }, counted(notes.length, "note")),
  ];
  const details = make(
    "details",
    { open: preflight.length > 0 },
    make("summary", {}, ...summary),
    make("ul", {}, ...lines),
  );
  return fill(area, lines.length ? details : box("row", ...summary));
}

function go() {
  view[view.kind === "pages" ? "spread" : "number"] = +place.value;
  refresh();
}

/** @type {(one: Puzzle, other: Puzzle | undefined) => boolean} */
const isOfItsList = (one, other) =>
  one.section === other?.section && one.title === other.title && one.firstWord === other.firstWord;

/** @param {number} way The puzzles that this one's list would pass, if it were moved. */
function passed(way) {
  const own = puzzle();
  const others = (outline?.puzzles ?? []).filter(
    (each) =>
      each.section === own?.section &&
      way * (each.number - own.number) > 0 &&
      !isOfItsList(each, own),
  );
  return others.filter((each) => isOfItsList(each, others.at(way > 0 ? 0 : -1)));
}

/** @param {number} way */
async function move(way) {
  const [moved, places] = [puzzle(), passed(way).length];
  const problem = moved && (await moveList(moved, way));
  if (problem) return toast(problem.message);
  view.number += way * places;
  return refresh();
}

export function startPreview() {
  for (const each of byId("views").querySelectorAll("button")) {
    each.onclick = () => {
      const page = outline?.puzzles.find((p) => p.number === view.number)?.puzzle;
      if (each.dataset.view === "pages" && view.kind === "puzzle") {
        view.spread = Math.max(
          0,
          spreads().findIndex((pair) => pair.includes(page ?? -2)),
        );
      }
      view.kind = each.dataset.view ?? view.kind;
      refresh();
    };
  }
  place.onchange = go;
  for (const [id, way] of Object.entries({ previous: -1, next: 1 })) {
    byId(id).onclick = () => {
      place.selectedIndex += way;
      go();
    };
  }
  byId("earlier").onclick = () => move(-1);
  byId("later").onclick = () => move(1);
  byId("another").onclick = () => startBuild(`another-grid/${view.number}`);
  byId("play").onclick = () => {
    const frame = make("iframe", {
      src: addressOf(`/play/${view.number}`),
      title: "The puzzle to play",
    });
    openDialog(`Play puzzle ${view.number}`, frame).classList.add("large");
  };
  byId("edit-words").onclick = () => {
    const edited = puzzle();
    if (!edited) return;
    seekListOf(edited);
    store.scope = sections().length ? edited.section : null;
    location.hash = "words";
    notify();
  };
}

export function updatePreview() {
  if (store.state.stamp !== shownStamp || (isProofed() && turnedToTheSection())) refresh();
  else updateTools();
}

/** Turn to a section when it is chosen. Says whether that is another page. */
function turnedToTheSection() {
  const first = outline?.puzzles.find((each) => each.section === store.scope);
  const isNew = shownScope !== store.scope;
  shownScope = store.scope;
  if (!first || !isNew || puzzle()?.section === store.scope) return false;
  view.number = first.number;
  return true;
}
