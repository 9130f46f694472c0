// The board: an ARIA grid that shows what it is given, and touches only the cells that differ. It knows no rules, no
// words, and nothing of the page around it.

import { attribute, element, write } from "../dom.js";

/** @typedef {{row: number, col: number}} Cell */
/** @typedef {{kind: "safe" | "guess" | "mine" | "clue", tag?: string}} Mark */
/** @typedef {Map<number, Mark>} Marks */
/** @typedef {(number | null)[]} Odds */
/** @typedef {Cell & {action: string}} Waiting A reveal or a chord that has not been answered. */
/** @typedef {{width: number, tiles: string[], marks?: Marks, odds?: Odds, waiting?: Waiting[]}} Picture */
/** @typedef {(cell: Cell, tile: string, chance?: number, mark?: Mark) => string} Label */

/** Cell sizes in pixels. A board that would need less than `tightest` to fit scrolls, if it can along one axis only. */
const SIDES = { tightest: 20, roomy: 26, scrolling: 30, widest: 52 };
/** The chances at which the colour of a cell's odds changes. */
const HEAT_BANDS = [0.1, 0.25, 0.4, 0.6, 1];
/** Above this many cells, the browser is told to skip what is out of sight. */
const LARGE = 2500;

/** @param {string} tile */
export const isOpen = (tile) => tile >= "0" && tile <= "8";

/**
 * Chances of one shade look and sound alike. Each move changes the odds of every far cell, but seldom by that much.
 * @param {number | null | undefined} chance
 */
const shadeOf = (chance) => (chance && chance < 1 ? Math.floor(2000 * chance) + 0.5 : chance);

export class Board {
  /** What is on the board now. @type {Picture} */
  picture = { width: 0, tiles: [] };
  /** The index of the cell that the keyboard is on. */
  cursor = 0;
  /** The side of a cell, in pixels. */
  side = 0;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {WeakMap<EventTarget, number>} */
  #indexes = new WeakMap();
  /** The cells under a button or a finger. @type {number[]} */
  #held = [];
  /** The cells that are drawn pressed. @type {Set<number>} */
  #pressed = new Set();
  #label;

  /**
   * @param {HTMLElement} grid An empty element with the role `grid`, whose parent scrolls.
   * @param {Label} label Names a cell for a screen reader.
   */
  constructor(grid, label) {
    this.grid = grid;
    this.field = /** @type {HTMLElement} */ (grid.parentElement);
    this.#label = label;
  }

  get width() {
    return this.picture.width;
  }

  get height() {
    return this.picture.tiles.length / this.width;
  }

  /** Whatever has the keyboard's focus, on the board or off it. */
  get focused() {
    return /** @type {HTMLElement | null} */ (/** @type {Document} */ (this.grid.getRootNode()).activeElement);
  }

  /** @param {number} index */
  cellAt(index) {
    return { row: Math.floor(index / this.width), col: index % this.width };
  }

  /** @param {EventTarget | null} target */
  indexOf(target) {
    return target ? this.#indexes.get(target) : undefined;
  }

  /**
   * Shows a picture, and tells whether its shape differs from the last one's.
   * @param {Picture} next
   */
  draw(next) {
    const { tiles, marks, odds } = next;
    const reshaped = next.width !== this.width || tiles.length !== this.#cells.length;
    const before = reshaped ? { width: 0, tiles: [] } : this.picture;
    this.picture = next;
    if (reshaped) this.#build();
    for (let index = 0; index < tiles.length; index++) {
      const isSame = tiles[index] === before.tiles[index] && shadeOf(odds?.[index]) === shadeOf(before.odds?.[index]);
      if (!isSame) this.#paint(index);
    }
    this.#showPressed();
    if (marks !== before.marks) {
      for (const index of [...(before.marks?.keys() ?? []), ...(marks?.keys() ?? [])]) this.#paint(index);
    }
    return reshaped;
  }

