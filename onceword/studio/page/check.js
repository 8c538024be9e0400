// Checking any generator's files, and repairing them.

import { addressOf, catalog, uploadBatch } from "./api.js";
import { labelled } from "./controls.js";
import { readingButtons } from "./correcting.js";
import { box, button, byId, fileButton, fill, make, sentence, takeDrops } from "./dom.js";
import { inPageWords } from "./flags.js";
import { formOf } from "./form.js";
import { downloadLink, startJob } from "./jobs.js";
import { store } from "./store.js";

/** @import { Job, Subject } from "./types.js" */

const IN_VIEW = ["words_file", "directions", "language"];
const FORMATS = ["pdf", "docx", "png", "svg", "text", "json"];

/** What was dropped. It outlasts a reload of this tab. */
const subject =
  /** @type {Subject} */ (JSON.parse(sessionStorage.getItem("checked") ?? "null")) ??
  about(null, []);
const [settings, repairs, corrections] = [box("stack"), box("stack"), box("stack")];
let shown = "";

/** @type {(batch: string | null, names: string[]) => Subject} */
function about(batch, names) {
  return { batch, names, options: {}, corrections: {} };
}

function check() {
  sessionStorage.setItem("checked", JSON.stringify(subject));
  fill(repairs);
  fill(corrections);
  return startJob("check", subject);
}

/** @param {File[]} files */
async function take(files) {
  fill(byId("check-stage"), box("empty", make("p", { className: "busy" }, "Reading…")));
  const { batch, names, problem } = await uploadBatch(files);
  if (problem) return refuse(problem.message);
  Object.assign(subject, about(batch, names));
  showSettings();
  return check();
}

/** @param {string} message */
function refuse(message) {
  const why = make("p", { role: "alert" }, sentence(inPageWords(message)));
  fill(byId("check-stage"), box("card problem", make("h2", {}, "This cannot be checked"), why));
}

function showSettings() {
  const { batch, names } = subject;
  if (!batch) return fill(settings);
  const fields = catalog.checkFields.map((f) => ({ ...f, inView: IN_VIEW.includes(f.name) }));
  const form = formOf(fields, (field) => {
    const save = async (/** @type {unknown} */ value) => {
      subject.options[field.name] = value ?? undefined;
      form.show(subject.options);
      await check();
      return undefined;
    };
    return labelled(field, save, undefined, batch);
  });
  form.show(subject.options);
  return fill(
    settings,
    make("h2", { dir: "auto" }, names.join(", ")),
    repairs,
    corrections,
    form.element,
  );
}

function repairTools() {
  const format = make("select", { "aria-label": "Format of the repaired puzzles" });
  fill(format, ...FORMATS.map((name) => new Option(`As ${name.toUpperCase()}`, name)));
  const repair = () => startJob("repair", { ...subject, format: format.value });
  const help = "Changes the fewest letters. Your own file is left as it is.";
  const tools = box("row", button("Repair", repair, { className: "primary" }), format);
  return box("stack", tools, make("p", { className: "help" }, help));
}

/** @param {Job} job */
function showResult({ kind, problem, result = {} }) {
  if (problem) return refuse(problem.message);
  const stage = byId("check-stage");
  if (kind === "check" || !stage.querySelector("iframe")) {
    const notes = (result.notes ?? []).map((text) =>
      make("p", { className: "help" }, inPageWords(text)),
    );
    fill(stage, ...notes, make("iframe", { src: addressOf("/report"), title: "The report" }));
  }
  if (kind === "check") {
    const { readings = [], hasErrors } = result;
    const buttons = readingButtons(readings, (key, correction) => {
      subject.corrections[key] = correction;
      check();
    });
    fill(corrections, readings.length > 0 && buttons);
    return fill(repairs, hasErrors && subject.batch && repairTools());
  }
  if (!stage.querySelector(".note")) {
    const told = "This is the report on your file as it was. The repaired puzzles are verified.";
    stage.prepend(make("p", { className: "note" }, told));
  }
  const accounts = (result.accounts ?? []).map(([name, summary, ...changes]) =>
    make(
      "details",
      {},
      make("summary", {}, `${name}: ${inPageWords(summary)}`),
      ...changes.map((text) => make("p", {}, text)),
    ),
  );
  return fill(
    repairs,
    repairTools(),
    box("row", ...(result.files ?? []).map(downloadLink)),
    ...accounts,
  );
}

const ownBook = button("Check this project's book", () => {
  Object.assign(subject, about(null, []));
  showSettings();
  check();
});

export function startCheck() {
  const kinds = `PDF, picture, Word, spreadsheet, HTML, JSON or text, of up to ${catalog.mostMegabytes} MB.`;
  const choose = fileButton("Choose files…", take, { multiple: true });
  const zone = box(
    "zone",
    make("b", {}, "Drop puzzles here"),
    make("p", { className: "help" }, kinds),
    choose,
  );
  fill(
    byId("check-side"),
    box("stack", make("h1", { tabIndex: -1 }, "Check a file"), zone, ownBook, settings),
  );
  const hint = "Missing, doubled and rude words and wrong keys are shown on their grids.";
  fill(
    byId("check-stage"),
    box("empty", make("h2", {}, "The report will appear here"), make("p", {}, hint)),
  );
  takeDrops(byId("check"), take);
  showSettings();
}

export function updateCheck() {
  const { job, isBuilt } = store.state;
  ownBook.hidden = !isBuilt;
  const isOurs = "checked" in sessionStorage && (job?.kind === "check" || job?.kind === "repair");
  if (!job || !isOurs || shown === `${job.id} ${job.state}`) return;
  shown = `${job.id} ${job.state}`;
  if (job.state === "done" || job.state === "failed") showResult(job);
  else if (job.kind === "check") {
    const text = job.state === "running" ? "Checking…" : "The check was cancelled.";
    fill(
      byId("check-stage"),
      box("empty", make("p", { className: job.state === "running" ? "busy" : "" }, text)),
    );
  }
}
