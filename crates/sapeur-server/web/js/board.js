// The board: an ARIA grid that shows what it is given, and touches only the cells that differ. It knows no rules.

import { $, attribute, element } from "./dom.js";
import { preferences } from "./saved.js";
import { language, percent, place, t } from "./words.js";

/** @import { Cell, CellMove } from "./api.js" */
/** @typedef {{kind: "safe" | "guess" | "mine" | "clue", tag?: string}} Mark */
/** @typedef {Map<number, Mark>} Marks */
/** @typedef {(number | null)[]} Odds */
/** @typedef {{width: number, tiles: string[], marks?: Marks, odds?: Odds, waiting?: CellMove[]}} Picture */

/** @type {Record<string, import("./words.js").Key>} */
const TILE_NAMES = {
  ".": "tile_closed",
  0: "tile_empty",
  F: "tile_flag",
  "*": "tile_mine",
  M: "tile_flagged_mine",
  X: "tile_exploded",
  W: "tile_wrong_flag",
};

/** Cell sizes in pixels. A board that would need less than `tightest` to fit scrolls, if it can along one axis only. */
const SIDES = { tightest: 20, roomy: 26, scrolling: 30, widest: 52 };
/** The chances at which the colour of a cell's odds changes. */
const HEAT_BANDS = [0.1, 0.25, 0.4, 0.6, 1];
/** Above this many cells, the browser is told to skip what is out of sight. */
const LARGE = 2500;

export const grid = $("board");
/** @type {HTMLElement[]} */
let cells = [];
/** @type {Picture} */
let shown = { width: 0, tiles: [] };
let shownLanguage = "";
/** The cells under a button or a finger. @type {number[]} */
let held = [];
/** The cells that are drawn pressed. @type {Set<number>} */
let pressed = new Set();
let cursor = 0;
/** @type {WeakMap<EventTarget, number>} */
const indexes = new WeakMap();

/** @param {number} index */
export const cellAt = (index) => ({ row: Math.floor(index / shown.width), col: index % shown.width });

/** @param {number} index */
export const tileAt = (index) => shown.tiles[index];

/** @param {EventTarget | null} target */
export const indexOf = (target) => (target ? indexes.get(target) : undefined);

/** @param {string} tile */
export const isOpen = (tile) => tile >= "0" && tile <= "8";

/** @param {string} tile */
export const tileName = (tile) => (tile in TILE_NAMES ? t(TILE_NAMES[tile]) : tile);

const height = () => cells.length / shown.width;

/** What is on the board now. */
export const picture = () => shown;

/** @param {Picture} next */
export function draw(next) {
  const resized = next.width !== shown.width || next.tiles.length !== cells.length;
  const before = resized || language !== shownLanguage ? { ...shown, tiles: [] } : shown;
  [shown, shownLanguage] = [next, language];
  if (resized) build();
  const { tiles, marks, odds } = next;
  for (let index = 0; index < tiles.length; index++) {
    if (tiles[index] !== before.tiles[index] || odds?.[index] !== before.odds?.[index]) paint(index);
  }
  showPressed();
  if (marks === before.marks || resized) return;
  for (const index of [...(before.marks?.keys() ?? []), ...(marks?.keys() ?? [])]) paint(index);
}

function build() {
  const { width, tiles } = shown;
  const blankRow = element("div", { role: "row" });
  for (let col = 0; col < width; col++) blankRow.append(element("div", { role: "gridcell" }));
  const rows = Array.from({ length: tiles.length / width }, () => /** @type {Element} */ (blankRow.cloneNode(true)));
  cells = rows.flatMap((row) => /** @type {HTMLElement[]} */ ([...row.children]));
  for (const [index, cell] of cells.entries()) indexes.set(cell, index);
  grid.replaceChildren(...rows);
  grid.style.setProperty("--columns", String(width));
  grid.classList.toggle("large", tiles.length > LARGE);
  [held, pressed] = [[], new Set()];
  cursor = Math.floor(height() / 2) * width + Math.floor(width / 2);
  cells[cursor].tabIndex = 0;
  fit();
}

