// The keyboard: moving and playing on the board, and each button's `aria-keyshortcuts`.

import * as board from "./board.js";
import { $ } from "./dom.js";

/** Rows down and columns right. @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-8, 0],
  PageDown: [8, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Record<string, string>} */
const ALIASES = { F2: "N", "=": "+", Comma: ",", Period: "." };

/** These buttons' keys work although the buttons are out of sight. @type {Record<string, string>} */
const ZOOM_BUTTONS = { "-": "zoom-out", "+": "zoom-in", 0: "zoom-fit" };

/**
 * A letter of another alphabet counts as the Latin key in its place, so the shortcuts work on a Russian layout.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const latin = /^\P{ASCII}$/u.test(key) ? code.replace("Key", "") : key;
  return ALIASES[latin] ?? (latin.length === 1 ? latin.toUpperCase() : latin);
}

/** @param {import("./pointer.js").Act} act */
export function listen(act) {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || event.altKey) return;
    const key = keyOf(event);
    const onBoard = event.target === document.body || board.indexOf(event.target) !== undefined;
    const command = event.ctrlKey || event.metaKey;
    const index = board.cursorIndex();
    if (key in STEPS && (onBoard || event.target instanceof HTMLButtonElement)) {
      const [down, right] = STEPS[key];
      const { row, col } = board.cellAt(index);
      const toCorner = command && !Number.isFinite(right);
      // The first key only shows where the keyboard is.
      if (board.grid.contains(document.activeElement)) {
        board.setCursor({ row: row + (toCorner ? right : down), col: col + right });
      }
      showCursor();
    } else if (command) {
      return;
    } else if (key === "F" || (onBoard && (key === " " || key === "Enter"))) {
      showCursor();
      if (!event.repeat) act(key === "F" ? "flag" : "dig", index);
    } else if (key in ZOOM_BUTTONS) {
      $(ZOOM_BUTTONS[key]).click();
    } else {
      const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
        (control) => control.getAttribute("aria-keyshortcuts") === key && control.checkVisibility(),
      );
      if (!(button instanceof HTMLElement)) return;
      if (!event.repeat || "repeats" in button.dataset) button.click();
    }
    event.preventDefault();
  });
}

function showCursor() {
  board.focus();
  board.scrollTo(board.cellAt(board.cursorIndex()));
}
