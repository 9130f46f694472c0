// Which scene is on, and the address that leads back to it. Ids live in the fragment, which is sent to nobody.

import { choice, PRESETS, showChoice } from "../dialogs/setup.js";
import { $ } from "../dom.js";
import { setSolo } from "../history/records.js";
import { showError, toast } from "../messages.js";
import { call, loadPart, pathPart, Refusal } from "../net/api.js";
import { Game } from "../net/game.js";
import { follow } from "../net/live.js";
import { outboxesOf } from "../net/outbox.js";
import { preferences } from "../saved.js";
import { t } from "../text/words.js";
import { challengeIn } from "./challenge.js";
import { requestGame } from "./choice.js";
import { newestAfter, offerNext } from "./next.js";
import { PlayScene } from "./play.js";

/** @import { Layout, Schemas, Snapshot } from "../net/api.js" */
/** @import { AnalysisScene } from "./analysis.js" */
/** @import { Challenge } from "./challenge.js" */
/** @import { CoverScene } from "./cover.js" */
/** @import { ReviewScene } from "../review/scene.js" */
/** @import { Choice } from "../dialogs/setup.js" */

const LAST_RESORT = { ...PRESETS[0], no_guess: false };

/** @typedef {PlayScene | CoverScene | ReviewScene | AnalysisScene | import("../contests/sheet.js").Sheet} Scene */

/** @type {Scene | undefined} */
export let scene;
/** Calls off the wait for a scene when another is asked for. */
let loading = new AbortController();

/** @param {AbortSignal} [cancel] Calls it off too. */
export function load(cancel) {
  loading.abort();
  loading = new AbortController();
  return cancel ? AbortSignal.any([loading.signal, cancel]) : loading.signal;
}

/** The scene, if it is a game. */
export const play = () => (scene instanceof PlayScene ? scene : undefined);

/** The review, if the scene is a finished game. */
export const stepper = () => (scene && "stepper" in scene ? scene.stepper : undefined);

/** @param {Record<string, string>} fields */
export const link = (fields) =>
  `${location.href.split("#")[0]}#${String(new URLSearchParams(fields)).replace(/%3A|%2C/g, decodeURIComponent)}`;

/** @param {Record<string, string>} fields */
export const setAddress = (fields) => history.replaceState(null, "", link(fields));

/** Lets Back return to a game that is left in the middle, unless the address has moved on already. */
function keepWayBack() {
  const { status, watch_id, id = watch_id } = play()?.game.state ?? {};
  const underway = status === "playing" || (status === "ready" && id === watch_id);
  if (underway && id && location.hash.includes(id)) history.pushState(null, "");
}

/** @param {Scene} next */
export function enter(next) {
  keepWayBack();
  scene?.leave();
  scene = next;
  $("mode-dig", HTMLInputElement).checked = true;
  next.enter();
}

/**
 * Shows a game at once, and follows it from when the server has it.
 * @param {Game} game
 * @param {{made?: boolean, challenge?: Challenge}} [how] `made` says that this browser started it.
 */
async function run(game, { made = false, challenge = {} } = {}) {
  const [old, next] = [play(), new PlayScene(game, challenge)];
  if (made && old && !old.game.state.contest) {
    next.offeredToPartner = old.hasPartner;
    // A game that is refused, or gone, has nobody to tell.
    offerNext(old.game, game, old.hasPartner).catch(() => {});
  }
  enter(next);
  await game.ready;
  const { id, watch_id } = game.state;
  if (made && id) setSolo(id, true);
  if (next.signal.aborted) return;
  setAddress({ ...(id ? { game: id } : { watch: watch_id }), ...challenge });
  if (id) preferences.patch({ lastGame: id, lastChallenge: challenge });
  showChoice(game.state.origin === "layout" ? { ...game.state, no_guess: choice.no_guess } : game.state);
  next.begin();
  follow(game, () => next.expectsNews, next.signal).catch(recover);
}

/** @param {unknown} error */
function recover(error) {
  if (!(error instanceof Refusal)) return showError(error);
  const { code } = error.body;
  const isGone = code === "unknown_game" || code === "malformed_id";
  toast(isGone ? t("gone") : code === "contest_not_closed" ? t("watch_later") : error.message);
  newGame(preferences.get());
}

/** @param {Choice} wanted */
const remember = ({ width, height, mines, no_guess }) => preferences.patch({ width, height, mines, no_guess });

/**
 * Shows a new board at once. If the server refuses it, the scene that was on comes back, or else a beginner's board.
 * If it refuses that too, its reason covers the board.
 * @param {Choice} [wanted]
 * @param {boolean} [insist] Whether no-guess was asked for just now, and so is not to be given up.
 * @returns {Promise<void>}
 */
export async function newGame(wanted = choice, insist = false) {
  const signal = load();
  try {
    showChoice(wanted);
    const game = new Game(wanted, requestGame(wanted, { insist }));
    await run(game, { made: true });
    if (!signal.aborted) remember(game.state);
  } catch (error) {
    showError(error);
    if (signal.aborted) return;
    if (wanted === LAST_RESORT) return covers(signal).then(({ showRefusal }) => showRefusal(wanted, error), showError);
    const back = await openFragment(location.hash.slice(1)).catch((error) => !(error instanceof Refusal));
    if (!back) await newGame(LAST_RESORT);
  }
}

