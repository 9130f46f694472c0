// The scene of a game, played or watched, from its first click to its review.

import { isOpen } from "../board/board.js";
import { element } from "../dom.js";
import * as records from "../history/records.js";
import { announce, showError } from "../messages.js";
import { call, isRefusal, loadPart, request } from "../net/api.js";
import { outcome } from "../text/cells.js";
import { loadSentences, sentences } from "../text/sentences.js";
import { exactTime, pausedFor, t, withNotes } from "../text/words.js";
import { target, verdict } from "./challenge.js";
import { movesFor } from "./moves.js";
import { Overlay } from "./odds.js";
import * as panel from "./panel.js";

/** @import { Answer, Hint, Review } from "../net/api.js" */
/** @import { Game } from "../net/game.js" */
/** @import { Stepper } from "../review/stepper.js" */
/** @import { Note } from "../text/legend.js" */

/**
 * A note that lasts until another cell opens. It is made afresh when the language, or the tile that it follows, changes.
 * @typedef {{make: (tile?: string) => Note, opened: number, follows?: number, made?: {from: unknown[], note: Note}}} Card
 */

const TICK_MS = 100;

/**
 * A part of the page that words the solver's phrases. Some browsers never try a failed module again, so it is asked for
 * only when the server has just given the catalogue.
 * @type {typeof loadPart}
 */
const withSentences = (load) => loadSentences().then(() => loadPart(load));

export class PlayScene {
  /** The review, once the game is over. @type {Stepper | undefined} */
  stepper;
  /** Whether the other players of the game before were offered this one. */
  offeredToPartner = false;
  #leaving = new AbortController();
  signal = this.#leaving.signal;
  /** @type {Card | undefined} */
  #card;
  #opened = 0;
  #begun = false;
  #ended = false;
  #declinedNext = false;
  #ticker = 0;
  #overlay;

