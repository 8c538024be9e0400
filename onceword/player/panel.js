// What stands round the grid: the heading, the scores, the word list and the status line.

import { byId, hueOf, make, say, setAttributes, showText } from "./dom.js";

/** @import { Game } from "./game.js" */

/** @param {PuzzleRecord} puzzle */
export function showHeading({ play, language }) {
  showText("heading", play.heading);
  showText("caption", [play.difficulty, play.caption].filter(Boolean).join(" · "));
  showText("rules", play.rules);
  setAttributes(byId("words"), { lang: language, dir: play.rightToLeft ? "rtl" : "ltr" });
}

/** @param {Game} game */
export function showScores(game) {
  const { needed } = game.words;
  showText("count", tally(game, needed));
  showText("accuracy", `${game.accuracy}%`);
  setAttributes(byId("progress"), { max: needed.length, value: game.countOf(needed) });
  showText("message-text", (game.over && game.puzzle.message) || "");
  byId("message").hidden = byId("message-text").hidden;
}

/** @param {Game} game */
export function showWords(game) {
  const { listed, secret } = game.words;
  const items = [...listed, ...secret].flatMap((word) => {
    const known = game.has(word) || game.progress.revealed;
    return known || !(word.secret || game.puzzle.play.unlisted) ? [item(game, word, known)] : [];
  });
  byId("words").replaceChildren(...items);
  byId("words").classList.toggle(
    "long",
    listed.some((word) => word.label.length > 18),
  );
}

/**
 * @param {Game} game
 * @param {Word} word
 * @param {boolean} known
 */
function item(game, word, known) {
  const hinted = game.hint?.word === word ? "hinted" : "";
  if (!known) return make("li", { class: hinted }, make("bdi", {}, word.label));
  const state = game.has(word) ? "found" : "revealed";
  const label = word.secret ? say("secret", { word: word.text }) : word.label;
  const element = make(
    "li",
    { class: word.secret ? `${state} secret` : state },
    make("bdi", {}, label),
  );
  if (word.label !== word.text) element.append(" ", make("strong", { dir: "auto" }, word.text));
  element.append(make("span", { class: "unseen" }, `, ${say(`player_is_${state}`)}`));
  element.style.setProperty("--hue", hueOf(word));
  return element;
}

/**
 * @param {string} text
 * @param {string} tone
 */
export function announce(text, tone = "") {
  byId("status").textContent = text;
  byId("status").className = tone;
}

/**
 * @param {Game} game
 * @param {Word[]} words
 */
export function tally(game, words) {
  return `${game.countOf(words)}/${words.length}`;
}

/**
 * Minutes and seconds, with hours if there are any.
 * @param {number} milliseconds
 */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = [...(hours ? [hours] : []), minutes, seconds % 60];
  return parts.map((part, place) => `${part}`.padStart(place ? 2 : 1, "0")).join(":");
}
