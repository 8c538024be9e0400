// The project as the server last told of it. Edits go out one at a time, each on the last revision.

import { catalog, get, post } from "./api.js";
import { byId, toast } from "./dom.js";

/** @import { Edit, Failure, Problem, State, Values } from "./types.js" */

const QUICK = 250; // Milliseconds between looks at the server, while it is at work.
const SLOW = 1200;
const PAUSE = 450;

export const store = {
  /** @type {State} */
  state: await get("state"),
  /** The section that the forms edit; null is the whole book. @type {number | null} */
  scope: null,
  /** It rises whenever the lists may have changed by another hand than the table's. */
  epoch: 0,
  /** Whether the preview is waiting for the server. */
  isBusy: false,
};

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let unanswered = 0; // The edits among those that are waiting.
/** The inputs whose text has not gone out yet. @type {Set<Element>} */
const unsent = new Set();
let exchanges = 0;
let conflicts = 0;

/** @param {() => void} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

export function notify() {
  if (store.scope !== null && store.scope >= sections().length) store.scope = null;
  for (const listener of listeners) listener();
}

export function sections() {
  const tables = store.state.values.sections;
  return /** @type {Values[]} */ (Array.isArray(tables) ? tables : []);
}

/** @param {number | null} scope */
export function valuesOf(scope) {
  return scope === null ? store.state.values : (sections()[scope] ?? {});
}

/** @param {Values} values */
export function namesWords(values) {
  return catalog.sources.some((key) => key in values);
}

/**
 * The section whose words these are, or null for the top of the config.
 * @param {number | null} section
 */
export function ownerOfWords(section) {
  return section !== null && namesWords(valuesOf(section)) ? section : null;
}

export function output() {
  return store.state.values.worksheets ? "worksheets" : "book";
}

/**
 * @param {Edit[]} edits
 * @param {number} [epoch] That of the lists which the table edited, if it made these edits.
 */
export function edit(edits, epoch) {
  const touchesWords = edits.some(
    (each) => !("options" in each) || catalog.sources.some((key) => key in each.options),
  );
  const conflictsBefore = conflicts; // After one more, a section's number may mean another.
  return inTurn(
    async () => {
      const isStale = (epoch ?? store.epoch) !== store.epoch || conflictsBefore !== conflicts;
      if (isStale) return { ...store.state, conflict: true };
      return post("edit", { revision: store.state.revision, edits });
    },
    touchesWords && epoch === undefined,
  );
}

/** @param {"undo" | "redo"} way */
export async function undo(way) {
  const problem = await inTurn(() => post(way, { revision: store.state.revision }), true);
  if (problem && problem.kind !== "conflict") toast(problem.message);
}

/**
 * Start or cancel some work, once all edits are saved.
 * @param {string} path
 * @param {object} body
 */
export function command(path, body = {}) {
  return inTurn(() => post(path, body), false, false);
}

/**
 * Save a text at each pause in the typing, and when it is left.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {() => unknown} save
 */
export function saveAsTyped(input, save) {
  let timer = 0;
  function saveNow() {
    if (!unsent.delete(input)) return;
    clearTimeout(timer);
    showSaved();
    save();
  }
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(saveNow, PAUSE);
    unsent.add(input);
    showSaved();
  });
  input.onchange = input.onblur = saveNow;
}

function showSaved(failed = false) {
  const isSaving = unanswered || unsent.size;
  byId("saved").textContent = failed ? "Not saved" : isSaving ? "Saving…" : "Saved";
}

/** @param {BeforeUnloadEvent} event */
export function saveBeforeLeaving(event) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // That saves.
  if (waiting) event.preventDefault();
}

export function allSaved() {
  return queue;
}

/**
 * @param {() => Promise<State & Failure>} exchange
 * @param {boolean} renews Whether the lists are to be read again.
 * @returns {Promise<Problem | undefined>}
 */
function inTurn(exchange, renews, isEdit = true) {
  waiting += 1;
  if (isEdit) {
    unanswered += 1;
    showSaved();
  }
  const done = queue.then(async () => {
    const answer = await exchange();
    waiting -= 1;
    exchanges += 1;
    if (isEdit) {
      unanswered -= 1;
      showSaved(!!(answer.problem || answer.conflict));
    }
    if (answer.problem) return answer.problem;
    if (!isEdit) {
      takeUnasked(answer);
      return undefined;
    }
    store.epoch += renews || answer.conflict ? 1 : 0;
    store.state = answer;
    notify();
    if (!answer.conflict) return undefined;
    conflicts += 1;
    const message = "The project was changed elsewhere, so your last edit was not saved.";
    toast(`${message} This is how it now stands.`);
    return { kind: "conflict", message };
  });
  queue = done;
  return done;
}

/** @param {State} state */
function takeUnasked(state) {
  if (state.revision !== store.state.revision) {
    store.epoch += 1;
    toast("The project was changed elsewhere. This is how it now stands.");
  }
  const isNew = JSON.stringify(state) !== JSON.stringify(store.state);
  store.state = state;
  if (isNew) notify();
}

/** Notice other tabs and outside edits, and follow the server's work. */
export async function watch() {
  for (let last = 0; ; await new Promise((wake) => setTimeout(wake, QUICK))) {
    const isAtWork = store.isBusy || store.state.job?.state === "running";
    if (waiting || (!isAtWork && performance.now() - last < SLOW)) continue;
    const before = exchanges;
    /** @type {State & Failure} */
    const state = await get("state");
    last = performance.now();
    if (state.problem?.kind === "gone") return;
    if (!state.problem && !waiting && before === exchanges) takeUnasked(state);
  }
}
