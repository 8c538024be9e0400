// A message names options as flags. The page has other names for them.

import { catalog } from "./api.js";

/** @param {string} name */
export function fieldOf(name) {
  return [...catalog.fields, ...catalog.checkFields].find((field) => field.name === name);
}

/** @param {string} text */
export function inPageWords(text) {
  const plain = text.replace(/\blists(-\d+)?\.json, (?=list \d)/g, "");
  return plain.replace(/(?<![\w'"-])--([a-z][a-z-]*[a-z])/g, (flag, name) => {
    const field = fieldOf(name.replaceAll("-", "_"));
    return field ? `“${field.label}”` : flag;
  });
}
