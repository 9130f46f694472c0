// The addresses of contests, and the scenes that they lead to.

import { call, pathPart } from "../net/api.js";
import { enter, link, setAddress } from "../scenes/router.js";
import { gamesOf } from "./boards.js";
import { Contest } from "./contest.js";
import { showGame } from "./game.js";
import { keep, kept } from "./kept.js";
import { PageScene } from "./page.js";
import { WallScene } from "./wall.js";

/** @import { Snapshot } from "../net/api.js" */

/**
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
async function find(fields, signal) {
  const [contest, daily, organiser, id] = ["contest", "daily", "organiser", "entrant"].map((name) =>
    fields.has(name) ? pathPart(fields.get(name)) : undefined,
  );
  const get = (/** @type {string} */ path) => call(path, undefined, signal);
  const known = id && (await get(`entrants/${id}`));
  const entrant = id ? { id, name: known.name, number: known.number } : undefined;
  const state = await get(daily ? `daily/${daily}` : `contests/${organiser ?? known?.contest ?? contest}`);
  if (state.id) keep(state, { id: state.id });
  // An organiser who tries an entrant's link does not become that entrant.
  if (entrant && !kept(state.watch_id).id) keep(state, { entrant });
  return new Contest(state, entrant);
}

/**
 * Opens the contest that the fields of an address name.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
export async function openContest(fields, signal) {
  const contest = await find(fields, signal);
  const { entrant, own, state } = contest;
  const [board, chosen] = ["play", "games"].map((name) => Number(fields.get(name) ?? Number.NaN));
  // An address only returns to a game. Starting one, and its clock, takes a press.
  if (own && board && (await gamesOf(contest, own.number, signal)).some((game) => game.board === board - 1)) {
    return showGame(contest, await call(`entrants/${entrant?.id}/games/${board - 1}`, {}, signal));
  }
  if (contest.closed && state.boards === 1 && chosen >= 0) {
    const [game] = await gamesOf(contest, chosen, signal);
    if (game) return location.replace(link({ watch: game.watch_id }));
  }
  const showsCells = fields.get("view") === "boards" && contest.id && state.kind !== "race" && !contest.closed;
  // The organiser's secret leaves the address, which a projector may show.
  if (state.id) setAddress({ ...contest.address, ...(showsCells && { view: "boards" }) });
  else setAddress(Object.fromEntries([...fields].filter(([name]) => name !== "play")));
  enter(showsCells ? new WallScene(contest) : new PageScene(contest, chosen));
}

/**
 * Shows a contest's game that an address has named by its own id.
 * @param {Snapshot} snapshot
 * @param {AbortSignal} signal
 */
export async function openContestGame(snapshot, signal) {
  await showGame(new Contest(await call(`contests/${snapshot.contest?.watch_id}`, undefined, signal)), snapshot);
}
