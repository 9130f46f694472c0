// The scene of a game that is only reviewed: a past game, or a replay from a file.
//
// A replay is kept in the tab's own history entry. So a reload, Back and Forward all find it, even with storage blocked,
// and it is gone with the tab.

import { toast } from "../messages.js";
import { call, isRefusal, pathPart, randomName, request } from "../net/api.js";
import { preferences } from "../saved.js";
import { send } from "../scenes/files.js";
import * as panel from "../scenes/panel.js";
import { enter, link, newGame, scene, setAddress } from "../scenes/router.js";
import { loadSentences } from "../text/sentences.js";
import { t } from "../text/words.js";
import { pictureAfter, Stepper } from "./stepper.js";
import { say } from "./words.js";

/** @import { Review } from "../net/api.js" */
/** @typedef {{bytes: ArrayBuffer, name: string}} ReplayFile */
/** @typedef {{review: string, file?: undefined} | {replay: string, file: ReplayFile}} Source */

/** A browser limits how often the address may be written, so a step is kept only once it has stayed this long. */
const SETTLE_MS = 400;
const MOST_LETTERS = 60;

/**
 * Opens the review that the fields of an address name.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
export async function openReview(fields, signal) {
  const [replay, move, file] = [fields.get("replay"), Number(fields.get("move")), history.state?.file];
  const step = Number.isSafeInteger(move) && move > 0 ? move - 1 : undefined;
  if (replay === null) {
    const watch_id = pathPart(fields.get("review"));
    const review = await call(`watch/${watch_id}/review`, undefined, signal).catch((error) => {
      if (isRefusal(error, "unknown_game", "malformed_id")) error.message = say("review_gone");
      throw error;
    });
    await show(review, { review: watch_id }, signal, step);
  } else if (file) {
    await show(await send("reviews", new Blob([file.bytes]), signal), { replay, file }, signal, step);
  } else {
    toast(say("replay_gone"));
    setAddress({});
    await newGame(preferences.get());
  }
}

/**
 * Opens a file in the review, and tells whether it is a game that has one.
 * @param {Blob} file
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function openReplay(file, name, signal) {
  const review = await send("reviews", file, signal).catch((error) => {
    if (!isRefusal(error, "not_a_game")) throw error;
  });
  // A saved game that is still being played keeps its mines secret.
  if (!review?.layout) return false;
  await show(review, { replay: randomName().slice(0, 8), file: { bytes: await file.arrayBuffer(), name } }, signal);
  return true;
}

/**
 * @param {Review} review
 * @param {Source} source
 * @param {AbortSignal} signal
 * @param {number} [step]
 */
async function show(review, { file, ...fields }, signal, step) {
  await loadSentences();
  signal.throwIfAborted();
  if (!isAddress(fields)) history.pushState({ file }, "", link(fields));
  // The address may name another step of the review that is on.
  else if (scene instanceof ReviewScene && isAddress(scene.fields)) return scene.stepper.go(step ?? scene.stepper.step);
  const next = new ReviewScene(review, fields, file);
  enter(next);
  // The end says why a game is not graded.
  next.stepper.toggle(step ?? (review.replay?.graded === false ? Infinity : undefined));
}

/** @param {Record<string, string>} fields */
function isAddress(fields) {
  const shown = new URLSearchParams(location.hash.slice(1));
  return Object.entries(fields).every(([name, value]) => shown.get(name) === value);
}

/** How a tile is shown after the end, by what it was and by the layout's sign. @type {Record<string, string>} */
const UNCOVERED = { ".*": "*", "F*": "M", "F.": "W" };

/** @param {Review} review */
function finalPicture(review) {
  const [{ width, tiles }, layout] = [pictureAfter(review, review.moves), review.layout.join("")];
  const isOver = review.ending !== "unfinished";
  return { width, tiles: isOver ? tiles.map((tile, index) => UNCOVERED[tile + layout[index]] ?? tile) : tiles };
}

/** @param {string} text */
const shortened = (text) => ([...text].length > MOST_LETTERS ? `${[...text].slice(0, MOST_LETTERS).join("")}…` : text);

export class ReviewScene {
  #leaving = new AbortController();
  signal = this.#leaving.signal;
  #file;
  #end;
  #keeper = 0;

  /**
   * @param {Review} review
   * @param {Record<string, string>} fields Those of its address.
   * @param {ReplayFile} [file]
   */
  constructor(review, fields, file) {
    this.fields = fields;
    this.mines = review.mines;
    this.stepper = new Stepper(review, () => this.draw(), this.signal);
    this.#file = file;
    this.#end = finalPicture(review);
  }

  enter() {
    this.draw();
  }

  /** Lets Back return to the review, unless the address has moved on already. */
  leave() {
    this.#leaving.abort();
    clearTimeout(this.#keeper);
    if (isAddress(this.fields)) history.pushState(null, "");
  }

  toggleOdds() {
    this.stepper.overlay.toggle();
  }

  /** The game as RAWVF. */
  replay() {
    return this.#file
      ? request("replays", new Blob([this.#file.bytes]))
      : request(`watch/${this.fields.review}/replay`);
  }

  #keepStep() {
    const address = link({ ...this.fields, move: String(this.stepper.step + 1) });
    if (isAddress(this.fields) && location.href !== address) history.replaceState(history.state, "", address);
  }

  #badges() {
    const { replay, assisted } = this.stepper.review;
    const badges = [this.#file && (this.#file.name || say("replay")), replay?.player, replay?.program];
    return [...badges, assisted && t("assisted")].flatMap((badge) => (badge ? shortened(badge) : []));
  }

  draw() {
    if (this.signal.aborted) return;
    const { stepper, mines } = this;
    const { status, metrics } = stepper.review;
    const end = { picture: this.#end, mines, status, elapsedMs: metrics.elapsed_ms, note: stepper.ending() };
    panel.show(stepper.frame({ ...end, scene: "end", badges: this.#badges(), usable: ["review", "retry"] }));
    clearTimeout(this.#keeper);
    if (stepper.open) this.#keeper = window.setTimeout(() => this.#keepStep(), SETTLE_MS);
  }
}
