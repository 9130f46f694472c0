// The solver's calls that need no game.

import { analysis, question, request, typed } from "./convert.js";
import { ask, call } from "./engine.js";

/** @import { Analysis, Hint, Language, Options, Position, Tally } from "./types.js" */

/**
 * Each cell's exact chance of being a mine, and the cells that are certain. It throws if the position is `impossible` or
 * `too_complex`.
 * @param {Position} position
 * @returns {Analysis}
 */
export function analyze(position) {
  const [lines, mines, trustFlags] = question(position);
  return analysis(call((engine) => engine.analyze(lines, mines, trustFlags)));
}

/**
 * A safe cell with its proof, or else the best guess. A finished position has none. Each unit of `effort` spends a second
 * or more on a guess, which then has `candidates` with their chances of winning.
 * @param {Position & { effort?: number | undefined }} position
 * @param {Language} [language]
 * @returns {Hint | null}
 */
export function hint(position, language = "en") {
  const asked = question(position);
  const effort = typed("effort", position.effort ?? 0, "number");
  typed("language", language, "string");
  return ask((engine) => engine.hint(...asked, effort, language));
}

/**
 * The templates of hints' `sentences` by their keys, for a page that draws their cells in its own way.
 * @param {Language} [language]
 * @returns {Record<string, string>}
 */
export function hintSentences(language = "en") {
  typed("language", language, "string");
  return Object.fromEntries(ask((engine) => engine.hint_sentences(language)));
}

/**
 * How often the solver wins. The games' seeds count up from `seed`, or from 0.
 * @param {number} games
 * @param {Omit<Options, "layout" | "start">} [options]
 * @returns {Tally}
 */
export function selfPlay(games, options = {}) {
  const asked = request(options);
  typed("games", games, "number");
  return ask((engine) => engine.self_play(asked, games));
}
