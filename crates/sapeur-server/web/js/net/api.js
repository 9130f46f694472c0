// The game API. A request is repeated until Sapeur itself answers it, so callers see only real refusals, and never what
// a proxy says in its place.

import { language } from "../text/words.js";

/**
 * @typedef {import("../../../api.js").components["schemas"]} Schemas
 * @typedef {Schemas["Cell"]} Cell
 * @typedef {Schemas["Position"]} Position
 * @typedef {Omit<Position, "rows">} Size
 * @typedef {Pick<Review, "layout" | "start">} Layout
 * @typedef {Schemas["Progress"]} Progress
 * @typedef {Schemas["Update"]} Update
 * @typedef {Schemas["WatchedGame"] & Partial<Schemas["Game"]>} Snapshot
 * @typedef {Schemas["Batch"]} Batch
 * @typedef {Schemas["BatchResult"]} Answer
 * @typedef {{action: Extract<Schemas["Action"], "reveal" | "flag" | "unflag" | "chord">} & Cell} CellMove
 * @typedef {CellMove | {action: Exclude<Schemas["Action"], CellMove["action"]>}} Move
 * @typedef {Schemas["Analysis"]} Analysis
 * @typedef {Schemas["Hint"]} Hint
 * @typedef {Schemas["ReviewSoFar"] & {layout: string[], metrics: Schemas["ReviewMetrics"]}} Review One that shows its mines.
 * @typedef {Schemas["ReviewMove"]} ReviewMove
 * @typedef {Schemas["Failure"]} Failure
 */

/** @typedef {"slow" | "busy" | "offline"} Trouble */

const PASSING_STATUSES = [408, 429, 503];
/** How long a request may go unanswered before the player is told. */
const SLOW_MS = 2000;
/** How long a try is given. It doubles whenever it runs out, for the sake of slow lines and long jobs. */
const PATIENCE_MS = { first: 5000, most: 40_000 };

/** The server's refusal of a request. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Failure} body
   */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.body = body;
  }
}

/**
 * @param {unknown} error
 * @param {...Failure["code"]} codes
 * @returns {error is Refusal}
 */
export const isRefusal = (error, ...codes) => error instanceof Refusal && codes.includes(error.body.code);

/**
 * Whether the same request is worth repeating. Whether to try again for a layout, or for room on a full disk, is the
 * player's choice.
 * @param {Refusal} refusal
 */
const isPassing = ({ status, body }) =>
  PASSING_STATUSES.includes(status) && !["no_layout", "storage_full"].includes(body.code);

/** @param {string} path */
export const address = (path) => `api/v1/${path}`;

/**
 * An id from the page's address, as a part of a path that it cannot lead out of.
 * @param {string | null} id
 */
export const pathPart = (id) => id?.replace(/[^\w-]/g, "") || "-";

/** A name that no other tab or player will choose: a UUID with no hyphens. `randomUUID` would need HTTPS. */
export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, "0")).join("");

/** @param {number} ms */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** What holds up each request that is held up. @type {Map<object, Trouble>} */
const troubles = new Map();

export const connection = {
  /** Called with the trouble of the request that has waited longest. @type {(trouble?: Trouble) => void} */
  onTrouble: () => {},
};

/**
 * @param {object} request
 * @param {Trouble} [trouble]
 */
function report(request, trouble) {
  if (trouble) troubles.set(request, trouble);
  else if (!troubles.delete(request)) return;
  connection.onTrouble([...troubles.values()][0]);
}

/**
 * The bytes of the reply. With a body it is a POST, of JSON unless the body is a blob.
 * @param {string} path
 * @param {object} [body] Its `toJSON`, if it has one, is called for each try.
 * @param {AbortSignal} [signal]
 * @param {boolean} [keepalive] Whether the request outlives the page.
 */
export async function request(path, body, signal, keepalive = false) {
  const raw = body instanceof Blob;
  const headers = { "accept-language": language, "content-type": `application/${raw ? "octet-stream" : "json"}` };
  const options = { method: body ? "POST" : "GET", headers, keepalive };
  const slow = setTimeout(() => troubles.has(options) || report(options, "slow"), SLOW_MS);
  try {
    for (let wait = 200, patience = PATIENCE_MS.first; ; wait = Math.min(2 * wait, 2000)) {
      const timeout = AbortSignal.timeout(patience);
      const reply = await attempt(path, {
        ...options,
        body: raw ? body : JSON.stringify(body),
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      signal?.throwIfAborted();
      if (reply instanceof ArrayBuffer) return reply;
      if (reply && !isPassing(reply.refusal)) throw reply.refusal;
      if (timeout.aborted) patience = Math.min(2 * patience, PATIENCE_MS.most);
      report(options, reply ? "busy" : timeout.aborted ? "slow" : "offline");
      await sleep(reply?.retryMs || wait);
    }
  } finally {
    clearTimeout(slow);
    report(options);
  }
}

/**
 * One try. It gives nothing unless a whole reply arrives that is Sapeur's, whose API sends no pages, and gives every
 * error a sentence and a code.
 * @param {string} path
 * @param {RequestInit} options
 */
async function attempt(path, options) {
  try {
    const reply = await fetch(address(path), options);
    if (reply.headers.get("content-type")?.includes("html")) return undefined;
    if (reply.ok) return await reply.arrayBuffer();
    const body = await reply.json();
    if (typeof body.error !== "string" || typeof body.code !== "string") return undefined;
    return { refusal: new Refusal(reply.status, body), retryMs: 1000 * Number(reply.headers.get("retry-after")) };
  } catch {
    return undefined;
  }
}

/** @param {ArrayBuffer} bytes */
export const text = (bytes) => new TextDecoder().decode(bytes);

/**
 * A request whose reply is JSON.
 * @type {(...given: Parameters<typeof request>) => Promise<any>}
 */
export const call = async (...given) => JSON.parse(text(await request(...given)));

/**
 * A part of the page that is loaded when it is first wanted. If that fails, it is tried again once the server answers.
 * @template Part
 * @param {() => Promise<Part>} load
 */
export const loadPart = (load) => load().catch(() => request("sentences/en").then(load));
