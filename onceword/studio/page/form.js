// The options of one step: the common ones in view, and the rest folded away by heading.

import { catalog } from "./api.js";
import { labelled } from "./controls.js";
import { box, make } from "./dom.js";
import { PICKERS } from "./pickers.js";
import { edit, output, store, valuesOf } from "./store.js";

/** @import { Control, Field, Values } from "./types.js" */

const NOT_INHERITED = ["title", "puzzles"];

/**
 * @param {Field[]} fields
 * @param {(field: Field) => Control} controlFor
 */
export function formOf(fields, controlFor) {
  const controls = new Map(fields.map((field) => [field, controlFor(field)]));
  /** @param {(field: Field) => unknown} holds */
  const those = (holds) => fields.filter(holds).map((field) => controls.get(field)?.element);
  const headings = new Set(fields.filter((field) => !field.inView).map((field) => field.heading));
  const folds = [...headings].map((heading) => {
    const inside = those((field) => !field.inView && field.heading === heading);
    return make("details", {}, make("summary", {}, `More: ${heading.toLowerCase()}`), ...inside);
  });
  return {
    element: box("form", ...those((field) => field.inView), ...folds),
    /** @type {(values: Values, above?: Values) => void} */
    show(values, above) {
      for (const [field, control] of controls) {
        const of = (/** @type {Values | undefined} */ table) =>
          [field.name, ...field.spellings].map((key) => table?.[key]).find((v) => v !== undefined);
        control.show(of(values), NOT_INHERITED.includes(field.name) ? undefined : of(above));
        control.element.classList.toggle("set", of(values) !== undefined && field.name !== "seed");
      }
    },
  };
}

/**
 * The project's options on a panel, for the section or the book that is chosen.
 * @param {string} panel
 */
export function projectForm(panel) {
  const section = store.scope;
  const fields = catalog.fields.filter(
    (field) =>
      field.panel === panel &&
      field.outputs.includes(output()) &&
      (section === null || field.inSections),
  );
  const form = formOf(fields, (field) => {
    const save = (/** @type {unknown} */ value) =>
      edit([{ section, options: { [field.name]: value } }]);
    return labelled(field, save, PICKERS[field.name]);
  });
  const update = () => form.show(valuesOf(section), section === null ? undefined : valuesOf(null));
  return { element: form.element, update };
}
