// <sapeur-board>: joins a game, or a position that the page gives, to the panel that shows it.

import { isOpen } from "../../../../crates/sapeur-server/web/js/board/board.js";
import { outcome } from "../../../../crates/sapeur-server/web/js/text/cells.js";
import { t } from "../../../../crates/sapeur-server/web/js/text/words.js";
import { Game, SapeurError } from "../index.js";
import { failure, noteOn } from "./notes.js";
import { Panel } from "./panel.js";
import { pictureOf } from "./position.js";
import { speakFor } from "./sentences.js";

export * from "./events.js";

/** @import { Hint, Options } from "../index.js" */
/** @import { BoardEvents, Drawing } from "./events.js" */

const OPTIONS = ["preset", "width", "height", "mines", "first-click", "no-guess", "seed"];
/** Each cell is an element, so the largest boards of the engine would hang a page. */
const MOST_SIDE = 255;
const TICK_MS = 200;

/** A page that is rendered on a server imports this file where there are no elements. @type {typeof HTMLElement} */
const Base = globalThis.HTMLElement ?? Object;

/** @type {(width: number, height: number) => void} */
function checkSize(width, height) {
  if (Math.max(width, height) <= MOST_SIDE) return;
  throw new SapeurError("out_of_range", `The element's width and height must be at most ${MOST_SIDE}.`);
}

export class SapeurBoard extends Base {
  static observedAttributes = [...OPTIONS, "lang", "odds", "readonly"];

  #panel = new Panel(this.attachShadow({ mode: "open" }));
  /** @type {Game | undefined} */
  #game;
  /** @type {{drawing: Drawing, picture: ReturnType<typeof pictureOf>} | undefined} */
  #given;
  /** The hint that stands until a cell opens, or why something failed. @type {Hint | Error | undefined} */
  #news;
  /** The last note, and all that it was made from. @type {{from: unknown[], note?: ReturnType<typeof noteOn>}} */
  #noted = { from: [] };
  #opened = 0;
  #over = false;
  /** Whether a game is yet to be made from the attributes. */
  #stale = true;
  #drawQueued = false;
  /** @type {AbortController | undefined} */
  #connection;
  #unsubscribe = () => {};
  #ticker = 0;

