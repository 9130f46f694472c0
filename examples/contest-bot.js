// A bot that enters a contest and plays all its boards: node examples/contest-bot.js URL ENTRANT_ID
// Where entry is open, it can also join by itself:       node examples/contest-bot.js URL WATCH_ID NAME
//
// It uses no hints. It follows what single numbers prove, and otherwise guesses: `choose` is the part to improve.
const [server, key, name] = process.argv.slice(2);

/** @typedef {{row: number, col: number}} Cell */

const STEPS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

/** @param {number} seconds */
const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

/**
 * Calls the API, and waits whenever the server is busy or the contest has not opened.
 * @param {string} path
 * @param {object} [body] With one, it is a POST.
 * @returns {Promise<any>}
 */
async function call(path, body) {
  for (;;) {
    const reply = await fetch(`${server}/api/v1${path}`, { method: body ? "POST" : "GET", body: JSON.stringify(body) });
    const answer = await reply.json();
    if (reply.ok) return answer;
    if (!reply.headers.has("retry-after") && answer.code !== "contest_not_open") throw new Error(answer.error);
    await sleep(Number(reply.headers.get("retry-after") ?? 1));
  }
}

/**
 * The cells to open next. It marks the mines that it finds as `F`.
 * @param {string[][]} grid
 * @returns {Cell[]}
 */
function choose(grid) {
  /** @type {Cell[][]} */
  const [numbers, closed] = [[], []];
  for (const [row, line] of grid.entries()) {
    for (const [col, sign] of line.entries()) {
      if (sign === ".") closed.push({ row, col });
      else if (Number(sign) > 0) numbers.push({ row, col });
    }
  }
  /** @type {(cell: Cell, sign: string) => Cell[]} */
  const around = ({ row, col }, sign) =>
    STEPS.map(([down, across]) => ({ row: row + down, col: col + across })).filter(
      (other) => grid[other.row]?.[other.col] === sign,
    );
  /** @param {Cell} cell */
  const minesLeft = (cell) => Number(grid[cell.row][cell.col]) - around(cell, "F").length;

  for (const cell of numbers) {
    const near = around(cell, ".");
    if (minesLeft(cell) === near.length) for (const { row, col } of near) grid[row][col] = "F";
  }
  const safe = new Map(
    numbers
      .flatMap((cell) => (minesLeft(cell) === 0 ? around(cell, ".") : []))
      .map((cell) => [`${cell.row} ${cell.col}`, cell]),
  );
  const unknown = closed.filter(({ row, col }) => grid[row][col] === ".");
  return safe.size > 0 ? [...safe.values()] : [unknown[Math.floor(Math.random() * unknown.length)]];
}

const id = name ? (await call(`/contests/${key}/entrants`, { name })).id : key;
const { contest } = await call(`/entrants/${id}`);
const { boards } = await call(`/contests/${contest}`);
let won = 0;
for (let board = 0; board < boards; board++) {
  // After a restart this gives the same game again, as it stands.
  const game = await call(`/entrants/${id}/games/${board}`, {});
  const grid = game.rows.map((/** @type {string} */ row) => [...row]);
  let { status } = game;
  while (status === "playing") {
    const moves = choose(grid).map((cell) => ({ action: "reveal", ...cell }));
    const update = await call(`/games/${game.id}/moves`, { moves, batch_id: crypto.randomUUID() });
    for (const { row, col, value } of update.changes) grid[row][col] = value;
    status = update.status;
  }
  if (status === "won") won++;
}
console.log(`won ${won} of ${boards}`);