/** @param {number} index */
function paint(index) {
  const [cell, tile, mark] = [cells[index], shown.tiles[index], shown.marks?.get(index)];
  const chance = isOpen(tile) ? undefined : (shown.odds?.[index] ?? undefined);
  let label = `${tileName(tile)}, ${place(cellAt(index))}`;
  let [text, heat] = [isOpen(tile) && tile !== "0" ? tile : "", ""];
  if (chance !== undefined) {
    label += `, ${t("chance", { p: percent(chance) })}`;
    const certain = chance === 0 || chance === 1;
    text = tile === "." ? String(certain ? 100 * chance : Math.min(Math.max(Math.round(100 * chance), 1), 99)) : "";
    heat = certain ? ["safe", "mine"][chance] : String(HEAT_BANDS.findIndex((top) => chance < top));
  }
  if (mark) label += `, ${t(`mark_${mark.kind}`)} ${mark.tag ?? ""}`.trimEnd();
  cell.setAttribute("aria-label", label);
  cell.setAttribute("data-tile", tile);
  attribute(cell, "data-heat", heat || undefined);
  attribute(cell, "data-mark", mark?.kind);
  attribute(cell, "data-tag", mark?.tag);
  if (text || cell.firstChild) cell.textContent = text;
}

/** Sizes the cells for the window, unless the player has chosen a size. */
export function fit() {
  if (cells.length === 0) return;
  const room = $("room");
  const [across, down] = [room.clientWidth / shown.width, room.clientHeight / height()];
  const whole = Math.min(across, down, SIDES.widest);
  const oneWay = across >= SIDES.tightest ? across : down >= SIDES.roomy ? down : Infinity;
  const fitting = whole >= SIDES.tightest ? whole : Math.min(oneWay, SIDES.scrolling);
  grid.style.setProperty("--side", `${preferences.get().cellSize || Math.floor(fitting)}px`);
}

export const cellSize = () => Number.parseInt(grid.style.getPropertyValue("--side"), 10);

/**
 * Shows a cell as held down, with the cells around it for a chord. With no cell, it lets go.
 * @param {number} [index]
 * @param {boolean} [chord]
 */
export function press(index, chord) {
  held = index === undefined ? [] : under(cellAt(index), chord);
  showPressed();
}

/**
 * A cell stays pressed until its move is answered. So letting go changes nothing on the page, and the browser does
 * not put off the reply to draw a frame first.
 */
function showPressed() {
  const waiting = shown.waiting?.flatMap((move) => under(move, move.action === "chord")) ?? [];
  const next = new Set([...held, ...waiting]);
  for (const index of [...pressed, ...next]) cells[index].classList.toggle("pressed", next.has(index));
  pressed = next;
}

/**
 * @param {Cell} cell
 * @param {boolean} [chord]
 */
function under({ row, col }, chord) {
  const steps = chord ? [-1, 0, 1] : [0];
  return steps.flatMap((down) => steps.map((right) => nearest({ row: row + down, col: col + right })));
}

/** @param {Cell} cell */
const nearest = ({ row, col }) =>
  Math.min(Math.max(row, 0), height() - 1) * shown.width + Math.min(Math.max(col, 0), shown.width - 1);

/** The cell that the keyboard is on. */
export const cursorIndex = () => cursor;

/**
 * Puts the keyboard's place on that cell, or the nearest one on the board.
 * @param {Cell} cell
 */
export function setCursor(cell) {
  const [old, next] = [cells[cursor], cells[nearest(cell)]];
  const focused = document.activeElement === old;
  cursor = nearest(cell);
  if (next === old) return;
  next.tabIndex = 0;
  if (focused) next.focus({ preventScroll: true });
  old.removeAttribute("tabindex");
}

export const focus = () => cells[cursor].focus({ preventScroll: true });

/**
 * Scrolls a cell into sight.
 * @param {Cell} cell
 * @param {ScrollLogicalPosition} [where]
 */
export function scrollTo(cell, where = "nearest") {
  cells[nearest(cell)].scrollIntoView({ block: where, inline: where });
}

new ResizeObserver(fit).observe($("room"));
