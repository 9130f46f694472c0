import { readFileSync } from "node:fs";
import { apiTypes, FILE } from "../../scripts/api-types.js";
import { bring, expect, LAYOUT, test } from "./fixtures.js";

const POSITION = "3x3x1\n01H\n01H\n01H";

test("a hint marks its cell and its proof, until a cell opens", async ({ page, player, server }) => {
  await player.start();
  await player.dig(0, 5);
  await player.button("Hint").click();
  await expect(player.title).toHaveText("A safe cell");
  const { row, col, highlight } = await server.call(`games/${player.id}/hint`, {});
  await expect(player.cell(row, col)).toHaveAttribute("data-mark", "safe");
  await expect(page.locator('#board [data-mark="clue"]')).toHaveCount(highlight.numbers.length);
  await expect(page.locator("#note")).toContainText(`A (row ${row + 1}, column ${col + 1}) is safe`);
  await player.dig(row, col);
  await expect(page.locator("#board [data-mark]")).toHaveCount(0);
});

test("the odds follow the game, and keep it out of the records", async ({ page, player }) => {
  await player.visit();
  await player.next(() => page.getByRole("switch").click());
  await player.button("Odds").click();
  await expect(player.cell(0, 0)).toHaveAccessibleName("closed, row 1, column 1, 0% chance of a mine");
  await player.dig(4, 4);
  const proved = page.locator('[data-heat="safe"]');
  await expect(proved.or(page.locator("#metrics")).filter({ visible: true }).first()).toBeVisible();
  await player.solve((row, col) => player.cell(row, col).click());
  await expect(page.locator("#badges")).toHaveText("Assisted");
  await player.button("Records").click();
  await expect(page.locator("#no-records")).toBeVisible();
});

test("the review steps through the moves, with each one's grade and the odds then", async ({ page, player }) => {
  await player.start();
  await player.dig(0, 5);
  const opening = await player.rows();
  await player.cell(0, 0).click({ button: "right" });
  await player.dig(4, 5);
  const { metrics, moves } = await player.review();
  await expect(page.locator("#metrics dd").nth(1)).toHaveText(`${metrics.solved_bbbv}/${metrics.bbbv}`);

  await player.button("Review").click();
  await expect(player.title).toHaveText("Needless guess");
  await expect(player.cell(4, 5)).toHaveText(String(Math.round(100 * moves[2].probability)));
  await expect(player.cell(moves[2].best.row, moves[2].best.col)).toHaveAttribute("data-mark", "safe");
  await player.button("Previous move").click();
  expect(await player.rows()).toEqual(opening);
  await page.getByRole("slider").fill("0");
  await expect(player.title).toHaveText("First click");
  await player.button("Next risky move").click();
  await expect(page.locator("#step")).toHaveText("Move 3 of 3");
  await player.button("Next move").click();
  await player.shows(4, 5, "X");
});

test("a wrong flag is the next hint until it is off, and is a mistake in the odds and the review", async ({
  page,
  player,
}) => {
  await player.start();
  await player.dig(0, 5);
  const [{ row, col }] = (await player.server.call("analyses", await player.game())).safe.slice(-1);
  const flag = () => player.cell(row, col).click({ button: "right" });
  await flag();
  await player.button("Odds").click();
  await expect(player.cell(row, col)).toHaveAccessibleName(/^wrong flag/);
  await player.button("Hint").click();
  await expect(player.cell(row, col)).toHaveAttribute("data-mark", "safe");
  await expect(page.locator("#note")).toContainText("take it off");
  await flag();
  await expect(page.locator("#note")).toContainText("is safe");
  await expect(page.locator("#note")).not.toContainText("take it off");

  await player.dig(4, 5);
  await player.button("Review").click();
  await player.button("Next risky move").click();
  await expect(page.locator("#step")).toHaveText("Move 2 of 4");
  await expect(player.title).toHaveText("Wrong flag");
});

test("a dropped file is played, and the finished board is exported", async ({ page, player }) => {
  const mbf = [4, 3, 0, 2, 0, 0, 3, 2];
  await player.visit();
  await player.next(() => bring(page, "drop", mbf));
  await player.dig(0, 1);
  await player.button("Share").click();
  await expect(page.locator("#export-text")).toHaveValue("4x3x2\nH1HH\nHHHH\nHHHH\n");
  await page.keyboard.press("Escape");
  await player.dig(2, 3);
  await player.button("Challenge a friend").click();
  await page.locator("#format").selectOption("mbf");
  await expect(page.locator("#export-text")).toHaveValue("04 03 00 02 00 00 03 02");
  const [download] = await Promise.all([page.waitForEvent("download"), player.button("Download").click()]);
  expect([download.suggestedFilename(), ...readFileSync(await download.path())]).toEqual(["sapeur.mbf", ...mbf]);
});

test("a pasted link is played, and a chosen file too", async ({ page, player }) => {
  await player.visit();
  await player.next(() => bring(page, "paste", "https://example.com/mines.html#9x9:4,4,mb071b49fbd1cb6a0d5868"));
  await player.shows(4, 4, "0");
  await player.button("Open a board").click();
  const buffer = Buffer.from(`\ufeff${LAYOUT.join("\r\n")}`);
  await page.locator("#open-file").setInputFiles({ name: "board.txt", mimeType: "text/plain", buffer });
  await expect(page.locator("[role=gridcell]")).toHaveCount(30);
  await expect(page.locator("#open-dialog")).toBeHidden();
});

