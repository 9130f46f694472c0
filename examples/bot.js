// A bot that wins no-guess games: node examples/bot.js [URL] [GAMES]
const [server = "http://127.0.0.1:8080", games = "10"] = process.argv.slice(2);

/**
 * Posts to the game API, waiting whenever the server asks it to.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function post(path, body) {
  const reply = await fetch(`${server}/api/v1${path}`, { method: "POST", body: JSON.stringify(body) });
  const answer = await reply.json();
  if (reply.ok) return answer;
  if (!reply.headers.has("retry-after")) throw new Error(answer.error);
  await new Promise((resume) => setTimeout(resume, 1000 * Number(reply.headers.get("retry-after"))));
  return post(path, body);
}

for (let number = 1; number <= Number(games); number++) {
  let { id, status } = await post("/games", { preset: "expert", no_guess: true, start: { row: 8, col: 15 } });
  while (status === "playing") {
    /** @type {{safe: {row: number, col: number}[]}} */
    const { safe } = await post(`/games/${id}/probabilities`);
    const moves = safe.map((cell) => ({ action: "reveal", ...cell }));
    ({ status } = await post(`/games/${id}/moves`, { moves }));
  }
  console.log(`game ${number}: ${status}`);
}
