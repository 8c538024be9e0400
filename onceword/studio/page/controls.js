// A control for each kind of option.

import { upload } from "./api.js";
import { box, button, fileButton, fill, make, sentence } from "./dom.js";
import { inPageWords } from "./flags.js";
import { saveAsTyped } from "./store.js";

/** @import { Control, Field, Problem, Save } from "./types.js" */

const FREE_TEXTS = ["title", "subtitle", "author", "caption", "instruction", "blurb", "fact"];
const MAY_BE_EMPTY = "instruction";

let ids = 0;

/**
 * The control under its label, over its help and any reason why its value was refused.
 * @param {Field} field
 * @param {Save} save
 * @param {(field: Field, save: Save) => Control} controlFor
 * @param {string} [batch] Where its uploads go, if not into the project.
 * @returns {Control}
 */
export function labelled(field, save, controlFor = plainControl, batch = undefined) {
  const id = `field-${++ids}`;
  const fault = make("p", { className: "fault", id: `${id}-fault`, role: "alert" });
  /** @param {Problem | undefined} problem */
  const tell = (problem) => {
    fill(fault, problem && sentence(inPageWords(problem.message)));
    return problem;
  };
  const saving = /** @type {Save} */ (async (value) => tell(await save(value)));
  const control =
    field.kind === "file" && controlFor === plainControl
      ? files(field, saving, tell, batch)
      : controlFor(field, saving);
  const help = make("p", { className: "help", id: `${id}-help` }, inPageWords(field.help));
  const input = control.element;
  const isInput = input.matches("input, select, textarea");
  input.id = id;
  input.setAttribute("aria-describedby", `${id}-help ${id}-fault`);
  if (!isInput) {
    input.setAttribute("role", "group");
    input.setAttribute("aria-label", field.label);
  }
  const label = make(isInput ? "label" : "span", { className: "label" }, field.label);
  if (label instanceof HTMLLabelElement) label.htmlFor = id;
  const isSwitch = input.matches("[type=checkbox]");
  const reset =
    field.name === MAY_BE_EMPTY &&
    button("Use the usual one", () => saving(null), { className: "link reset" });
  const element = isSwitch
    ? box("field switch", input, label, help, fault)
    : box("field", label, input, help, reset, fault);
  element.dataset.option = field.name;
  return { element, show: control.show };
}

/** @type {(field: Field, save: Save) => Control} */
function plainControl(field, save) {
  if (field.negatable) {
    return choice(field, save, [
      [true, "Yes"],
      [false, "No"],
    ]);
  }
  if (field.kind === "switch") return checkbox(save);
  return field.choices.length ? choice(field, save, field.choices) : text(field, save);
}

/** @type {(save: Save) => Control} */
function checkbox(save) {
  let isOnAbove = false;
  const element = make("input", { type: "checkbox" });
  element.onchange = () => save(element.checked === isOnAbove ? null : element.checked);
  return {
    element,
    show(value, inherited) {
      isOnAbove = !!inherited;
      element.checked = !!(value ?? inherited);
    },
  };
}

/** @type {(field: Field, save: Save, choices: [unknown, string][]) => Control} */
function choice(field, save, choices) {
  const element = make("select");
  element.onchange = () => save(choices[element.selectedIndex - 1]?.[0] ?? null);
  /** @param {unknown} value */
  const indexOf = (value) => choices.findIndex(([each]) => `${each}` === `${value}`.toLowerCase());
  return {
    element,
    show(value, inherited) {
      const usual = choices[indexOf(inherited ?? field.unset)]?.[1] ?? sentence(field.unset);
      const unset = inherited === undefined ? usual || "Not set" : `As the book: ${usual}`;
      const isOther = value !== undefined && indexOf(value) < 0;
      const texts = [unset, ...choices.map(([, shown]) => shown), ...(isOther ? [`${value}`] : [])];
      if (texts.join() !== [...element.options].map((each) => each.text).join()) {
        fill(element, ...texts.map((each) => make("option", {}, each)));
      }
      element.selectedIndex = isOther ? texts.length - 1 : indexOf(value) + 1;
    },
  };
}

/** @type {(field: Field, save: Save) => Control} */
function text(field, save) {
  const isNumber = field.kind === "integer" || field.kind === "number";
  const step = field.kind === "number" ? "any" : 1;
  const bounds = isNumber ? { type: "number", min: field.least, max: field.most, step } : {};
  const element =
    field.kind === "long" || field.repeatable
      ? make("textarea", { rows: 2, dir: "auto" })
      : make("input", { type: "text", dir: "auto", autocomplete: "off", ...bounds });
  if (field.suggestions.length) suggest(element, field);
  let saved = "";
  async function commit() {
    const typed = element.value;
    if (typed === saved || element.validity.badInput) return;
    saved = typed;
    const lines = typed.split("\n").flatMap((line) => line.trim() || []);
    const nothing = field.name === MAY_BE_EMPTY ? "" : null;
    await save(!lines.length ? nothing : field.repeatable ? lines : isNumber ? +typed : typed);
  }
  if (FREE_TEXTS.includes(field.name)) saveAsTyped(element, commit);
  else element.onchange = commit;
  let shown = "";
  return {
    element,
    show(value, inherited) {
      const typed = (/** @type {unknown} */ each) =>
        [each ?? []].flat().join(field.repeatable ? "\n" : field.name === "directions" ? "," : "x");
      element.placeholder =
        typed(inherited) || sentence(field.unset) || (field.repeatable ? "One on each line" : "");
      if ((value ?? inherited) === "") element.placeholder = "None";
      const isBeingTyped = element.value !== saved;
      if (typed(value) !== shown && !isBeingTyped) element.value = saved = typed(value);
      shown = typed(value);
    },
  };
}

/**
 * @param {HTMLElement} input
 * @param {Field} field
 */
function suggest(input, field) {
  const id = `suggestions-${field.name}`;
  const options = field.suggestions.map((value) => make("option", { value }));
  if (!document.getElementById(id)) document.body.append(make("datalist", { id }, ...options));
  input.setAttribute("list", id);
}

/**
 * @param {Field} field
 * @param {Save} save
 * @param {(problem: Problem) => unknown} tell
 * @param {string} [batch]
 * @returns {Control}
 */
function files(field, save, tell, batch) {
  if (field.name === "exclude") return text(field, save); // Folders cannot be uploaded.
  /** @type {string[]} */
  let names = [];
  const chips = box("row");
  const choose = fileButton("Choose a file…", async ([file]) => {
    const { path, problem } = await upload(file, batch);
    const name = batch ? path.slice(path.lastIndexOf("/") + 1) : path;
    return problem ? tell(problem) : save(field.repeatable ? [...names, name] : name);
  });
  return {
    element: box("row", chips, choose),
    show(value) {
      names = [value ?? []].flat().filter((each) => typeof each === "string");
      /** @param {string} name */
      const remove = (name) => save(names.length > 1 ? names.filter((n) => n !== name) : null);
      const chip = (/** @type {string} */ name) =>
        button(`${name} ×`, () => remove(name), {
          className: "chip",
          "aria-label": `Remove ${name}`,
        });
      fill(chips, ...names.map(chip));
    },
  };
}
