// What the browser remembers. Where storage is blocked or full, it is remembered until the page closes.

const PREFIX = "sapeur.";

/**
 * @template T
 * @param {string} name
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function saved(name, initial, area = "localStorage") {
  const key = PREFIX + name;
  /** @type {T | undefined} */
  let unsaved;
  return {
    /** @returns {T} */
    get() {
      try {
        return unsaved ?? { ...initial, ...JSON.parse(window[area].getItem(key) ?? "{}") };
      } catch {
        return { ...initial };
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
    remove() {
      unsaved = undefined;
      try {
        window[area].removeItem(key);
      } catch {
        // Nothing was stored.
      }
    },
    /** @param {Partial<T>} fields */
    patch(fields) {
      this.set({ ...this.get(), ...fields });
    },
  };
}

/**
 * The rest of each stored name that begins so.
 * @param {string} start
 */
export function savedNames(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

/**
 * Many things of one kind, each under a name of its own, so that tabs that write at once lose none of each other's.
 * @template T
 * @param {string} start
 * @param {T} initial
 */
export function savedEach(start, initial) {
  /** @type {Map<string, ReturnType<typeof saved<T>>>} */
  const used = new Map();
  /** @param {string} name */
  function of(name) {
    const found = used.get(name) ?? saved(start + name, initial);
    used.set(name, found);
    return found;
  }
  return { of, all: () => [...new Set([...savedNames(start), ...used.keys()])].map(of) };
}

/** Whether what is saved outlives the page. */
export const savesLast = () => savedNames("preferences").length > 0;

export const preferences = saved("preferences", {
  width: 9,
  height: 9,
  mines: 10,
  no_guess: false,
  firstClick: "opening",
  theme: "auto",
  language: "auto",
  /** Whether a press on a number flags its neighbours, when all must be mines. */
  flagAround: false,
  /** For a shape of board, the side of a cell in pixels, or 0 to fit the window. @type {Record<string, number>} */
  cellSizes: {},
  cellSize: 0,
  lastGame: "",
  /** @type {import("./scenes/challenge.js").Challenge} */
  lastChallenge: {},
});
