// Styles, shapes and pictures, chosen from thumbnails; and the publisher's own pages.

import { catalog, nameOf, upload } from "./api.js";
import { box, button, fileButton, fill, make, openDialog, sentence, toast } from "./dom.js";
import { output } from "./store.js";

/** @import { Builtin, Control, Field, Save } from "./types.js" */

const MOST_SHOWN = 96;

/** @type {Record<string, (field: Field, save: Save) => Control>} */
export const PICKERS = { style: styles, shape: fromADialog, picture: fromADialog, pages };

/**
 * @param {string} kind
 * @param {Builtin} builtin
 * @param {() => unknown} choose
 */
function thumbnail(kind, { name, about }, choose) {
  const image = make("img", { src: `/api/thumbnails/${kind}/${name}`, alt: "", loading: "lazy" });
  const text = make("span", {}, sentence(name.replaceAll("-", " ")));
  const title = kind === "style" ? about : undefined;
  return make("button", { type: "button", value: name, title, onclick: choose }, image, text);
}

/**
 * @param {string} text
 * @param {Save} save
 */
function ownFile(text, save) {
  return fileButton(text, async ([file]) => {
    const { path, problem } = await upload(file);
    return problem ? toast(sentence(problem.message)) : save(path);
  });
}

/** @type {(field: Field, save: Save) => Control} */
function styles(_, save) {
  const buttons = catalog.styles.map((each) => thumbnail("style", each, () => save(each.name)));
  const own = make("span", { className: "quiet" });
  const choices = box("thumbnails styles", ...buttons);
  return {
    element: box("stack", choices, box("row small", ownFile("Your own style…", save), own)),
    show(value, inherited) {
      const name = `${value ?? inherited ?? (output() === "book" ? "classic" : "plain")}`;
      for (const each of buttons) each.ariaPressed = `${each.value === name.toLowerCase()}`;
      fill(own, name.includes(".") && name);
    },
  };
}

/** @type {(field: Field, save: Save) => Control} */
function fromADialog(field, save) {
  const builtins = field.name === "shape" ? catalog.shapes : catalog.pictures;
  const current = make("button", { type: "button", className: "chosen", onclick: open });
  function open() {
    /** @type {Save} */
    const choose = (value) => {
      dialog.close();
      return save(value);
    };
    const choices = box("thumbnails");
    const more = make("p", { className: "quiet" });
    const search = make("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
    function list() {
      const wanted = search.value.toLowerCase().split(" ");
      const found = builtins.filter((b) => wanted.every((w) => `${b.name} ${b.about}`.includes(w)));
      const some = found.slice(0, MOST_SHOWN);
      fill(choices, ...some.map((each) => thumbnail(field.name, each, () => choose(each.name))));
      const rest = found.length - some.length;
      fill(more, rest ? `Search to find ${rest} more.` : !found.length && "Nothing matches.");
    }
    search.oninput = list;
    const usual = button(field.name === "shape" ? "No shape" : "Automatic", () => choose(null));
    const none = field.name === "picture" && button("No picture", () => choose("none"));
    const tools = box("row", search, usual, none, ownFile("Your own image…", choose));
    const dialog = openDialog(`Choose a ${field.name}`, tools, choices, more);
    list();
    search.focus();
  }
  return {
    element: box("row", current),
    show(value, inherited) {
      const name = `${value ?? inherited ?? ""}`;
      const src = `/api/thumbnails/${field.name}/${name}`;
      const image = builtins.some((each) => each.name === name) && make("img", { src, alt: "" });
      fill(current, image, name ? `${sentence(nameOf(name))}: change…` : `Choose a ${field.name}…`);
    },
  };
}

/** @type {(field: Field, save: Save) => Control} */
function pages(_, save) {
  /** @type {Record<string, string>[]} */
  let all = [];
  const element = box("stack");
  /** @param {Record<string, string>[]} changed */
  const keep = (changed) => {
    all = changed;
    return save(changed.length ? changed : null);
  };
  /** @type {(page: Record<string, string>, index: number) => HTMLElement} */
  function card(page, index) {
    /** @param {string} key */
    const bound = (key) => ({
      value: page[key] ?? "",
      "aria-label": `Page ${index + 1}: ${key}`,
      placeholder: sentence(key),
      onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        keep(all.map((each, at) => (at === index ? { ...each, [key]: target.value } : each))),
    });
    const place = make("select", { ...bound("place"), placeholder: null });
    fill(place, new Option("At the front", "front"), new Option("At the back", "back"));
    place.value = page.place ?? "front";
    const remove = button("Remove", () => keep(all.filter((_, at) => at !== index)).then(draw));
    const body = page.file ? make("p", {}, page.file) : make("textarea", bound("text"));
    return box("card stack", make("input", bound("title")), body, box("row", place, remove));
  }
  function draw() {
    /** @param {Record<string, string>} page */
    const add = (page) => keep([...all, page]).then(draw);
    const text = button("Add a page of text", () => add({ title: "Welcome", text: "" }));
    const file = ownFile("Add a PDF or image…", async (path) => void add({ file: `${path}` }));
    fill(element, ...all.map(card), box("row", text, file));
  }
  draw();
  return {
    element,
    show(value) {
      const now = Array.isArray(value) ? value : [];
      const texts = (/** @type {object[]} */ list) => list.map((p) => Object.entries(p).sort());
      if (JSON.stringify(texts(now)) === JSON.stringify(texts(all))) return;
      all = now;
      draw();
    },
  };
}