  /** Names every cell afresh, as after a change of language. */
  relabel() {
    for (const index of this.#cells.keys()) this.#paint(index);
  }

  #build() {
    const { width, height, grid } = this;
    const hadFocus = grid.contains(this.focused);
    const blankRow = element("div", { role: "row" });
    for (let col = 0; col < width; col++) blankRow.append(element("div", { role: "gridcell" }));
    const rows = Array.from({ length: height }, () => /** @type {Element} */ (blankRow.cloneNode(true)));
    this.#cells = rows.flatMap((row) => /** @type {HTMLElement[]} */ ([...row.children]));
    for (const [index, cell] of this.#cells.entries()) this.#indexes.set(cell, index);
    grid.replaceChildren(...rows);
    grid.style.setProperty("--columns", String(width));
    grid.classList.toggle("large", width * height > LARGE);
    [this.#held, this.#pressed] = [[], new Set()];
    this.cursor = Math.floor(height / 2) * width + Math.floor(width / 2);
    this.#cells[this.cursor].tabIndex = 0;
    if (hadFocus) this.focus();
  }

  /** @param {number} index */
  #paint(index) {
    const { tiles, marks, odds } = this.picture;
    const [cell, tile, mark] = [this.#cells[index], tiles[index], marks?.get(index)];
    const chance = isOpen(tile) ? undefined : (odds?.[index] ?? undefined);
    let [text, heat] = [isOpen(tile) && tile !== "0" ? tile : "", ""];
    if (chance !== undefined) {
      const certain = chance === 0 || chance === 1;
      text = tile === "." ? String(certain ? 100 * chance : Math.min(Math.max(Math.round(100 * chance), 1), 99)) : "";
      heat = certain ? ["safe", "mine"][chance] : String(HEAT_BANDS.findIndex((top) => chance < top));
    }
    cell.setAttribute("aria-label", this.#label(this.cellAt(index), tile, chance, mark));
    attribute(cell, "data-tile", tile);
    attribute(cell, "data-heat", heat || undefined);
    attribute(cell, "data-mark", mark?.kind);
    attribute(cell, "data-tag", mark?.tag);
    write(cell, text);
  }

  /**
   * Sizes the cells for that room, unless a side is given.
   * @param {Element} room
   * @param {number} [side]
   */
  fit(room, side) {
    if (this.#cells.length === 0) return;
    const [across, down] = [room.clientWidth / this.width, room.clientHeight / this.height];
    const whole = Math.min(across, down, SIDES.widest);
    const oneWay = across >= SIDES.tightest ? across : down >= SIDES.roomy ? down : Infinity;
    this.side = side || Math.floor(whole >= SIDES.tightest ? whole : Math.min(oneWay, SIDES.scrolling));
    this.grid.style.setProperty("--side", `${this.side}px`);
  }

  /**
   * Shows a cell as held down, with the cells around it for a chord. With no cell, it lets go.
   * @param {number} [index]
   * @param {boolean} [chord]
   */
  press(index, chord) {
    this.#held = index === undefined ? [] : this.#under(this.cellAt(index), chord);
    this.#showPressed();
  }

  /**
   * A cell stays pressed until its move is answered. So letting go changes nothing on the page, and the browser does
   * not put off the reply to draw a frame first.
   */
  #showPressed() {
    const waiting = this.picture.waiting?.flatMap((move) => this.#under(move, move.action === "chord")) ?? [];
    const next = new Set([...this.#held, ...waiting]);
    for (const index of [...this.#pressed, ...next]) this.#cells[index].classList.toggle("pressed", next.has(index));
    this.#pressed = next;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} [chord]
   */
  #under(cell, chord) {
    return chord ? this.around(cell) : [this.#nearest(cell)];
  }

  /**
   * The indexes of a cell and its neighbours.
   * @param {Cell} cell
   */
  around({ row, col }) {
    const steps = [-1, 0, 1];
    const near = steps.flatMap((down) => steps.map((right) => this.#nearest({ row: row + down, col: col + right })));
    return [...new Set(near)];
  }

  /** @param {Cell} cell */
  #nearest({ row, col }) {
    return Math.min(Math.max(row, 0), this.height - 1) * this.width + Math.min(Math.max(col, 0), this.width - 1);
  }

  /**
   * Puts the keyboard's place on that cell, or the nearest one on the board.
   * @param {Cell} cell
   */
  setCursor(cell) {
    const old = this.#cells[this.cursor];
    this.cursor = this.#nearest(cell);
    const next = this.#cells[this.cursor];
    if (next === old) return;
    next.tabIndex = 0;
    if (this.focused === old) this.focus();
    old.removeAttribute("tabindex");
  }

  focus() {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
  }

  /**
   * Scrolls a cell into sight.
   * @param {Cell} [cell] By default, the one that the keyboard is on.
   * @param {ScrollLogicalPosition} [where]
   */
  scrollTo(cell = this.cellAt(this.cursor), where = "nearest") {
    this.#cells[this.#nearest(cell)]?.scrollIntoView({ block: where, inline: where });
  }
}