test("a pasted position is analysed, even after a reload, and bad input says why", async ({ page, player }) => {
  await player.visit();
  await bring(page, "paste", POSITION);
  await expect(player.cell(1, 2)).toHaveText("100");
  await page.reload();
  await expect(player.cell(0, 2)).toHaveText("0");
  await expect(player.title).toHaveText("A safe cell");

  await bring(page, "paste", "3x1x1\n1H0");
  await expect(player.title).toHaveText("An impossible position");
  await expect(page.locator('#board [data-mark="mine"]')).toHaveCount(2);

  await player.button("Open a board").click();
  await page.locator("#open-text").fill("3x2x1\n01H\n0<b");
  await player.button("Open").click();
  await expect(page.locator("#open-error")).toContainText("<");
  await expect(page.locator("#open-text")).toHaveValue("3x2x1\n01H\n0<b");
});

test("every language has every phrase, with the same values", async () => {
  const values = (phrases) =>
    Object.entries(phrases).map(([key, text]) => [key, ...new Set(text.match(/(?<=\{)\w+/g)?.sort())].join());
  for (const folder of ["", "contests/", "history/", "review/"]) {
    const load = async (name) => (await import(`../../crates/sapeur-server/web/lang/${folder}${name}.js`)).default;
    const [en, ru, pt] = await Promise.all(["en", "ru", "pt"].map(load));
    expect(values(ru)).toEqual(values(en));
    expect(values(pt)).toEqual(values(en));
  }
});

test("the page's types are those of the OpenAPI document", async ({ server }) => {
  expect(readFileSync(FILE, "utf8"), "Run `npm run types`.").toBe(await apiTypes(server));
});

test("the catalogue of sentences is fetched once, when a hint first needs it", async ({ page, player }) => {
  const fetched = [];
  page.on("request", (request) => request.url().includes("/sentences/") && fetched.push(request.url()));
  await player.start();
  await player.dig(0, 5);
  expect(fetched).toEqual([]);
  await player.button("Hint").click();
  await expect(player.title).toHaveText("A safe cell");
  await player.dig(4, 5);
  await expect(player.button("Review")).toBeEnabled();
  expect(fetched).toHaveLength(1);
});

test("a player may resign, and the end says for how long the game was paused", async ({ page, player }) => {
  await player.visit();
  await player.next(() => player.button("Expert").click());
  await player.dig(4, 4);
  await player.button("Pause").click();
  await expect.poll(async () => (await player.game()).paused_ms).toBeGreaterThan(0);
  await player.button("Resign").click();
  await expect(player.title).toHaveText("Resigned");
  await expect(page.locator("#metrics dt").nth(1)).toHaveText("Paused");
  await player.button("Review").click();
  await expect(page.locator("#step")).toHaveText("Move 1 of 1");
  await expect(page.locator("[data-heat=safe]")).toHaveCount(480);
});

test("the review gives the regret of a poor guess", async ({ page, player }) => {
  await player.start(["*.........", ...Array(8).fill(".........."), "......****"]);
  await player.dig(0, 1);
  await player.dig(0, 0);
  await player.button("Review").click();
  const { moves, player_version } = await player.review();
  const { regret } = moves[1];
  expect(regret).toBeGreaterThan(0.1);
  await expect(page.locator("#note")).toContainText(`solver’s choice: ${Number((100 * regret).toFixed(1))}%`);
  await expect(page.locator("#player-version")).toContainText(`version ${player_version}`);
});

test.describe("in Brazil", () => {
  test.use({ locale: "pt-BR" });

  test("the page is in Portuguese, and changes to Russian with its hint", async ({ page, player, server }) => {
    await page.goto(`${server.url}#board=${encodeURIComponent(POSITION)}`);
    await expect(player.title).toHaveText("Uma casa segura");
    await expect(page.locator("#note")).toContainText("precisa de 1 mina");
    await player.button("Configurações").click();
    await page.locator("#language").selectOption("ru");
    await expect(page.locator("#note")).toContainText("нужна 1 мина");
    await expect(player.cell(0, 0)).toHaveAttribute("aria-label", "пусто, строка 1, столбец 1");
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  });
});

test("each hint of a whole game reads as a sentence in each language", async ({ page, player, server }) => {
  const { id } = await server.call("games", { preset: "intermediate", no_guess: true, seed: "3" });
  const hints = [];
  for (let status; status !== "won"; ) {
    const hint = await server.call(`games/${id}/hint`, {});
    hints.push(hint);
    ({ status } = await server.call(`games/${id}/moves`, {
      moves: [{ action: "reveal", row: hint.row, col: hint.col }],
    }));
  }
  await player.visit();
  const texts = await page.evaluate(async (hints) => {
    const modules = await Promise.all(["words", "hint", "sentences"].map((name) => import(`./js/text/${name}.js`)));
    const { setLanguage, explain, loadSentences } = Object.assign({}, ...modules);
    const text = (hint) =>
      explain(hint, 16)
        .lines.flat()
        .map((piece) => piece?.textContent ?? `${piece}`);
    const texts = [];
    for (const language of ["en", "ru", "pt"]) {
      await setLanguage(language);
      await loadSentences();
      texts.push(...hints.map((hint) => text(hint).join("")));
    }
    return texts;
  }, hints);
  for (const text of texts) expect(text).toMatch(/^(?!.*(undefined|NaN|object|[{}#|])).*A \(.*\.$/);
});
