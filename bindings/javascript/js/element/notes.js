// What the element says about a game.

import { explain } from "../../../../crates/sapeur-server/web/js/text/hint.js";
import { exactTime, t } from "../../../../crates/sapeur-server/web/js/text/words.js";
import { loadSentences } from "./sentences.js";

/** @import { Note } from "../../../../crates/sapeur-server/web/js/text/legend.js" */
/** @import { GameState, Hint } from "../index.js" */

/** @type {(title: string, tone: string, text?: string) => Note} */
const note = (title, tone, text) => ({ title, tone, lines: text ? [[text]] : [], marks: new Map() });

/**
 * @param {GameState} state
 * @param {Hint | Error | undefined} news The hint that stands, or why something failed.
 */
export function noteOn({ status, paused, elapsed_ms, width, rows }, news) {
  if (status === "won") return note(t("won"), "safe", exactTime(elapsed_ms));
  if (status === "lost") return note(t("lost"), "mine");
  if (paused) return note(t("paused"), "clue");
  if (!news || news instanceof Error) return news && failure(news);
  loadSentences();
  return explain(news, width, rows[news.row][news.col] === "F");
}

/** @param {Error & {code?: string}} error */
export const failure = ({ code, message }) =>
  code === "too_complex" ? note(t("grade_too_complex"), "guess") : note(message, "mine");
