// The board, and the counters, the buttons and the card beside it.

import { Board } from "../board/board.js";
import { $, attribute, element, write } from "../dom.js";
import { announce } from "../messages.js";
import { cellLabel } from "../text/cells.js";
import { clockTime, t } from "../text/words.js";
import { Viewport } from "./viewport.js";

/** @import { Note } from "../text/legend.js" */

/**
 * Everything on show. Each scene makes one from its own state.
 * @typedef {object} Frame
 * @property {"play" | "paused" | "watch" | "end" | "review" | "analysis"} scene
 * @property {import("../board/board.js").Picture} picture
 * @property {number} mines
 * @property {number} elapsedMs
 * @property {string} [status]
 * @property {{title: string, text?: string, button: string}} [cover] What hides the board of a paused scene.
 * @property {Note} [note]
 * @property {string[]} [badges]
 * @property {boolean} [praise] Whether the badges are good news.
 * @property {boolean} [odds] Whether the odds are switched on.
 * @property {boolean} [watching] Whether it is somebody else's game, which a new one would leave.
 * @property {string} [offer] The label of a button that leads to the next game.
 * @property {string[]} usable The ids of the buttons that can be used.
 */

const BUTTONS = ["pause", "resume", "resign", "hint", "odds", "review", "retry", "challenge"];

export const board = new Board($("board"), cellLabel);

export const viewport = new Viewport(board);

/** @type {Note | undefined} */
let shownNote;

/**
 * Writes only what differs: even the same value again makes the browser draw a frame, which a reply then waits behind.
 * @param {Frame} frame
 */
export function show({
  scene,
  picture,
  mines,
  elapsedMs,
  status,
  cover,
  note,
  badges = [],
  praise = false,
  odds = false,
  watching = false,
  offer,
  usable,
}) {
  attribute(document.body, "data-scene", scene);
  attribute(document.body, "data-status", status);
  attribute(board.grid, "aria-readonly", String(scene !== "play" && scene !== "analysis"));
  $("field").toggleAttribute("inert", scene === "paused");
  write($("cover-title"), cover?.title ?? "");
  write($("cover-text"), cover?.text ?? "");
  write($("cover-button"), cover?.button ?? "");
  const tiles = scene === "paused" ? picture.tiles.map(() => ".") : withMistakes(picture, status);
  const reshaped = board.draw({ ...picture, tiles, marks: note?.marks });
  let flags = 0;
  for (const tile of picture.tiles) if (tile === "F" || tile === "M" || tile === "W") flags++;
  write($("mines-left"), String(status === "won" ? 0 : mines - flags));
  showClock(elapsedMs);
  for (const id of BUTTONS) attribute($(id), "disabled", usable.includes(id) ? undefined : "");
  const restart = t(watching ? "own_game" : "new_game");
  write($("restart-text"), restart);
  attribute($("restart"), "aria-label", restart);
  $("restart").classList.toggle("primary", !watching);
  document.body.classList.toggle("watching", watching);
  if (offer && $("next-offer").hidden) announce(t("next_started"));
  $("next-offer").toggleAttribute("hidden", !offer);
  write($("next"), offer ?? "");
  attribute($("odds"), "aria-pressed", String(odds));
  if ($("badges").textContent !== badges.join("")) {
    $("badges").replaceChildren(...badges.map((badge) => element("li", {}, badge)));
  }
  $("badges").classList.toggle("praise", praise);
  if (reshaped) viewport.reset();
  if (note !== shownNote) showNote(note);
}

/**
 * The tiles, with a flag shown as wrong where the odds prove its cell safe. Before the first click they prove nothing.
 * @param {Frame["picture"]} picture
 * @param {Frame["status"]} status
 */
function withMistakes({ tiles, odds }, status) {
  return odds && status !== "ready"
    ? tiles.map((tile, index) => (tile === "F" && odds[index] === 0 ? "W" : tile))
    : tiles;
}

/** @param {number} ms */
export const showClock = (ms) => write($("clock"), clockTime(ms));

/** @param {Note | undefined} note */
function showNote(note) {
  shownNote = note;
  $("card").hidden = !note;
  if (!note) return;
  $("card").dataset.tone = note.tone;
  $("note-title").textContent = note.title;
  $("note").replaceChildren(...note.lines.map((line) => element("p", {}, ...line)));
  const title = note.title.replace(/(?<!!)$/, ".");
  const spoken = [title, ...[...$("note").children].map((line) => line.textContent)].join(" ");
  if ($("spoken").textContent !== spoken) announce(spoken);
  $("card").scrollTop = $("note").scrollTop = 0;
  viewport.fit();
  if (note.about) board.scrollTo(note.about);
}
