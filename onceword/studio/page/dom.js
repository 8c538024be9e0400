// Elements. Text only ever enters the page as text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * A key with a dash, and `role` or `list`, is an attribute. Any other is a property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} traits
 * @param {Child[]} children
 */
export function make(tag, traits = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(traits)) {
    if (value === undefined || value === null) continue;
    if (/-|^role$|^list$/.test(name)) element.setAttribute(name, `${value}`);
    else Object.assign(element, { [name]: value });
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => !!child).map((child) => child || ""));
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} traits
 */
export function button(text, onclick, traits = {}) {
  return make("button", { type: "button", onclick, ...traits }, text);
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function box(className, ...children) {
  return make("div", { className }, ...children);
}

/**
 * A button that asks for files.
 * @param {string} text
 * @param {(files: File[]) => unknown} take
 * @param {Record<string, unknown>} traits Those of its input.
 */
export function fileButton(text, take, traits = {}) {
  const input = make("input", { type: "file", className: "unseen", ...traits });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) take(files);
  };
  return make("label", { className: "button" }, text, input);
}

/**
 * @param {HTMLElement} area
 * @param {(files: File[]) => unknown} take
 */
export function takeDrops(area, take) {
  area.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    area.classList.add("dropping");
  };
  area.ondragleave = () => area.classList.remove("dropping");
  area.ondrop = (event) => {
    area.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
}

/**
 * A modal dialog, which is removed when it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const dialog = make("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = button("Close", () => dialog.close());
  fill(dialog, make("header", {}, make("h2", {}, title), close), box("body", ...children));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  fill(byId("toast"), make("p", {}, text));
  toastTimer = setTimeout(() => fill(byId("toast")), 7000);
}

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

/** @param {string} text One that starts with the name of a file keeps its case. */
export function sentence(text) {
  if (/^\S+\.[a-z]/i.test(text)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}
