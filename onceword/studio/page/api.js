// Requests to the server. None of them throws: a failure is an answer with a problem.

import { byId } from "./dom.js";

/** @import { Catalog, Failure } from "./types.js" */

const GONE =
  "The studio has stopped. Your work is saved. Start it again, and open its new address.";

// Unlike a cookie, what is stored here is shown to no other port.
const given = new URLSearchParams(location.search).get("token");
if (given) localStorage.setItem("token", given);
history.replaceState(null, "", `/${location.hash}`);
const token = localStorage.getItem("token") ?? "";

/** @param {string} path That of a frame or a download, which can send no header. */
export function addressOf(path) {
  return `${path}?${new URLSearchParams({ token })}`;
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} how
 * @returns {Promise<T & Failure>}
 */
async function send(path, how = {}) {
  const headers = { ...how.headers, "Onceword-Token": token };
  const response = await fetch(`/api/${path}`, { ...how, headers }).catch(() => undefined);
  const isGone = !response || response.status === 403;
  Object.assign(byId("offline"), { hidden: !isGone, textContent: isGone ? GONE : "" });
  const message = isGone ? GONE : `The studio refused this (status ${response.status}).`;
  const failure = { problem: { kind: isGone ? "gone" : "bug", message } };
  return response?.ok ? response.json() : /** @type {T & Failure} */ (failure);
}

/** @type {<T>(path: string) => Promise<T & Failure>} */
export const get = (path) => send(path);

/** @type {<T>(path: string, body?: object) => Promise<T & Failure>} */
export const post = (path, body = {}) =>
  send(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** @type {Catalog} */
export const catalog = await get("catalog");

/**
 * With no batch, the file stays in the project.
 * @param {File} file
 * @param {string} [batch]
 * @returns {Promise<{path: string} & Failure>}
 */
export async function upload(file, batch) {
  if (file.size > catalog.mostMegabytes * 2 ** 20) {
    const message = `${file.name} is larger than the limit of ${catalog.mostMegabytes} MB`;
    return { path: "", problem: { kind: "limit", message } };
  }
  const query = new URLSearchParams({ name: file.name, ...(batch ? { batch } : {}) });
  return send(`upload?${query}`, { method: "POST", body: file });
}

/**
 * Upload files that are only to be read.
 * @param {File[]} files
 */
export async function uploadBatch(files) {
  const batch = crypto.randomUUID();
  const names = [];
  for (const file of files) {
    const { path, problem } = await upload(file, batch);
    if (problem) return { batch, names, problem };
    names.push(nameOf(path));
  }
  return { batch, names };
}

/** @param {string} path */
export function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
