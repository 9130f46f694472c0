// Games, files and errors.

import { setTimeout as sleep } from "node:timers/promises";
import { expect, LAYOUT, lines, native, node, sapeur, test, thrown } from "./support.js";

const { analyze, Game, generate, hint, hintSentences, metrics, parse, parseAll, selfPlay, write } = sapeur;

/** Enough new games to push every other out of the engine. */
function crowd() {
  for (let count = 0; count < 8; count++) new Game({ width: 2000, height: 2000, mines: 1 });
}

test("moves say whether they were allowed, and undo takes them back", () => {
  const game = new Game({ layout: LAYOUT });
  expect([game.width, game.height, game.mines, game.status]).toEqual([6, 5, 4, "ready"]);
  expect([game.reveal(0, 1), game.reveal(0, 1), game.refusal("reveal", 0, 1)]).toEqual([true, false, "already_open"]);
  expect([game.chord(0, 1), game.flag(0, 0), game.flag(0, 0)]).toEqual([false, true, false]);
  expect(game.changes).toEqual([{ row: 0, col: 0, value: "F" }]);
  expect([game.chord(0, 1), game.unflag(0, 0), game.reveal(0, 0)]).toEqual([true, true, true]);
  expect([game.status, game.rows[0], game.rows[2][3], game.hint(), game.assisted]).toEqual([
    "lost",
    "X10000",
    "*",
    null,
    false,
  ]);
  expect([game.undo(), game.status, game.rows[2][3], game.assisted]).toEqual([true, "playing", ".", true]);
  expect([game.resign(), game.review().ending, game.refusal("pause")]).toEqual([true, "resigned", "game_over"]);
});

test("the clock runs from the first reveal, and not in a pause", async () => {
  const game = new Game({ layout: LAYOUT });
  await sleep(20);
  expect(game.elapsedMs).toBe(0);
  game.reveal(0, 5);
  await sleep(30);
  game.pause();
  const stopped = game.elapsedMs;
  await sleep(30);
  expect([stopped >= 25, game.elapsedMs, game.paused, game.resume()]).toEqual([true, stopped, true, true]);
  expect(game.toJSON().paused_ms).toBeGreaterThanOrEqual(25);
});

test("help is noted, comes in three languages, and keeps the mines secret", () => {
  for (const help of ["hint", "analyze", "review"]) {
    const game = new Game({ preset: "expert" });
    game.reveal(8, 8);
    expect(game.toJSON().ranked).toBe(true);
    expect(JSON.stringify([game[help](), game])).not.toContain("*");
    expect(game.toJSON()).toMatchObject({ assisted: true, ranked: false });
  }
  const game = new Game({ layout: LAYOUT, start: { row: 0, col: 5 } });
  for (const [language, word] of Object.entries({ en: "row", ru: "строка", "pt-BR": "linha" })) {
    expect(game.hint(language).text).toContain(word);
    expect(hint(game, language).text).toContain(word);
    expect(hintSentences(language).cell).toContain(word);
  }
  expect(game.review("ru").text).toMatch(/[а-я]/);
});

test("a save loads here and in the native build, and a copy goes its own way", () => {
  const game = new Game({ preset: "expert", noGuess: true });
  game.flag(0, 0);
  const unstarted = Game.load(game.save());
  expect([unstarted.reveal(8, 8), unstarted.rows[8][8], unstarted.rows[0][0]]).toEqual([true, "0", "F"]);
  game.reveal(8, 8);
  expect(Game.load(game.save()).save()).toBe(game.save());
  expect(lines(native("analyze - --json", game.save()))[0].probability).toEqual(analyze(game).probability);
  const copy = game.copy();
  expect(copy.save()).toBe(game.save());
  expect([copy.resign(), game.status]).toEqual([true, "playing"]);
});

test("a loaded game's clock goes on from its last move, however long ago that was", () => {
  const game = new Game({ layout: ["*.*.."] });
  game.reveal(0, 1);
  game.flag(0, 0);
  const times = [1000, 3000];
  const loaded = Game.load(game.save().replace(/"at_ms":\d+/g, () => `"at_ms":${times.shift()}`));
  loaded.resign();
  expect(loaded.elapsedMs).toBeGreaterThanOrEqual(2000);
  expect(loaded.elapsedMs).toBeLessThan(86_400_000);
});

test("games with no seed differ", () => {
  const opened = () => new Game({ preset: "expert", start: { row: 0, col: 0 } });
  expect(lines(opened().save())[1].layout).not.toEqual(lines(opened().save())[1].layout);
  expect(generate({ preset: "expert" })).not.toEqual(generate({ preset: "expert" }));
});

