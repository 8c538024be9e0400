// The last step: build the book in some format, and save its files.

import { box, button, fill, make, sentence } from "./dom.js";
import { inPageWords } from "./flags.js";
import { downloadLink, startBuild } from "./jobs.js";
import { problemCard } from "./problems.js";
import { output, store } from "./store.js";

export function downloadPanel() {
  const isBook = output() === "book";
  const formats = [
    [
      "pdf",
      isBook ? "Print-ready PDF" : "PDF to print",
      isBook
        ? "The inside pages and the cover, for a print service."
        : "The sheets, and then their keys.",
    ],
    ["pptx", "Slides to edit", "A slide for each page, for PowerPoint or LibreOffice."],
    [
      "assets",
      "Assets for a design tool",
      "Each grid as SVG and PNG, with a table for Canva or InDesign.",
    ],
    ["html", "A file to play", "One page that works in any browser, with no network."],
  ].map(([format, name, about]) => {
    const build = button("Build", () => startBuild(`build/${format}`), {
      className: format === "pdf" ? "primary" : "",
      "aria-label": `Build: ${name}`,
    });
    const result = box("stack");
    const text = box("grow", make("h3", {}, name), make("p", { className: "help" }, about));
    return { format, build, result, card: box("card stack", box("row", text, build), result) };
  });
  const where = "The files are also kept in the project's folder, under book.";
  let shown = "";
  return {
    element: box(
      "stack",
      ...formats.map(({ card }) => card),
      make("p", { className: "help" }, where),
    ),
    update() {
      const { job, revision, exists } = store.state;
      for (const { build } of formats) build.disabled = !exists || job?.state === "running";
      const now = JSON.stringify([job?.id, job?.state, revision]);
      if (now === shown) return;
      shown = now;
      for (const { format, result } of formats) {
        const own = job?.kind === format && job.revision === revision ? job : undefined;
        const { files = [], preflight = [], notes = [] } = own?.result ?? {};
        /** @type {(className: string) => (text: string) => HTMLElement} */
        const line = (className) => (text) => make("p", { className }, sentence(inPageWords(text)));
        fill(
          result,
          own?.problem && problemCard(own.problem),
          files.length > 0 && box("row", ...files.map(downloadLink)),
          ...preflight.map(line("fault")),
          ...notes.map(line("help")),
        );
      }
    },
  };
}
