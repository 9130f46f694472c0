// The package gives what the native build gives.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Server } from "../../../tests/web/rig.js";
import { ROOT } from "../build/paths.js";
import { expect, LAYOUT, lines, native, POSITIONS, sapeur, test } from "./support.js";

const { analyze, Game, generate, hint, selfPlay, write } = sapeur;

test("every known position is within 1e-9", () => {
  expect(POSITIONS.length).toBe(208);
  for (const position of POSITIONS) {
    const [found, known] = [analyze(position).probability.flat(), position.probability.flat()];
    const isOff = (chance, at) =>
      chance === null ? found[at] !== null : !(Math.abs((found[at] ?? 2) - chance) <= 1e-9);
    expect([found.length, known.findIndex(isOff)], position.name).toEqual([known.length, -1]);
  }
});

test("their odds and hints are the native ones, to the last bit", () => {
  const asked = POSITIONS.map(
    ({ width, height, mines, rows }) => `${JSON.stringify({ width, height, mines, rows })}\n`,
  );
  const reports = lines(native("analyze - --json --hint", asked.join("")));
  for (const [at, position] of POSITIONS.entries()) {
    expect(JSON.stringify({ ...analyze(position), hint: hint(position) }), position.name).toBe(
      JSON.stringify(reports[at]),
    );
  }
});

test("so are the games that effort plays out", () => {
  const position = { width: 9, height: 9, mines: 10, rows: ["1........", ...Array(8).fill(".........")] };
  const [report] = lines(native("analyze - --json --hint --effort 1", JSON.stringify(position)));
  expect(report.hint.guess.why).toBe("played_out");
  expect(hint({ ...position, effort: 1 })).toEqual(report.hint);
});

test("seeds give the same boards", () => {
  const KINDS = {
    "--preset expert": { preset: "expert" },
    "--preset beginner --first-click opening --start 0,8": { firstClick: "opening", start: { row: 0, col: 8 } },
    "--preset expert --no-guess": { preset: "expert", noGuess: true },
    "--width 30 --height 16 --mines 170 --no-guess": { width: 30, height: 16, mines: 170, noGuess: true },
  };
  const first = 2n ** 64n - 40n;
  for (const [flags, options] of Object.entries(KINDS)) {
    const boards = lines(native(`generate ${flags} --seed ${first} --count 40 --format json`));
    const ours = boards.map((_, at) => generate({ ...options, seed: first + BigInt(at) }));
    expect(ours, flags).toMatchObject(boards.map(({ rows, start }) => ({ layout: rows, start })));
  }
});

test("a very large board is laid and solved alike, in 32 bits", () => {
  const options = { width: 1000, height: 700, mines: 90_000, noGuess: true, seed: 1 };
  const file = native("generate --width 1000 --height 700 --mines 90000 --no-guess --seed 1 --format json");
  const board = generate(options);
  expect(write(board, "json") === String(file)).toBe(true);
  const game = new Game(board);
  const [report] = lines(native("analyze - --json --hint", file));
  expect(JSON.stringify({ ...analyze(game), hint: hint(game) }) === JSON.stringify(report)).toBe(true);
});

test("every released no-guess board is kept", () => {
  const released = readFileSync(join(ROOT, "crates/sapeur-solver/tests/data/seeds.txt"), "utf8").match(/^\d.*/gm);
  expect(released.length).toBeGreaterThan(50);
  for (const line of released) {
    const [seed, hash] = line.split(" ").slice(5);
    const [width, height, mines, row, col] = line.split(" ").map(Number);
    const { layout } = generate({ width, height, mines, noGuess: true, seed, start: { row, col } });
    const places = [...layout.join("").matchAll(/\*/g)].map(({ index }) => BigInt(index));
    expect(String(places.reduce((sum, place) => BigInt.asUintN(64, sum * 1000003n + place), 0n)), line).toBe(hash);
  }
});

test("every format is written alike", () => {
  for (const format of ["text", "json", "mbf", "tatham", "link", "discord"]) {
    expect(Buffer.from(write(generate({ seed: 7 }), format))).toEqual(native(`generate --seed 7 --format ${format}`));
  }
});

test("self-play wins the same games, by the same moves", () => {
  for (const [preset, games] of Object.entries({ beginner: 1000, expert: 200 })) {
    const [tally] = lines(native(`selfplay --preset ${preset} --games ${games} --seed 5 --json`));
    expect(tally).toMatchObject(selfPlay(games, { preset, seed: 5 }));
  }
  for (const seed of [1, 2, 3]) {
    const [game, played] = [new Game({ preset: "expert", seed }), []];
    for (let next = game.hint(); next; next = game.hint()) {
      played.push(next);
      game.reveal(next.row, next.col);
    }
    expect(played).toEqual(lines(native(`selfplay --preset expert --seed ${seed} --show --json`)));
  }
});

test("a game, its odds, its hint and its review have the game API's shapes", async () => {
  const server = await new Server().start();
  const timeless = (value) => JSON.parse(JSON.stringify(value, (key, part) => (/_ms$|_second$/.test(key) ? 0 : part)));
  try {
    const [game, path] = [new Game({ layout: LAYOUT }), `games/${(await server.call("games", { layout: LAYOUT })).id}`];
    const both = async (action, row, col) => {
      const refusal = game.refusal(action, row, col);
      const { results } = await server.call(`${path}/moves`, { moves: [{ action, row, col }] });
      expect([refusal ?? "applied", game[action](row, col)]).toEqual([results[0], results[0] === "applied"]);
    };
    await both("reveal", 0, 5);
    await both("flag", 4, 0);
    await both("chord", 1, 2);
    expect(game.analyze()).toEqual(await server.call(`${path}/probabilities`, {}));
    expect(game.hint()).toEqual(await server.call(`${path}/hint`, {}));
    await both("reveal", 0, 0);
    expect(timeless(await server.call(path))).toMatchObject(timeless(game));
    expect(timeless(game.review())).toEqual(timeless(await server.call(`${path}/review`)));
  } finally {
    await server.stop();
  }
});
