// The screen at the end of a game.

import { byId, dialogById, make, say, showText } from "./dom.js";
import { clockText, tally } from "./panel.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function showVictory(game) {
  const { geometry, progress, puzzle, words } = game;
  const figures = {
    player_time: clockText(progress.milliseconds),
    player_accuracy: `${game.accuracy}%`,
    player_words_found: tally(game, words.needed),
    player_size: `${geometry.rows}×${geometry.cols}`,
    hints: progress.hints,
    player_peeked: progress.peeked && say("player_yes"),
    player_bonus: words.secret.length && tally(game, words.secret),
    player_message: puzzle.message,
  };
  const boxes = Object.entries(figures)
    .filter(([, value]) => value)
    .map(([key, value]) =>
      make(
        "div",
        { class: key },
        make("dt", {}, say(key)),
        make("dd", { dir: "auto" }, `${value}`),
      ),
    );
  byId("figures").replaceChildren(...boxes);
  showText("victory-heading", puzzle.play.heading);
  dialogById("victory").showModal();
  dialogById("victory").scrollTop = 0;
}
