// What stands round the grid: the heading, the scores, the word list and the status line.

import { byId, hueOf, make, say, setAttributes, showText } from "./dom.js";
import { showExample } from "./example.js";
import { canUndo, isOver } from "./progress.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function showHeading({ puzzle, geometry, words, progress }) {
  const { play, language, message } = puzzle;
  const secrets = words.secret.length;
  const extras = [
    secrets && say(secrets > 1 ? "player_has_secrets" : "player_has_secret", { count: secrets }),
    message && say("player_has_message"),
  ];
  showText("extras", extras.filter(Boolean).join(" "));
  showExample(geometry);
  byId("how").hidden = !play.rules;
  byId("how").toggleAttribute("open", !progress.found.length);
  showText("heading", play.heading);
  showText("caption", [play.difficulty, play.caption].filter(Boolean).join(" · "));
  showText("rules", play.rules);
  showText("reference", play.reference);
  showText("count-name", say("player_words"));
  showText("bank-name", say("bank"));
  showText("keys", say("player_keys"));
  const names = { letters: "player_grid", side: "player_words", progress: "player_words_found" };
  for (const [id, key] of Object.entries(names)) byId(id).setAttribute("aria-label", say(key));
  for (const id of ["words", "passage", "banked"]) {
    setAttributes(byId(id), { lang: language, dir: play.rightToLeft ? "rtl" : "ltr" });
  }
}

/** @param {Game} game */
export function showScores(game) {
  const { needed } = game.words;
  showText("count", tally(game, needed));
  showText("accuracy", `${game.accuracy}%`);
  setAttributes(byId("progress"), { max: needed.length, value: game.countOf(needed) });
  showText("message-text", (isOver(game.progress) && game.puzzle.message) || "");
  byId("message").hidden = byId("message-text").hidden;
}

/** @param {Game} game */
export function showWords(game) {
  const { listed, secret } = game.words;
  const { unlisted, passage } = game.puzzle.play;
  const items = [...listed, ...secret].flatMap((word) => {
    const known = game.has(word) || game.progress.revealed;
    return known || !(word.secret || unlisted || passage) ? [item(game, word, known)] : [];
  });
  byId("words").replaceChildren(...items);
  byId("words").classList.toggle(
    "long",
    listed.some((word) => word.label.length > 18),
  );
  showPassage(game);
  showBank(game);
}

/** @param {Game} game */
function showPassage(game) {
  const { passage = [] } = game.puzzle.play;
  /** @param {[text: string, letters: string]} piece */
  const shown = ([text, letters]) => {
    const word = game.words.listed.find((each) => each.letters === letters);
    if (!word) return text;
    const state = game.hint?.word === word ? "hinted" : "";
    return make("strong", { class: game.has(word) ? "found" : state }, text);
  };
  byId("passage").replaceChildren(...passage.map((line) => make("p", {}, ...line.map(shown))));
  byId("passage").hidden = !passage.length;
}

/** @param {Game} game */
function showBank(game) {
  const words = (game.puzzle.play.bank ?? []).map((index) => game.words.all[index]);
  byId("banked").replaceChildren(
    ...words.map((word) => make("li", { class: game.has(word) ? "found" : "" }, word.text)),
  );
  byId("bank").hidden = !words.length;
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
  const button = make("button", { type: "button", value: word.index }, make("bdi", {}, label));
  if (word.label !== word.text) button.append(" ", make("strong", { dir: "auto" }, word.text));
  button.append(make("span", { class: "unseen" }, `, ${say(`player_is_${state}`)}`));
  const element = make("li", { class: word.secret ? `${state} secret` : state }, button);
  element.style.setProperty("--hue", hueOf(word));
  return element;
}

/** @param {Word | undefined} chosen The word that is shown alone. */
export function showChosen(chosen) {
  for (const button of byId("words").querySelectorAll("button")) {
    setAttributes(button, { "aria-pressed": `${button.value === `${chosen?.index}`}` });
  }
}

/**
 * The buttons, and the curtain over a paused game.
 * @param {Game} game
 */
export function showControls(game) {
  const { solved, revealed, paused } = game.progress;
  const unfound = game.words.all.filter((word) => word.key && !game.has(word));
  byId("app").classList.toggle("paused", paused);
  byId("board").inert = paused || revealed;
  byId("curtain").hidden = !paused;
  byId("undo").hidden = !canUndo(game.progress);
  byId("result").hidden = !solved;
  showText("pause", solved ? "" : say(paused ? "player_resume" : "player_pause"));
  byId("pause").toggleAttribute("disabled", revealed);
  byId("hint").hidden = solved || !unfound.length;
  byId("reveal").hidden = !unfound.length;
  for (const id of ["hint", "reveal"]) byId(id).toggleAttribute("disabled", revealed || paused);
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