  /**
   * @param {Game} game
   * @param {import("./challenge.js").Challenge} challenge
   */
  constructor(game, challenge) {
    this.game = game;
    this.challenge = challenge;
    this.#overlay = new Overlay(
      () => this.#ask("probabilities"),
      () => this.draw(),
    );
  }

  get mines() {
    return this.game.state.mines;
  }

  /** Whether the game was started in this browser, and nobody else has been asked in or has moved. */
  get #solo() {
    return !this.#begun || (records.isSolo(this.game.state.id) && !this.game.othersMoved);
  }

  /** Whether somebody plays along, or has been asked to and has had no move to answer yet. */
  get hasPartner() {
    return !this.#solo || (this.offeredToPartner && this.game.state.status === "ready");
  }

  /** Whether anybody else can still move, or start the next game. */
  get expectsNews() {
    return !this.game.over || !(this.#solo || this.game.state.next_watch_id);
  }

  get aids() {
    const { state, watched } = this.game;
    return records.aidsIn(state, watched ? state.players > 1 : !this.#solo);
  }

  enter() {
    const { game, signal } = this;
    game.onChange = () => this.draw();
    game.onAnswer = (answer) => signal.aborted || announceResult(answer);
    this.#ticker = window.setInterval(() => game.over || panel.showClock(game.elapsedMs), TICK_MS);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#goAway() : game.comeBack()), {
      signal,
    });
    this.draw();
  }

  /** Called once the server has described the game. */
  begin() {
    this.#begun = true;
    if (!document.hidden) this.game.comeBack();
    this.draw();
  }

  leave() {
    this.#leaving.abort();
    clearInterval(this.#ticker);
    this.#goAway();
  }

  #goAway() {
    if (this.#solo) this.game.goAway();
  }

  /** From now on other people may be playing too. */
  share() {
    const { id } = this.game.state;
    if (id) records.setSolo(id, false);
    this.draw();
  }

  declineNext() {
    this.#declinedNext = true;
    this.draw();
  }

  /** @type {import("../board/pointer.js").Act} */
  act(intent, index) {
    const moves = this.game.paused ? [] : movesFor(this.game, intent, index);
    if (moves.length > 0) this.game.play(...moves);
  }

  togglePause() {
    this.game.play({ action: this.game.paused ? "resume" : "pause" });
  }

  /** The game as RAWVF, once it is over. */
  replay() {
    return request(`${this.game.path}/replay`);
  }

  toggleOdds() {
    (this.stepper?.open ? this.stepper.overlay : this.#overlay).toggle();
  }

  async hint() {
    const { width } = this.game.state;
    const loading = withSentences(() => import("../text/hint.js"));
    await this.game.settled;
    const opened = this.#opened;
    try {
      /** @type {Hint} */
      const hint = await this.#ask("hint");
      const { explain } = await loading;
      if (opened === this.#opened) panel.board.setCursor(hint);
      this.#show({ make: (tile) => explain(hint, width, tile === "F"), opened, follows: hint.row * width + hint.col });
    } catch (error) {
      if (!isRefusal(error, "too_complex")) throw error;
      const { unsolved } = await loading;
      this.#show({ make: () => unsolved(error, width), opened });
    }
  }

  closeHint() {
    this.#card = undefined;
    this.draw();
  }

  /** @param {"hint" | "probabilities"} help */
  async #ask(help) {
    await this.game.ready;
    try {
      return await call(`${this.game.path}/${help}`, {}, this.signal);
    } catch (error) {
      throw isRefusal(error, "game_over") ? new DOMException("The game is over.", "AbortError") : error;
    }
  }

  /** @param {Card} card Help, which comes too late if the game has gone on. */
  #show(card) {
    if (card.opened !== this.#opened || this.#ended) return;
    this.#card = card;
    this.draw();
  }

  /** Resolves when the game that has ended may be reviewed. */
  async untilReviewable() {}

  async #end() {
    const { state, path } = this.game;
    this.#ended = true;
    const won = state.status === "won";
    const title = () => ({ title: t(won ? "won" : "lost"), tone: won ? "safe" : "mine", lines: [], marks: new Map() });
    this.#card = { make: title, opened: this.#opened };
    await this.untilReviewable();
    const [review, { Stepper }] = await Promise.all([
      /** @type {Promise<Review>} */ (call(`${path}/review`, undefined, this.signal)),
      withSentences(() => import("../review/stepper.js")),
    ]);
    this.signal.throwIfAborted();
    const stepper = new Stepper(review, () => this.draw(), this.signal);
    const make = () => {
      const [note, winner] = [stepper.ending(), verdict(this.challenge, state, this.aids)];
      return winner ? { ...note, lines: [[element("b", {}, winner)], ...note.lines] } : note;
    };
    [this.stepper, this.#card] = [stepper, { make, opened: this.#opened }];
    this.draw();
    const { fileEnded } = await loadPart(() => import("../history/store.js"));
    await fileEnded({ [state.watch_id]: review });
  }

  draw() {
    if (this.signal.aborted) return;
    const { state, over, paused, watched, waiting, elapsedMs } = this.game;
    const tiles = this.game.tiles();
    this.#opened = 0;
    for (const tile of tiles) if (isOpen(tile)) this.#opened++;
    if (over && !this.#ended) this.#end().catch(showError);

    const scene = over ? "end" : paused ? "paused" : watched ? "watch" : "play";
    const usable = {
      play: ["hint", "odds", ...(state.status === "playing" ? ["pause"] : [])],
      paused: watched ? [] : ["resume", "resign"],
      watch: [],
      end: this.stepper ? ["review", "retry", "challenge"] : [],
    }[scene];
    const odds = scene === "play" ? this.#overlay.odds(this.#opened) : undefined;
    const offered = state.next_watch_id && !this.#solo && !this.#declinedNext;
    /** @type {import("./panel.js").Frame} */
    const frame = {
      ...{ scene, usable, elapsedMs, mines: state.mines, status: state.status, badges: this.#badges() },
      picture: { width: state.width, tiles, odds, waiting },
      cover: { title: t("paused"), text: watched ? t("about_watched_pause") : "", button: t("resume") },
      note: paused ? undefined : this.#note(tiles),
      odds: this.#overlay.on && !over,
      praise: records.newBest === state.id,
      watching: watched,
      offer: offered ? t(state.next_id ? "join_next" : "watch_next") : undefined,
    };
    this.present(this.stepper?.frame(frame) ?? frame);
  }

  /** @param {import("./panel.js").Frame} frame */
  present(frame) {
    panel.show(frame);
  }

  /** @param {string[]} tiles */
  #note(tiles) {
    const card = this.#card;
    if (card?.opened !== this.#opened) return undefined;
    const tile = tiles[card.follows ?? -1];
    const from = [sentences, tile];
    if (!card.made?.from.every((value, place) => value === from[place])) card.made = { from, note: card.make(tile) };
    return card.made?.note;
  }

  #badges() {
    const { state, watched, over } = this.game;
    if (records.newBest === state.id) return [withNotes(t("new_best"), pausedFor(state.paused_ms))];
    const badges = [
      watched && t(over ? "watched" : "watching"),
      ...this.aids.map((aid) => t(aid)),
      target(this.challenge),
    ].filter((badge) => typeof badge === "string");
    const { bestMs, bestPausedMs } = (this.#begun && records.bestOf(state)) || {};
    if (badges.length > 0 || bestMs === undefined) return badges;
    return [withNotes(t("your_best", { time: exactTime(bestMs) }), pausedFor(bestPausedMs))];
  }
}

/**
 * Tells a screen reader what came of the player's moves.
 * @param {Answer} answer
 */
function announceResult({ changes, status, results }) {
  if (status === "won" || status === "lost") return;
  if (results.at(-1) === "flags_mismatch") announce(t("flags_mismatch"));
  else if (changes.length > 0) announce(outcome(changes));
}