  constructor() {
    super();
    const { buttons, board } = this.#panel;
    buttons.new_game.onclick = () => this.#attempt(() => this.newGame(this.#again()));
    buttons.odds.onclick = () => this.toggleAttribute("odds");
    buttons.hint.onclick = () =>
      this.#attempt(() => {
        this.hint();
        board.grid.classList.remove("pointed");
        board.focus();
        board.scrollTo();
      });
  }

  connectedCallback() {
    this.#connection = new AbortController();
    this.#panel.listen((intent, index) => this.#press(intent, index), this.#connection.signal);
    this.#follow();
    // A page may have set these before this file had loaded.
    for (const name of /** @type {const} */ (["game", "position"])) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) this.#attempt(() => Reflect.set(this, name, early.value));
    }
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#connection = undefined;
    this.#follow();
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} value
   */
  attributeChangedCallback(name, old, value) {
    this.#stale ||= OPTIONS.includes(name) && old !== value;
    this.#queueDraw();
  }

  /**
   * The game on show, which the page may play too. It is null while there is a `position`.
   * @type {Game | null}
   */
  get game() {
    if (this.#stale && !this.#given) this.#attempt(() => this.newGame());
    return this.#game ?? null;
  }

  set game(game) {
    if (game === null) this.#change(undefined);
    else if (game instanceof Game) {
      checkSize(game.width, game.height);
      this.#change(game);
    } else throw new SapeurError("wrong_type", "game must be a Game.");
  }

  /**
   * What to draw in place of a game. Presses are then only told, as events.
   * @type {Drawing | null}
   */
  get position() {
    return this.#given?.drawing ?? null;
  }

  set position(drawing) {
    if (!drawing) {
      if (this.#given) this.#change(undefined);
      return;
    }
    const picture = pictureOf(drawing);
    checkSize(picture.width, drawing.rows.length);
    this.#change(undefined);
    this.#given = { drawing, picture };
  }

  /**
   * Starts a game with those options, or else with the element's attributes.
   * @param {Options} [options]
   */
  newGame(options) {
    if (!options) this.#stale = false;
    const game = new Game(options ?? this.#options());
    this.game = game;
    return game;
  }

  /**
   * Shows a hint, and gives it.
   * @returns {Hint | null}
   */
  hint() {
    const game = this.game;
    this.#draw();
    this.#news = game?.hint(speakFor(this)) ?? undefined;
    if (this.#news) this.#panel.board.setCursor(this.#news);
    this.#queueDraw();
    return this.#news ?? null;
  }

  /** @returns {Options} */
  #options() {
    /** @param {string} name */
    const text = (name) => /** @type {any} */ (this.getAttribute(name) ?? undefined);
    const [width, height, mines] = ["width", "height", "mines"].map((name) => text(name) && Number(text(name)));
    const [firstClick, noGuess] = [text("first-click"), ![undefined, "false"].includes(text("no-guess"))];
    return { preset: text("preset"), width, height, mines, firstClick, noGuess, seed: text("seed") };
  }

  /** The options of the button's next game: the attributes, or with none of those the last game's size and rules. */
  #again() {
    if (!this.#game || OPTIONS.some((name) => this.hasAttribute(name))) return undefined;
    const { width, height, mines, first_click, no_guess, origin } = this.#game.toJSON();
    return { width, height, mines, firstClick: origin === "layout" ? undefined : first_click, noGuess: no_guess };
  }

  /** @param {Game | undefined} game With none, the attributes make one when it is wanted. */
  #change(game) {
    [this.#game, this.#given, this.#news, this.#stale] = [game, undefined, undefined, !game];
    this.#over = game?.status === "won" || game?.status === "lost";
    this.#follow();
    if (game) this.#emit("sapeur-new", game.toJSON());
  }

  /** Keeps up with the game for as long as the element is on a page. */
  #follow() {
    this.#unsubscribe();
    clearInterval(this.#ticker);
    this.#unsubscribe = (this.#connection && this.#game?.subscribe(() => this.#queueDraw())) || (() => {});
    this.#queueDraw();
  }

  /**
   * @template {keyof BoardEvents} Name
   * @param {Name} name
   * @param {BoardEvents[Name]["detail"]} detail
   */
  #emit(name, detail) {
    const cancelable = name === "sapeur-press";
    return this.dispatchEvent(new CustomEvent(name, { detail, cancelable, bubbles: true, composed: true }));
  }

  /**
   * Does work that has no caller to throw to.
   * @template T
   * @param {() => T} work
   */
  #attempt(work) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof SapeurError)) throw error;
      this.#news = error;
      this.#queueDraw();
      this.#emit("sapeur-error", error);
    }
  }

  /** @type {import("../../../../crates/sapeur-server/web/js/board/pointer.js").Act} */
  #press(intent, index) {
    const [game, { board }] = [this.#game, this.#panel];
    if (this.hasAttribute("readonly") || this.#over || game?.paused) return;
    const tile = board.picture.tiles[index];
    const onClosed = intent === "dig" ? "reveal" : tile === "F" ? "unflag" : "flag";
    /** @type {BoardEvents["sapeur-press"]["detail"]} */
    const press = {
      action: intent === "chord" || (intent === "dig" && isOpen(tile)) ? "chord" : onClosed,
      ...board.cellAt(index),
    };
    if (!this.#emit("sapeur-press", press) || !game || game !== this.#game) return;
    const { action, row, col } = press;
    const refusal = game.refusal(action, row, col);
    speakFor(this);
    if (refusal === "flags_mismatch") this.#panel.announce(t(refusal));
    // As in the web client, only a chord can be a wasted click.
    if ((refusal && action !== "chord") || !this.#attempt(() => game[action](row, col))) return;
    const { changes, status } = game;
    if (status === "playing" || status === "ready") this.#panel.announce(outcome(changes));
    this.#emit("sapeur-move", { ...press, changes, status });
    this.#draw();
  }

  #queueDraw() {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.#drawQueued = false;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#connection) return;
    const game = this.game;
    clearInterval(this.#ticker);
    if (game) return this.#drawGame(game);
    const [language, readOnly] = [speakFor(this), this.hasAttribute("readonly")];
    const note = this.#news instanceof Error ? failure(this.#news) : undefined;
    this.#panel.show({ picture: this.#given?.picture, language, readOnly, note });
  }

  /** @param {Game} game */
  #drawGame(game) {
    const state = game.toJSON();
    const { status, paused, width } = state;
    const [tiles, over] = [[...state.rows.join("")], status === "won" || status === "lost"];
    const [opened, wantsOdds] = [tiles.filter(isOpen).length, this.hasAttribute("odds")];
    if (opened !== this.#opened) [this.#opened, this.#news] = [opened, undefined];
    const hasOdds = wantsOdds && !over && !paused && !(this.#news instanceof Error);
    const odds = hasOdds ? this.#attempt(() => game.analyze().probability.flat()) : undefined;

    const language = speakFor(this);
    const from = [game, this.#news, language, status, paused, state.rows.join("")];
    if (from.some((part, place) => part !== this.#noted.from[place]))
      this.#noted = { from, note: noteOn(state, this.#news) };
    const minesLeft = status === "won" ? 0 : state.mines - tiles.filter((tile) => "FMW".includes(tile)).length;
    this.#panel.show({
      picture: { width, tiles: paused ? tiles.map(() => ".") : tiles, odds },
      language,
      readOnly: over || paused || this.hasAttribute("readonly"),
      note: this.#noted.note,
      game: { status, minesLeft, elapsedMs: state.elapsed_ms, odds: wantsOdds },
    });
    if (status === "playing" && !paused)
      this.#ticker = window.setInterval(() => this.#panel.showClock(game.elapsedMs), TICK_MS);

    const ends = over && !this.#over;
    this.#over = over;
    if (ends) this.#emit("sapeur-end", state);
  }
}

if (globalThis.customElements && !customElements.get("sapeur-board"))
  customElements.define("sapeur-board", SapeurBoard);
