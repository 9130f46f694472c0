// The history in IndexedDB, which has room for a lifetime of games and lets tabs write at once.
//
// Everything is stored under a name that it carries with it, and no total is stored, so nothing can be counted twice.
// A game that cannot be stored stays among the notes of `records.js`, and is listed from there.

import { call, Refusal, randomName } from "../net/api.js";
import { saved } from "../saved.js";
import { bests, earlier, ended, keyOf } from "./records.js";

/** @import { Review } from "../net/api.js" */
/** @import { PastGame, Tally } from "./records.js" */
/** @typedef {{games: PastGame[], earlier: Tally[]}} History */

const SHELVES = /** @type {const} */ (["games", "earlier"]);

/** Writing this tells the other tabs of a change. */
const lastChange = saved("history", { change: "" });

export const watcher = { onChange: () => {} };
addEventListener("storage", ({ key }) => key?.endsWith(".history") && watcher.onChange());

function tellChange() {
  lastChange.set({ change: randomName() });
  watcher.onChange();
}

/** Whether the last use of the database failed. */
export let failing = false;

/**
 * An earlier tally never changes, so its figures are its name.
 * @param {Tally} tally
 */
const nameOf = (tally) => [keyOf(tally), tally.played, tally.won, tally.bestMs].join();

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("sapeur", 1);
    request.onupgradeneeded = () => SHELVES.map((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Does all of some work or none of it. It gives the work's result once that is committed, or else nothing.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, earlier: IDBObjectStore) => Result} work
 */
async function transact(mode, work) {
  try {
    const database = await open();
    const transaction = database.transaction(SHELVES, mode);
    // It closes once the transaction is over.
    database.close();
    const result = await new Promise((resolve, reject) => {
      transaction.onabort = reject;
      try {
        const made = work(transaction.objectStore("games"), transaction.objectStore("earlier"));
        transaction.oncomplete = () => resolve(made);
      } catch {
        transaction.abort();
      }
    });
    if (mode === "readwrite") failing = false;
    return { result: /** @type {Result} */ (result) };
  } catch {
    failing = true;
    return undefined;
  }
}

const unfiled = () => ended.all().flatMap((note) => note.get().game ?? []);

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} name
 */
const distinct = (items, name) => [...new Map(items.map((item) => [name(item), item])).values()];

/**
 * @param {...History} histories Of two copies of a game, the later one is taken.
 * @returns {History} With the oldest game first.
 */
function merged(...histories) {
  const [games, tallies] = [histories.flatMap(({ games }) => games), histories.flatMap(({ earlier }) => earlier)];
  const dated = distinct(games, (game) => game.watch_id).map((game) => ({ game, at: Date.parse(game.ended_at) }));
  return { games: dated.sort((a, b) => a.at - b.at).map(({ game }) => game), earlier: distinct(tallies, nameOf) };
}

export async function readHistory() {
  // The notes are read first, since a game leaves them only after it has been stored.
  const noted = { games: unfiled(), earlier: Object.values(earlier.get()) };
  const read = await transact("readonly", (...shelves) => shelves.map((shelf) => shelf.getAll()));
  const [games = [], tallies = []] = read?.result.map((request) => request.result) ?? [];
  return merged(noted, { games, earlier: tallies });
}

/** @param {History} history */
const put = (history) =>
  transact("readwrite", (games, tallies) => {
    for (const game of history.games) games.put(game, game.watch_id);
    for (const tally of history.earlier) tallies.put(tally, nameOf(tally));
  });

/**
 * Adds what is new in a history, and gives that. If it cannot be stored, it gives nothing.
 * @param {History} history
 */
export async function addHistory(history) {
  const [held, given] = [await readHistory(), merged(history)];
  const names = new Set([...held.games.map((game) => game.watch_id), ...held.earlier.map(nameOf)]);
  const added = {
    games: given.games.filter((game) => !names.has(game.watch_id)),
    earlier: given.earlier.filter((tally) => !names.has(nameOf(tally))),
  };
  if (!(await put(added))) return undefined;
  tellChange();
  return added;
}

/** Tells whether it could. */
export async function eraseHistory() {
  const cleared = await transact("readwrite", (...shelves) => shelves.map((shelf) => shelf.clear()));
  for (const part of [...ended.all(), earlier, bests]) part.remove();
  tellChange();
  return Boolean(cleared);
}

/**
 * A game with the figures of its review, or as it is if the server no longer has one.
 * @param {PastGame} game
 * @param {Review} [known]
 * @returns {Promise<PastGame>}
 */
async function completed(game, known) {
  try {
    /** @type {Review} */
    const { ending, metrics } = known ?? (await call(`watch/${game.watch_id}/review`));
    const { bbbv, bbbv_per_second, efficiency } = metrics;
    return { ...game, ending, bbbv, bbbv_per_second, efficiency };
  } catch (error) {
    if (error instanceof Refusal) return { ...game, ending: game.status };
    throw error;
  }
}

/**
 * Moves the games that have ended from the notes to the database.
 * @param {Record<string, Review>} [reviews] Those that are at hand, by their watch ids.
 */
export async function fileEnded(reviews = {}) {
  if (unfiled().length === 0) return;
  for (const game of unfiled().filter(({ ending }) => !ending)) {
    const whole = await completed(game, reviews[game.watch_id]);
    // Meanwhile another tab may have filed it, or erased it.
    const note = ended.of(game.watch_id);
    if (note.get().game) note.set({ game: whole });
  }
  const games = unfiled().filter(({ ending }) => ending);
  if (await put({ games, earlier: [] })) {
    for (const { watch_id } of games) ended.of(watch_id).remove();
  }
  tellChange();
}