/**
 * Starts a game only if the server accepts it.
 * @param {Choice} wanted
 * @param {AbortSignal} cancel
 */
export async function customGame(wanted, cancel) {
  await openGame(await requestGame(wanted, { insist: true, signal: load(cancel) }), { made: true });
  remember(wanted);
}

/**
 * @param {Layout} board
 * @param {{challenge?: Challenge, cancel?: AbortSignal, wait?: boolean}} [how] With `wait`, the start cell, which starts
 * the clock, opens only when the player is ready.
 * @returns {Promise<void>}
 */
export async function playLayout({ layout, start }, { challenge = {}, cancel, wait } = {}) {
  const safe = start && layout[start.row][start.col] !== "*" ? start : undefined;
  if (safe && wait) return (await covers(load(cancel))).awaitStart({ layout, start }, challenge);
  await openGame(await call("games", { layout, start: safe }, load(cancel)), { made: true, challenge });
}

/**
 * Plays a board, or analyses a position, from any file or link that the server can read.
 * @param {Blob} file
 * @param {Parameters<typeof playLayout>[1]} [how]
 * @param {string[][]} [stated] What the player says of the file, as names and values.
 */
export async function openFile(file, how, stated = []) {
  const signal = load(how?.cancel);
  const { read, worded } = await loadPart(() => import("./files.js"));
  const found = await read(file, stated, signal);
  if (found.kind === "position") return openPosition(found, found.notes, signal);
  await playLayout(found, how);
  if (found.notes) toast(await worded(found.notes));
}

/**
 * Analyses a position, which may then be edited.
 * @param {import("../net/api.js").Position} position
 * @param {Schemas["Phrase"][]} [notes] How its file was read.
 */
export async function openPosition(position, notes, signal = load()) {
  const { AnalysisScene } = await loadPart(() => import("./analysis.js"));
  signal.throwIfAborted();
  enter(new AnalysisScene(position, notes));
}

/**
 * Opens what a fragment names, and tells whether it names anything.
 * @param {string} fragment
 * @param {AbortSignal} [cancel]
 */
export async function openFragment(fragment, cancel) {
  const fields = new URLSearchParams(fragment);
  const [id, watched, file] = ["game", "watch", "board"].map((name) => fields.get(name));
  const challenge = challengeIn(fields);
  if (["contest", "daily", "entrant", "organiser"].some((name) => fields.has(name))) {
    const signal = load(cancel);
    await (await contests()).openContest(fields, signal);
    return true;
  }
  if (fields.has("review") || fields.has("replay")) {
    const signal = load(cancel);
    await (await loadPart(() => import("../review/scene.js"))).openReview(fields, signal);
    return true;
  }
  // What the editor has written is a position, even one whose digits could be taken for a layout.
  const stated = /^\d+x\d+x\d+\n[\dHF\n]+$/.test(file ?? "") ? [["kind", "position"]] : [];
  if (file) await openFile(new Blob([file]), { challenge, cancel, wait: true }, stated);
  else if (id) await openGame(await fetchGame("games", id, cancel), { challenge });
  else if (watched) await openGame(await fetchGame("watch", watched, cancel));
  return Boolean(file || id || watched);
}

/**
 * @param {"games" | "watch"} route
 * @param {string} id
 * @param {AbortSignal} [cancel]
 * @returns {Promise<Snapshot>}
 */
const fetchGame = (route, id, cancel) => call(`${route}/${pathPart(id)}`, undefined, load(cancel));

/**
 * @param {Snapshot} snapshot
 * @param {Parameters<typeof run>[1]} [how]
 */
export async function openGame(snapshot, how) {
  if (!snapshot.contest) return run(new Game(snapshot, Promise.resolve(snapshot)), how);
  const signal = load();
  await (await contests()).openContestGame(snapshot, signal);
}

/** @param {AbortSignal} signal */
async function covers(signal) {
  const part = await loadPart(() => import("./cover.js"));
  signal.throwIfAborted();
  return part;
}

const contests = () => loadPart(() => import("../contests/routes.js"));

/** Goes on to the game that a player of this one has started. */
export async function openNext() {
  const state = play()?.game.state;
  if (state?.next_watch_id) await openGame(await newestAfter(state, load()));
}

/** Shows what the address names, or else the last game if it is unfinished, or else a new one. */
export async function route() {
  try {
    if (await openFragment(location.hash.slice(1))) return;
    const { lastGame, lastChallenge: challenge } = preferences.get();
    const last = lastGame ? await fetchGame("games", lastGame).catch(ignoreRefusal) : undefined;
    const unfinished = last?.status === "playing" || (last?.status === "ready" && outboxesOf(lastGame).length > 0);
    await (last && unfinished ? openGame(last, { challenge }) : newGame(preferences.get()));
  } catch (error) {
    recover(error);
  }
}

/** @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}