test("a game that the engine has dropped comes back whole", () => {
  const games = [new Game({ preset: "expert", noGuess: true }), Game.load(new Game({ preset: "expert" }).save())];
  const steps = [
    (game) => game.reveal(8, 8),
    (game) => game.reveal(8, 8),
    (game) => game.hint(),
    (game) => game.undo(),
  ];
  for (const step of [...steps, steps[0], (game) => game.pause(), (game) => game.resign()]) {
    games.forEach(step);
    const saves = games.map((game) => game.save());
    crowd();
    expect(games.map((game) => game.save())).toEqual(saves);
  }
});

test("a game that outgrows the engine's spare memory is not replayed for each move", () => {
  const game = new Game();
  let allowed = 0;
  for (let count = 0; count < 1_100_000; count++) allowed += game.flag(0, 0) + game.unflag(0, 0);
  expect(allowed).toBe(2_200_000);
});

test("listeners hear of each change until they leave", () => {
  const [game, heard] = [new Game({ layout: LAYOUT }), []];
  const leave = game.subscribe(() => heard.push(game.status));
  for (const row of [0, 0]) game.reveal(row, 5);
  game.undo();
  leave();
  game.resign();
  expect(heard).toEqual(["playing", "ready"]);
});

test("boards go through files", () => {
  const board = generate({ preset: "intermediate", noGuess: true });
  for (const format of ["text", "json", "mbf", "tatham", "link", "discord"]) {
    expect(parse(write(board, format)).layout, format).toEqual(board.layout);
  }
  expect(new Game(parse(write(board, "tatham"))).status).toBe("playing");
  expect(parseAll(write(board, "json").repeat(3))).toHaveLength(3);
  const utf16 = Buffer.from(`\ufeff${write(board)}`, "utf16le");
  for (const file of [utf16, Buffer.from(utf16).swap16(), new Uint8Array(utf16).buffer])
    expect(parse(file).layout).toEqual(board.layout);
  expect(metrics({ layout: ["*..", "..."] })).toMatchObject({ bbbv: 2, openings: 1, islands: 1 });

  const pasted = ". 1 x\n. 1 x\n1 1 x\nx x x";
  expect(thrown(() => parse(pasted))).toMatchObject({ code: "unreadable_file", evidence: { needs: "mines" } });
  const position = parse(pasted, { mines: 2, language: "pt" });
  expect(position).toMatchObject({ kind: "position", rows: ["01.", "01.", "11.", "..."] });
  expect(position.notes[0]).toContain("posição");
  expect(analyze(position).safe).toContainEqual({ row: 2, col: 2 });
});

test("flags are opinions unless they are trusted", () => {
  const position = { rows: ["F1.."], mines: 1 };
  expect(analyze(position).probability).toEqual([[0.5, null, 0.5, 0]]);
  expect(analyze({ ...position, trustFlags: true }).probability).toEqual([[1, null, 0, 0]]);
  expect(analyze({ rows: [".1.F"], mines: 1 }).wrong_flags).toEqual([{ row: 0, col: 3 }]);
});

test("bad input gets an error with a code, which names the cause", () => {
  const game = new Game();
  for (const [work, code, cause] of [
    [() => new Game("expert"), "wrong_type", "options"],
    [() => new Game({ preset: "hard" }), "invalid_field", "preset"],
    [() => new Game({ no_guess: true }), "invalid_field", "noGuess"],
    [() => new Game({ noGuess: "yes" }), "invalid_field", "noGuess"],
    [() => new Game({ layout: LAYOUT, firstClick: "safe" }), "conflicting_fields", "firstClick"],
    [() => new Game({ width: 5 }), "missing_field", "height"],
    [() => new Game({ width: Number.NaN, height: 5, mines: 1 }), "invalid_field", "width"],
    [() => new Game({ width: 5000, height: 5, mines: 1 }), "out_of_range", "width"],
    [() => new Game({ width: 2 ** 32 + 5, height: 5, mines: 1 }), "invalid_field", "width"],
    [() => new Game({ width: 9, height: 9, mines: 70, noGuess: true }), "too_dense", "70"],
    [() => new Game({ seed: -1 }), "invalid_seed", "seed"],
    [() => new Game({ seed: 2 ** 53 }), "invalid_seed", "bigint"],
    [() => game.reveal(9, 0), "out_of_range", "row"],
    [() => game.reveal(2 ** 32, 0), "out_of_range", "row"],
    [() => game.flag(0, 0.5), "out_of_range", "col"],
    [() => game.flag(0), "wrong_type", "col"],
    [() => game.refusal("dig", 0, 0), "invalid_field", "action"],
    [() => game.hint("fr"), "invalid_field", "language"],
    [() => Game.load("{"), "unreadable_file", "Line 1"],
    [() => analyze({ rows: "1.", mines: 1 }), "wrong_type", "rows"],
    [() => analyze({ rows: ["1.\n.."], mines: 1 }), "wrong_type", "rows"],
    [() => analyze({ rows: ["1.", "."], mines: 1 }), "invalid_field", "row 1"],
    [() => analyze({ rows: ["1."], mines: 1, width: 3 }), "invalid_field", "width"],
    [() => analyze({ rows: ["1."], mines: -1 }), "out_of_range", "mines"],
    [() => analyze({ rows: ["1."] }), "wrong_type", "mines"],
    [() => parse("hello"), "unreadable_file", "Not a board"],
    [() => parse("*.", { mine: 1 }), "invalid_field", "mine"],
    [() => write({}), "wrong_type", "layout"],
    [() => write({ layout: LAYOUT }, "pdf"), "invalid_field", "format"],
    [() => selfPlay(0), "out_of_range", "games"],
  ]) {
    expect(thrown(work), String(work)).toMatchObject({ code, message: expect.stringContaining(cause) });
  }
  expect(game.toJSON()).toMatchObject({ status: "ready", assisted: false });
  const impossible = thrown(() => hint({ rows: ["3.", ".0"], mines: 1 }, "ru"));
  expect(impossible).toMatchObject({ code: "impossible", message: expect.stringMatching(/[а-я]/) });
  expect(impossible.evidence).toEqual({ conflict: [{ row: 0, col: 0 }], mine_total: false });
});

