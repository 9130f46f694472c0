// The part of the history that cannot wait to be loaded: whose games are solo, the best times, and a note of each game
// as it ends, which `store.js` later completes and files.

import { saved, savedEach } from "../saved.js";

/** @import { Schemas } from "../net/api.js" */
/** @typedef {import("../net/api.js").Size & {no_guess: boolean}} Kind */
/** @typedef {{bestMs?: number, bestPausedMs?: number}} Best */
/** @typedef {Kind & Best & {played: number, won: number}} Tally */

/**
 * @typedef {object} Result
 * @property {string} watch_id
 * @property {string} ended_at
 * @property {"won" | "lost"} status
 * @property {number} elapsed_ms
 * @property {number} paused_ms
 * @property {boolean} ranked Whether it counts towards the records.
 * @property {import("../scenes/challenge.js").Aid[]} aids
 */

/** @typedef {{ending: string} & Pick<Schemas["ReviewMetrics"], "bbbv" | "bbbv_per_second" | "efficiency">} Figures */
/** @typedef {Kind & Result & Partial<Figures>} PastGame Its figures come from its review. */

const REMEMBERED_GAMES = 100;

/** The tallies of a release that kept no list of games. They are never added to. */
export const earlier = saved("records", /** @type {Record<string, Tally>} */ ({}));
export const bests = saved("bests", /** @type {Record<string, Best>} */ ({}));
/** The games that have not been filed, by their watch ids. */
export const ended = savedEach("ended.", /** @type {{game?: PastGame}} */ ({}));
/** The games that were started in this browser and whose link it has not handed out, and those that are done with. */
const games = saved("games", /** @type {{solo: string[], counted: string[]}} */ ({ solo: [], counted: [] }));

/** @param {string} [id] */
export const isSolo = (id = "") => games.get().solo.includes(id);

/**
 * @param {string} id
 * @param {boolean} solo
 */
export function setSolo(id, solo) {
  const others = games.get().solo.filter((other) => other !== id);
  games.patch({ solo: solo ? [...others.slice(-REMEMBERED_GAMES), id] : others });
}

/**
 * Keeps a game from entering the history from now on.
 * @param {string} id
 */
export const leaveOut = (id) => games.patch({ counted: [...games.get().counted.slice(-REMEMBERED_GAMES), id] });

/** @param {Kind} kind */
export const keyOf = ({ width, height, mines, no_guess }) => `${width}x${height}x${mines}${no_guess ? "n" : ""}`;

/**
 * @param {Kind} kind
 * @returns {Best}
 */
export const bestOf = (kind) => bests.get()[keyOf(kind)] ?? earlier.get()[keyOf(kind)] ?? {};

/**
 * @param {Best} one
 * @param {Best} other
 */
export const beats = (one, other) => (one.bestMs ?? Infinity) < (other.bestMs ?? Infinity);

/**
 * Keeps a time if it is the best yet, and tells whether it is.
 * @param {Kind} kind
 * @param {Best} time
 */
export function offerBest(kind, { bestMs, bestPausedMs }) {
  const isBest = beats({ bestMs }, bestOf(kind));
  if (isBest) bests.patch({ [keyOf(kind)]: { bestMs, bestPausedMs } });
  return isBest;
}

/**
 * What has made a game easier than one played alone, unaided, on an unknown board.
 * @param {Pick<import("../net/game.js").State, "origin" | "assisted">} game
 * @param {boolean} together
 */
export const aidsIn = ({ origin, assisted }, together) =>
  /** @type {const} */ ([together && "together", origin !== "random" && "known_board", assisted && "assisted"]).filter(
    (aid) => aid !== false,
  );

/** The game that last set a best time while this page was open. */
export let newBest = "";

/**
 * Notes a game once, when the answer to this browser's moves shows that they ended it.
 * @param {import("../net/game.js").State} game
 * @param {import("../net/api.js").Answer} answer
 */
export function count(game, answer) {
  const { id = "", watch_id, width, height, mines, no_guess, origin } = game;
  const { status, elapsed_ms, paused_ms, assisted } = answer;
  if (status !== "won" && status !== "lost") return;
  if (game.contest || !answer.results.includes("applied") || games.get().counted.includes(id)) return;
  leaveOut(id);
  const together = answer.players !== 1 || !isSolo(id);
  const [ranked, aids] = [answer.ranked && !together, aidsIn({ origin, assisted }, together)];
  const result = { watch_id, ended_at: new Date().toISOString(), status, elapsed_ms, paused_ms, ranked, aids };
  ended.of(watch_id).set({ game: { ...result, width, height, mines, no_guess } });
  if (ranked && status === "won" && offerBest(game, { bestMs: elapsed_ms, bestPausedMs: paused_ms })) newBest = id;
}
