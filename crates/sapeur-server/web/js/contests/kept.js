// What this browser keeps of each contest that it has a part in. The server cannot show these secrets again.

import { saved, savedEach, savedNames } from "../saved.js";

/** @import { State } from "./contest.js" */
/** @typedef {import("../net/api.js").Schemas["NewEntrant"]} Entrant */

/**
 * @typedef {object} Kept
 * @property {Parameters<typeof import("./words.js").titleOf>[0]} [about]
 * @property {number} [at] When it was last added to.
 * @property {string} [id] The organiser's secret.
 * @property {Entrant} [entrant] Who plays in this browser.
 * @property {Entrant[]} [invited]
 * @property {{names: string[], why: string}} [left] Names that have not been added.
 * @property {boolean} [movedOn] Whether the player has been taken to the rematch.
 */

/** Older races and daily boards are forgotten. Other contests never are. */
const MOST_CASUAL = 100;

const shelf = savedEach("contest.", /** @type {Kept} */ ({})).of;

/** The name that the player last gave. */
export const lastName = saved("entrant", { name: "" });

/** @param {string} watch_id */
export const kept = (watch_id) => shelf(watch_id).get();

/**
 * Whether what is kept of a contest outlives the page.
 * @param {string} watch_id
 */
export const isStored = (watch_id) => savedNames("contest.").includes(watch_id);

/** Newest first. */
export const allKept = () =>
  savedNames("contest.")
    .map((watch_id) => ({ watch_id, ...kept(watch_id) }))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));

/**
 * @param {State} contest
 * @param {Kept} fields
 */
export function keep({ watch_id, kind, title, opens_at, width, height, mines }, fields) {
  const isNew = !kept(watch_id).about;
  shelf(watch_id).patch({ ...fields, about: { kind, title, opens_at, width, height, mines }, at: Date.now() });
  const casual = isNew ? allKept().filter(({ about }) => about?.kind !== "contest") : [];
  for (const old of casual.slice(MOST_CASUAL)) shelf(old.watch_id).remove();
}