test("no odd value in any place makes the engine fail", () => {
  const cycle = [];
  cycle.push(cycle);
  const numbers = [0, -1, 1.5, 2 ** 31, 2 ** 32 - 1, 1e300, Number.NaN, Number.POSITIVE_INFINITY, 10n ** 30n];
  const odd = [
    ...numbers,
    undefined,
    null,
    true,
    "",
    "\ud800",
    "é".repeat(9999),
    Symbol("odd"),
    () => {},
    [],
    [""],
    [1],
    new Array(3),
    {},
    cycle,
  ];
  const game = new Game({ layout: LAYOUT });
  const keyed = (keys, work) => keys.split(" ").map((key) => (value) => work({ [key]: value }));
  const places = [
    ...[analyze, hint, generate, metrics, write, parse, hintSentences, Game.load, (value) => new Game(value)],
    ...["refusal", "hint", "review"].map((name) => (value) => game[name](value)),
    ...[(value) => game.flag(value, value), (value) => selfPlay(1, value), (value) => write({ layout: LAYOUT }, value)],
    ...keyed(
      "preset width height mines firstClick noGuess seed layout start",
      (field) => new Game({ width: 5, height: 5, mines: 3, ...field }),
    ),
    ...keyed("row col", (field) => generate({ start: { row: 0, col: 0, ...field } })),
    ...keyed("rows mines width trustFlags", (field) => analyze({ rows: ["1."], mines: 1, ...field })),
    ...keyed("mines signs kind language", (field) => parse("1..\n...", field)),
  ];
  const faults = [];
  for (const [at, place] of places.entries()) {
    for (const value of odd) {
      try {
        place(value);
      } catch (error) {
        if (!(error instanceof sapeur.SapeurError) || error.code === "internal") faults.push([at, value, error]);
      }
    }
  }
  expect(faults).toEqual([]);
});

test("a position that is too complex says so, counts as help, and leaves all working", () => {
  const { layout } = generate({ width: 61, height: 61, mines: 1300, seed: 1 });
  const isClue = (row, col) => row % 2 === 1 && col % 2 === 1;
  const game = new Game({
    layout: layout.map((line, row) => line.replace(/./g, (sign, col) => (isClue(row, col) ? "." : sign))),
  });
  for (let row = 1; row < 61; row += 2) for (let col = 1; col < 61; col += 2) game.reveal(row, col);
  const { rows } = game;
  const { code, evidence } = thrown(() => game.analyze());
  expect([code, evidence.safe.length > 0, game.assisted, game.rows]).toEqual(["too_complex", true, true, rows]);
  expect(analyze({ rows: ["1."], mines: 1 }).mines).toEqual([{ row: 0, col: 1 }]);
});

test("an engine that runs out of memory is replaced, and no game is lost", () => {
  const script = `import { Game, generate } from "sapeur";
    const game = new Game({ preset: "expert", start: { row: 8, col: 8 } });
    const saved = game.save();
    try { generate({ width: 4096, height: 4096, mines: 1000 }) } catch (error) { console.log(error.code) }
    console.log([game.save() === saved, game.resign()].join(" "))`;
  expect(node("--wasm-max-mem-pages=200", "--input-type=module", "--eval", script)).toBe("internal\ntrue true\n");
});
