// The one long job: its progress, its cancelling, and saving what it made.

import { addressOf, get } from "./api.js";
import { box, button, byId, fill, make, sentence, toast } from "./dom.js";
import { inPageWords } from "./flags.js";
import { allSaved, command, edit, store } from "./store.js";

/** @import { Job } from "./types.js" */

/** @type {Record<string, string>} */
const DOING = {
  grid: "Making another grid",
  keep: "Keeping the grids",
  check: "Checking",
  repair: "Repairing",
};

/** The job that this tab started. Only that tab saves its file. @type {number | undefined} */
let awaited;
let seen = store.state.job?.state === "running" ? 0 : store.state.job?.id;

/**
 * @param {string} path
 * @param {object} body
 */
export async function startJob(path, body = {}) {
  awaited = (store.state.job?.id ?? 0) + 1;
  const problem = await command(path, body);
  if (problem) toast(sentence(problem.message));
}

/** @param {string} path A job that builds the book. Its config is then to give the same one. */
export async function startBuild(path) {
  await allSaved();
  /** @type {{seed?: number}} */
  const { seed } = "seed" in store.state.values ? {} : await get("seed");
  if (seed !== undefined) await edit([{ options: { seed } }]);
  return startJob(path);
}

/** Store the preview's grids, so that they outlast a copy of their built-in lists. */
export async function keepGrids() {
  await startBuild("keep");
  while (store.state.job?.state === "running") await new Promise((wake) => setTimeout(wake, 100));
  return store.state.job?.state !== "cancelled";
}

/** @param {string} name */
export function downloadLink(name) {
  const href = addressOf(`/downloads/${encodeURIComponent(name)}`);
  return make("a", { href, download: name, className: "button" }, `Save ${name}`);
}

export function updateJob() {
  const { job } = store.state;
  const area = byId("job");
  const wasHidden = area.hidden;
  area.hidden = job?.state !== "running";
  if (!job) return;
  if (job.state !== "running") {
    if (job.id !== seen) ended(job);
    seen = job.id;
    return;
  }
  if (wasHidden) {
    const bar = make("progress", { "aria-label": "Progress" });
    fill(
      area,
      make("span"),
      box(
        "row",
        bar,
        button("Cancel", () => command("cancel/job")),
      ),
    );
  }
  const [done, total] = job.progress ?? [0, 0];
  const doing = DOING[job.kind] ?? (total && done === total ? "Printing the pages" : "Solving");
  fill(area.children[0], done < total ? `${doing}: ${done} of ${total}` : `${doing}…`);
  const bar = area.querySelector("progress");
  if (bar && done < total) Object.assign(bar, { max: total, value: done });
  else bar?.removeAttribute("value");
}

/** @param {Job} job */
function ended({ id, kind, state, problem, result }) {
  if (state === "cancelled") toast("Cancelled. Nothing was lost.");
  if (problem && kind === "grid") toast(sentence(inPageWords(problem.message)));
  if (id !== awaited || ["grid", "keep", "check"].includes(kind)) return;
  if (result?.files?.length) downloadLink(result.files[0]).click();
  if (kind !== "repair" && (problem || (result?.files?.length ?? 0) > 1))
    location.hash = "download";
}
