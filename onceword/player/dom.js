// The page's elements and phrases. Text only ever enters the page as text nodes.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function dialogById(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {"g" | "path" | "circle" | "rect" | "text"} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
}

/**
 * Give an element its text, and hide it if there is none.
 * @param {string} id
 * @param {string | undefined} text
 */
export function showText(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).hidden = !text;
}

/** @param {string} id */
export function embedded(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/** @type {Record<string, string>} */
const PHRASES = embedded("phrases");
let variant = "";

/** @param {boolean | undefined} numbers Whether phrases are to speak of numbers and digits. */
export function speakOf(numbers) {
  variant = numbers ? "_numbers" : "";
}

/**
 * The phrase, with each {field} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} fields
 */
export function say(key, fields = {}) {
  return PHRASES[key + variant].replace(/\{(\w+)\}/g, (_, name) => `${fields[name]}`);
}

/**
 * A word's own hue. The golden angle keeps every two apart.
 * @param {Word} word
 */
export function hueOf(word) {
  return `${(word.index * 137.5 + 150) % 360}`;
}
