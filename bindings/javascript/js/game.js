// A game is how it began and what has been done to it. The engine keeps only the latest games, and one that it has
// dropped is played to it again. So there is nothing to free, and nothing is lost with the engine.

import { analysis, randomKey, request, typed } from "./convert.js";
import { call, generation } from "./engine.js";
import { SapeurError } from "./error.js";

/** @import { Action, Analysis, Change, GameState, Hint, Language, Options, Refusal, Review, Status } from "./types.js" */
/** @import { Engine } from "./wasm.js" */

/** One game. A move returns whether the rules allowed it, and throws if its cell is off the board. */
export class Game {
  /** Makes the game in the engine, and gives its number there. @type {(engine: Engine) => number} */
  #begin = () => 0;
  /** @type {[name: string, row: number, col: number, atMs: number][]} */
  #log = [];
  #number = 0;
  /** The instance of the engine that the number is for. */
  #generation = 0;
  /** @type {Set<() => void> | undefined} */
  #listeners;

  /** @param {Options} [options] */
  constructor(options = {}) {
    const [asked, key, nowMs] = [request(options), randomKey(), Date.now()];
    this.#become((engine) => engine.new_game(asked, key, nowMs), []);
  }

  /**
   * The game that `save` wrote, here or in any other part of Sapeur. Its clock goes on from its last move.
   * @param {string} saved
   */
  static load(saved) {
    const [text, key, nowMs] = [typed("saved", saved, "string"), randomKey(), Date.now()];
    return new Game().#become((engine) => engine.load_game(text, key, nowMs), []);
  }

  /**
   * @param {(engine: Engine) => number} begin
   * @param {[string, number, number, number][]} log
   */
  #become(begin, log) {
    [this.#begin, this.#log, this.#generation] = [begin, log, 0];
    return this.#call(() => this);
  }

  /**
   * @template T
   * @param {(engine: Engine, game: number) => T} work
   */
  #call(work) {
    return call((engine) => {
      if (this.#generation !== generation || !engine.is_live(this.#number)) {
        this.#number = this.#begin(engine);
        for (const entry of this.#log) engine.act(this.#number, ...entry);
        this.#generation = generation;
      }
      return work(engine, this.#number);
    });
  }

  /** @param {(engine: Engine, game: number) => string} work */
  #ask(work) {
    return JSON.parse(this.#call(work));
  }

  /** @param {Action | "undo" | "help"} name */
  #act(name, row = 0, col = 0) {
    const nowMs = Date.now();
    const allowed = this.#call((engine, game) => engine.act(game, name, row, col, nowMs));
    // A refused click counts in the review.
    if (allowed || name !== "help") this.#log.push([name, row, col, nowMs]);
    if (allowed) for (const listener of [...(this.#listeners ?? [])]) listener();
    return allowed;
  }

  /** @type {(action: Action, row: number, col: number) => boolean} */
  #click(action, row, col) {
    return this.#act(action, typed("row", row, "number"), typed("col", col, "number"));
  }

  /**
   * Gives help, and notes it. A position that is too complex gives some too, as the error's evidence.
   * @template T
   * @param {(engine: Engine, game: number) => T} work
   */
  #help(work) {
    try {
      const help = this.#call(work);
      this.#act("help");
      return help;
    } catch (error) {
      if (error instanceof SapeurError && error.code === "too_complex") this.#act("help");
      throw error;
    }
  }

  /** Opens a closed cell that has no flag. @param {number} row @param {number} col */
  reveal(row, col) {
    return this.#click("reveal", row, col);
  }

  /** Puts a flag on a closed cell. @param {number} row @param {number} col */
  flag(row, col) {
    return this.#click("flag", row, col);
  }

  /** Takes a flag off. @param {number} row @param {number} col */
  unflag(row, col) {
    return this.#click("unflag", row, col);
  }

  /** Opens the other neighbours of a number that has all its flags. @param {number} row @param {number} col */
  chord(row, col) {
    return this.#click("chord", row, col);
  }

  /** Stops the clock until the next move. */
  pause() {
    return this.#act("pause");
  }

  resume() {
    return this.#act("resume");
  }

  resign() {
    return this.#act("resign");
  }

  /** Takes back the last move on the board, even a losing one. The mines stay, and the game counts as assisted. */
  undo() {
    return this.#act("undo");
  }

  /**
   * Why the rules would refuse that move, or null if they would not.
   * @param {Action} action
   * @returns {Refusal | null}
   */
  refusal(action, row = Number.NaN, col = Number.NaN) {
    const [name, y, x] = [typed("action", action, "string"), typed("row", row, "number"), typed("col", col, "number")];
    return this.#ask((engine, game) => engine.refusal(game, name, y, x));
  }

  /**
   * A safe cell with its proof, or else the best guess; null after the end. The game then counts as assisted.
   * @param {Language} [language]
   * @returns {Hint | null}
   */
  hint(language = "en") {
    typed("language", language, "string");
    return JSON.parse(this.#help((engine, game) => engine.game_hint(game, language)));
  }

  /**
   * The exact odds, under the game's first-click rule. The game then counts as assisted, unless it is over.
   * @returns {Analysis}
   */
  analyze() {
    return analysis(this.#help((engine, game) => engine.game_analysis(game)));
  }

  /**
   * Every move so far with its grade. The game then counts as assisted, unless it is over.
   * @param {Language} [language]
   * @returns {Review}
   */
  review(language = "en") {
    typed("language", language, "string");
    return JSON.parse(this.#help((engine, game) => engine.review(game, language)));
  }

  get status() {
    return /** @type {Status} */ (this.#call((engine, game) => engine.status(game)));
  }

  /**
   * `.` is closed, `F` flagged and a digit open. After the end `*` is a mine, `M` a flagged one, `X` an opened one and
   * `W` a wrong flag.
   */
  get rows() {
    return this.#call((engine, game) => engine.rows(game)).split("\n");
  }

  /**
   * The cells that the last move that stands has changed.
   * @returns {Change[]}
   */
  get changes() {
    return this.#ask((engine, game) => engine.changes(game));
  }

  get width() {
    return this.#facts().width;
  }

  get height() {
    return this.#facts().height;
  }

  get mines() {
    return this.#facts().mines;
  }

  /** The clock, which runs from the first reveal to the end, except during pauses. */
  get elapsedMs() {
    return this.#facts().elapsed_ms;
  }

  get paused() {
    return this.#facts().paused;
  }

  /** Whether the player has had help, or taken a move back. */
  get assisted() {
    return this.#facts().assisted;
  }

  /**
   * All that the player may know, as the game API shows a game.
   * @returns {GameState}
   */
  toJSON() {
    return { ...this.#facts(), rows: this.rows };
  }

  /** @returns {Omit<GameState, "rows">} */
  #facts() {
    return this.#ask((engine, game) => engine.describe(game, Date.now()));
  }

  /** The whole game as text. It holds the mines. */
  save() {
    return this.#call((engine, game) => engine.save(game));
  }

  /** A game that goes its own way from here. */
  copy() {
    return new Game().#become(this.#begin, [...this.#log]);
  }

  /**
   * Calls the listener after each change to the game, until the function that it returns is called.
   * @param {() => void} listener
   * @returns {() => void}
   */
  subscribe(listener) {
    this.#listeners ??= new Set();
    this.#listeners.add(typed("listener", listener, "function"));
    return () => this.#listeners?.delete(listener);
  }
}
