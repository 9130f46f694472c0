// The scene of a position that was brought in to be analysed.

import { call } from "./api.js";
import { complain } from "./dom.js";
import { explain, unsolved } from "./hint.js";
import * as panel from "./panel.js";
import { t } from "./words.js";

/** @import { Analysis, Hint, Position } from "./api.js" */
/** @import { Note } from "./legend.js" */

export class Study {
  #leaving = new AbortController();
  signal = this.#leaving.signal;
  #position;
  #showOdds = true;
  /** @type {import("./board.js").Odds | undefined} */
  #odds;
  /** @type {(() => Note) | undefined} */
  #makeNote;

  /** @param {Position} position */
  constructor({ width, height, mines, rows }) {
    this.#position = { width, height, mines, rows };
    this.mines = mines;
  }

  enter() {
    this.draw();
    this.#analyse()
      .then(() => this.draw())
      .catch(complain);
  }

  leave() {
    this.#leaving.abort();
  }

  async #analyse() {
    const { width } = this.#position;
    try {
      /** @type {Analysis & {hint: Hint | null}} */
      const { probability, hint } = await call("analyses", this.#position, this.signal);
      this.#odds = probability.flat();
      this.#makeNote = () =>
        hint ? explain(hint, width) : { title: t("nothing_left"), tone: "safe", lines: [], marks: new Map() };
    } catch (error) {
      this.#makeNote = () => unsolved(error, width);
    }
  }

  toggleOdds() {
    this.#showOdds = !this.#showOdds;
    this.draw();
  }

  draw() {
    if (this.signal.aborted) return;
    const { width, mines, rows } = this.#position;
    const picture = { width, tiles: rows.join("").split(""), odds: this.#showOdds ? this.#odds : undefined };
    const [note, odds, badges] = [this.#makeNote?.(), this.#showOdds, [t("analysis")]];
    panel.show({ scene: "study", picture, mines, elapsedMs: 0, note, odds, badges, usable: ["odds"] });
  }
}
