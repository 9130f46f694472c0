// One contest as the server last described it, and this browser's part in it.

import { showError } from "../messages.js";
import { call, isRefusal, Refusal, randomName, request } from "../net/api.js";
import { follow } from "../net/live.js";
import { link } from "../scenes/router.js";
import { isStored, keep, kept, lastName } from "./kept.js";

/** @import { Schemas } from "../net/api.js" */
/** @import { Entrant } from "./kept.js" */
/** @typedef {Schemas["Contest"]} State */
/** @typedef {Schemas["Standing"]} Standing */

/** For this long after a race, a player who comes back is still taken to its rematch. */
const REMATCH_MS = 10 * 60_000;

export class Contest {
  onChange = () => {};
  /** Whether the organiser has removed this browser's entrant. */
  removed = false;
  #heardAt = Date.now();
  #movingOn = false;

  /**
   * @param {State} state
   * @param {Entrant} [linked] The entrant whose link was opened, who is then nothing else.
   */
  constructor(state, linked) {
    const { id = state.id, entrant } = kept(state.watch_id);
    this.state = state;
    this.linked = linked;
    /** The organiser's secret. */
    this.id = linked ? state.id : id;
    this.entrant = linked ?? entrant;
    /** It is the public one unless the organiser asks for the entrants' cells. */
    this.path = `contests/${state.watch_id}`;
  }

  /**
   * The fields of the address of its page. It has the secrets only if it came with one, or nothing else can keep them.
   * @returns {Record<string, string>}
   */
  get address() {
    const { id, entrant, linked, state } = this;
    if (!(id || entrant) || (!linked && isStored(state.watch_id))) return { contest: state.watch_id };
    return { ...(id && { organiser: id }), ...(entrant && { entrant: entrant.id }) };
  }

  /** The time by the server's clock. */
  get now() {
    return Date.parse(this.state.now) + Date.now() - this.#heardAt;
  }

  get closed() {
    return this.state.state === "closed";
  }

  /** The standing of this browser's entrant. */
  get own() {
    return this.state.standings.find(({ number }) => number === this.entrant?.number);
  }

  /**
   * An entrant's time, with its games under way counted up to now.
   * @param {Standing} standing
   */
  timeOf({ elapsed_ms, played, finished }) {
    return elapsed_ms + (played - finished) * (Date.now() - this.#heardAt);
  }

  /**
   * Keeps it up to date, and takes a race's players on to its rematch.
   * @param {AbortSignal} signal
   */
  async follow(signal) {
    const { next_watch_id, closes_at, watch_id } = this.state;
    const isRecent = this.now - Date.parse(closes_at ?? "") < REMATCH_MS;
    const comesAlong = !next_watch_id || (this.own && isRecent && !kept(watch_id).movedOn);
    this.#checkEntrant().catch(showError);
    await follow(this, () => !this.closed || (this.state.kind === "race" && !this.state.next_watch_id), signal);
    if (this.state.kind === "race" && comesAlong && !signal.aborted) await this.rematch();
  }

  /** @param {AbortSignal} [signal] */
  async refresh(signal) {
    this.takeSnapshot(await call(this.path, undefined, signal));
  }

  /** @param {State} state */
  takeSnapshot(state) {
    // A reply and an event may cross.
    if (Date.parse(state.now) < Date.parse(this.state.now)) return;
    [this.state, this.#heardAt] = [state, Date.now()];
    this.#checkEntrant().catch(showError);
    this.onChange();
  }

  takeUpdate = this.takeSnapshot;

  /** Standings that lack the entrant may only be older than it, so the server is asked. */
  async #checkEntrant() {
    const { entrant } = this;
    if (!entrant || this.own) return;
    const refusal = await call(`entrants/${entrant.id}`).catch((error) => error);
    if (!isRefusal(refusal, "entrant_removed") || entrant !== this.entrant) return;
    [this.entrant, this.removed] = [undefined, true];
    this.onChange();
  }

  /** @param {string} name */
  async join(name) {
    /** @type {Entrant} */
    const entrant = await call(`contests/${this.state.watch_id}/entrants`, { name, join_id: randomName() });
    keep(this.state, { entrant });
    lastName.set({ name: entrant.name });
    [this.entrant, this.linked, this.removed] = [entrant, undefined, false];
    await this.refresh();
  }

  /**
   * Adds an entrant for each line, and keeps their secrets. It also keeps the names that were refused or not reached.
   * @param {string} lines
   */
  async invite(lines) {
    const names = lines.split("\n").filter((line) => line.trim());
    /** @type {string[]} */
    const refused = [];
    let why = "";
    for (const [place, name] of names.entries()) {
      keep(this.state, { left: { names: [...refused, ...names.slice(place)], why } });
      try {
        const entrant = await call(`contests/${this.id}/entrants`, { name, join_id: randomName() });
        keep(this.state, { invited: [...(kept(this.state.watch_id).invited ?? []), entrant] });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refused.push(name);
        why ||= `${name}: ${error.message}`;
      }
    }
    keep(this.state, { left: { names: refused, why } });
    await this.refresh();
  }

  /**
   * Does what only the organiser may. The reply is dropped, since it may hold the entrants' cells.
   * @param {"open" | "close" | `entrants/${number}/remove`} action
   */
  async order(action, body = {}) {
    await request(`contests/${this.id}/${action}`, body);
    await this.refresh();
  }

  /** Goes on to the rematch under the same name. For the host, it makes the rematch too. */
  async rematch() {
    if (this.#movingOn) return;
    this.#movingOn = true;
    try {
      /** @type {State} */
      const state = await (this.id
        ? call(`contests/${this.id}/rematch`, {})
        : call(`contests/${this.state.next_watch_id}`));
      if (state.id) keep(state, { id: state.id });
      if (this.own) keep(this.state, { movedOn: true });
      const next = new Contest(state);
      if (this.own && !next.entrant && !next.closed) await next.join(this.own.name).catch(showError);
      location.href = link(next.address);
    } finally {
      this.#movingOn = false;
    }
  }
}
