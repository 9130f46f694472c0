// The theme, the language, the first click and the size of the cells.

import * as board from "./board.js";
import { $, complain } from "./dom.js";
import { preferences } from "./saved.js";
import { newGame, play, scene } from "./stage.js";
import { speak } from "./words.js";

const ZOOM = { least: 16, most: 72, step: 4 };

export async function apply() {
  const { theme, language } = preferences.get();
  document.documentElement.dataset.theme = theme;
  await speak(language);
  scene?.draw();
}

/** @param {number} cellSize */
function resize(cellSize) {
  preferences.patch({ cellSize: cellSize && Math.min(Math.max(cellSize, ZOOM.least), ZOOM.most) });
  board.fit();
  board.scrollTo(board.cellAt(board.cursorIndex()));
}

export function listen() {
  for (const name of /** @type {const} */ (["theme", "language", "firstClick"])) {
    const select = $(name, HTMLSelectElement);
    select.value = preferences.get()[name];
    select.onchange = () => {
      preferences.patch({ [name]: select.value });
      const state = play()?.game.state;
      if (name !== "firstClick") apply().catch(complain);
      else if (state?.status === "ready" && state.origin === "random") newGame();
    };
  }
  $("zoom-out").onclick = () => resize(board.cellSize() - ZOOM.step);
  $("zoom-in").onclick = () => resize(board.cellSize() + ZOOM.step);
  $("zoom-fit").onclick = () => resize(0);
}
