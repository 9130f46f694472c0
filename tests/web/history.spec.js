import { readFileSync } from "node:fs";
import { audit, blockStorage, bring, easyBoard, expect, holdBack, PHONE, Player, test } from "./fixtures.js";

const EXPERT = { width: 30, height: 16, mines: 99, no_guess: false };
const EARLIER = { ...EXPERT, played: 7, won: 2, bestMs: 150_000 };

/** Expert games, an hour apart. Every other one is won, each a hundredth of a second faster than the last. */
const pastGames = (count) =>
  Array.from({ length: count }, (_, n) => ({
    watch_id: `game-${n}`,
    ended_at: new Date(Date.UTC(2026, 0, 1, n)).toISOString(),
    ...EXPERT,
    status: n % 2 ? "lost" : "won",
    elapsed_ms: 200_000 - 5 * n,
    paused_ms: 0,
    ranked: true,
    aids: [],
    ending: n % 2 ? "needless_guess" : "won",
    bbbv: 170,
    bbbv_per_second: 0.85,
    efficiency: 0.75,
  }));

const fileOf = (games, earlier = []) => JSON.stringify({ sapeur_history: 1, earlier, games });

async function openHistory(page) {
  await page.locator("#records").click();
  await expect(page.locator("#history-storage")).toBeVisible();
}

const rows = (page, name) => page.locator(`#${name}-rows tr`);
const outcome = (page) => page.locator("#history-outcome");

async function importFile(page, contents) {
  await outcome(page).evaluate((line) => line.replaceChildren());
  await page.locator("#history-file").setInputFiles({ name: "h.json", mimeType: "", buffer: Buffer.from(contents) });
  await expect(outcome(page)).toHaveText(/\.$/);
  return outcome(page).textContent();
}

async function exportFile(player) {
  const [file] = await Promise.all([player.page.waitForEvent("download"), player.button("Export").click()]);
  expect(file.suggestedFilename()).toMatch(/^sapeur-history-[\d-]{10}\.json$/);
  return readFileSync(await file.path(), "utf8");
}

async function win(player) {
  await player.dig(0, 0);
  await expect(player.button("Review")).toBeEnabled();
}

test("a finished game is listed with its figures, and leads to its review", async ({ page, player }) => {
  await player.start();
  await player.dig(0, 5);
  await player.dig(4, 5);
  const { metrics } = await player.review();
  const [address, { watch_id }] = [page.url(), await player.game()];
  await page.reload();
  await openHistory(page);
  await expect(rows(page, "game").locator("> *")).toHaveText([
    new RegExp(`${new Date().getFullYear()}.* 6×5, 4 mines`),
    "Lost: needless guess Known board",
    /^\d+\.\d\d s$/,
    /^\d[\d,]*\.\d\d$/,
    `${Math.round(100 * metrics.efficiency)}%`,
  ]);
  await expect(page.locator("#no-records")).toBeVisible();

  await page.getByRole("link", { name: /review$/ }).press("Enter");
  await expect(player.title).toHaveText("Needless guess");
  await expect(page.getByRole("slider")).toBeFocused();
  expect(page.url()).toContain(`#review=${watch_id}`);
  await page.goBack();
  await expect(player.title).toHaveText("Game over");
  expect(page.url()).toBe(address);
});

test("a game that is left before its review arrives gets its figures later", async ({ page, player }) => {
  await easyBoard(player);
  const release = await holdBack(page, "**/review");
  await player.dig(0, 0);
  await player.next(() => player.button("New game").click());
  await openHistory(page);
  await expect(rows(page, "game").locator("td").last()).toHaveText("–");
  release();
  await expect(rows(page, "game").locator("td").last()).toHaveText("100%");
});

test("an export takes the games and the earlier records to another browser, once", async ({ page, player, friend }) => {
  await page.addInitScript((tally) => {
    localStorage["sapeur.records"] ??= JSON.stringify({ "30x16x99": tally });
  }, EARLIER);
  await easyBoard(player);
  await win(player);
  await openHistory(page);
  const file = await exportFile(player);
  expect(file).not.toContain(player.id);
  expect(await importFile(page, file)).toBe("Added 0 games. 1 was here already.");

  await easyBoard(friend);
  await win(friend);
  await openHistory(friend.page);
  expect(await importFile(friend.page, file)).toBe("Added 1 game. Its earlier records are added too.");
  expect(await importFile(friend.page, file)).toBe("Added 0 games. 1 was here already.");
  const both = await exportFile(friend);
  expect(await importFile(page, both)).toBe("Added 1 game. 1 was here already.");
  for (const each of [page, friend.page]) {
    await expect(rows(each, "record").locator("td")).toHaveText(["0.00 s", "2/2", "100%", "150.00 s", "2/7", "28.6%"]);
  }
  await friend.page.keyboard.press("Escape");
  await friend.next(() => friend.button("Expert").click());
  await expect(friend.page.locator("#badges")).toHaveText("Your best: 150.00 s");
});

test("a history that an editor has saved again is read, and so is a dropped one", async ({ page, player }) => {
  await player.visit();
  await openHistory(page);
  const games = pastGames(4);
  const edited = (game) => `\ufeff${JSON.stringify({ games: [game], earlier: [], sapeur_history: 1 }, null, 2)}`;
  const files = [
    edited(games[0]).replaceAll("\n", "\r\n"),
    Buffer.from(edited(games[1]), "utf16le"),
    Buffer.from(edited(games[2]), "utf16le").swap16(),
  ];
  for (const file of files) expect(await importFile(page, file)).toBe("Added 1 game.");
  await page.keyboard.press("Escape");
  await bring(page, "drop", [...Buffer.from(fileOf([...games, games[3]]))]);
  await expect(outcome(page)).toHaveText("Added 1 game. 4 were here already.");
  await expect(rows(page, "game")).toHaveCount(4);
});

test("a damaged or foreign file says what is wrong, and changes nothing", async ({ page, player }) => {
  await player.visit();
  await openHistory(page);
  const [first, second, third] = pastGames(3);
  await importFile(page, fileOf([first]));
  const before = await exportFile(player);
  for (const [file, cause] of [
    ["", "not a history"],
    ['{"games": []}', "not a history"],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0]), "not a history"],
    [fileOf([second, third]).slice(0, -40), "cut short or damaged"],
    ['{"sapeur_history": 1, "earlier": [], "games": 3}', "cut short or damaged"],
    ['{"sapeur_history": 2}', "later release"],
    [fileOf([second, { ...third, elapsed_ms: -1 }]), "Game 2 in that file has a missing or wrong “elapsed_ms”"],
    [fileOf([second, null]), "Game 2 in that file has a missing or wrong “watch_id”"],
    [fileOf([{ ...second, ended_at: "2026-13-45T" }]), "“ended_at”"],
    [fileOf([second], [{ ...EARLIER, won: 8 }]), "Earlier record 1 in that file has a missing or wrong “won”"],
  ]) {
    expect(await importFile(page, file)).toMatch(new RegExp(`${cause}.* Nothing was imported\\.$`));
  }
  expect(await exportFile(player)).toBe(before);
});

test("a review that the server does not have says so, and leaves the game that is on", async ({ page, player }) => {
  await player.visit();
  const address = page.url();
  await openHistory(page);
  await importFile(page, fileOf(pastGames(1)));
  await page.getByRole("link", { name: /review$/ }).click();
  await expect(outcome(page)).toContainText("This server does not have that game");
  expect(page.url()).toBe(address);
});

test("two tabs keep each other's games, and an open history follows the other tab", async ({
  context,
  page,
  player,
  server,
}) => {
  await easyBoard(player);
  const other = new Player(await context.newPage(), server);
  await other.visit();
  await Promise.all([win(player), win(other)]);
  await openHistory(page);
  await expect(rows(page, "game")).toHaveCount(2);
  await other.next(() => other.button("New game").click());
  await win(other);
  await expect(rows(page, "game")).toHaveCount(3);

  await openHistory(other.page);
  await Promise.all([page, other.page].map((each) => importFile(each, fileOf(pastGames(4)))));
  await expect(rows(page, "record")).toContainText(["3/3", "2/4"]);
});

test("with storage blocked, games last as long as the page, which says so and exports them", async ({
  page,
  player,
}) => {
  await blockStorage(page);
  await player.start(["*.", ".."]);
  await player.dig(0, 0);
  await openHistory(page);
  await expect(page.locator("#history-storage")).toContainText("full or blocked");
  await expect(rows(page, "game")).toContainText("Lost: first click");
  expect(JSON.parse(await exportFile(player)).games).toMatchObject([{ status: "lost", ending: "first_click" }]);
  expect(await importFile(page, fileOf(pastGames(2)))).toMatch(/full or blocked\. Nothing was imported/);
});

test("with storage full, an import adds nothing, and a game waits for room", async ({ context, page, player }) => {
  await easyBoard(player);
  const tools = await context.newCDPSession(page);
  const { origin } = new URL(page.url());
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await win(player);
  await page.reload();
  await openHistory(page);
  await expect(page.locator("#history-storage")).toContainText("full or blocked");
  expect(await importFile(page, fileOf(pastGames(500)))).toMatch(/full or blocked\. Nothing was imported/);
  await expect(rows(page, "game")).toHaveCount(1);

  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.reload();
  await openHistory(page);
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain("sapeur.ended");
  await expect(rows(page, "game")).toHaveCount(1);
  await expect(page.locator("#history-storage")).toContainText("stays in this browser");
});

test("ten thousand games are listed, charted and exported whole", async ({ page, player }) => {
  await player.visit();
  await openHistory(page);
  const games = pastGames(10_000);
  expect(await importFile(page, fileOf(games.toReversed()))).toBe("Added 10000 games.");
  await page.reload();
  await openHistory(page);
  await expect(rows(page, "record").locator("td")).toHaveText(["150.01 s", "5000/10000", "50%"]);
  await expect(page.locator("figcaption")).toContainText("average of 100 wins: 199.51 s at first, and 150.51 s now");
  expect((await page.locator("#chart .dots").getAttribute("d")).match(/M/g)).toHaveLength(5000);
  await page.getByLabel("What the chart shows").selectOption("Win rate");
  await expect(page.locator("figcaption")).toContainText("50% at first, and 50% now");

  await player.button("Next page").click();
  await expect(page.locator("#game-range")).toHaveText("11–20 of 10000");
  await expect(rows(page, "game").locator("a").first()).toHaveAttribute("href", /game-9989$/);
  await page.getByLabel("Which games to list").selectOption("fastest");
  await expect(page.locator("#game-range")).toHaveText("1–10 of 5000");
  await expect(rows(page, "game").first()).toContainText("150.01 s");
  expect(JSON.parse(await exportFile(player)).games).toEqual(games);
});

test("the trend is of one board's games that count", async ({ page, player }) => {
  await player.visit();
  await openHistory(page);
  const [first, , second, , helped, , other] = pastGames(7);
  const games = [first, second, { ...helped, ranked: false, aids: ["assisted"] }, { ...other, no_guess: true }];
  await importFile(page, fileOf(games));
  await expect(page.locator("#history")).toContainText("The chart begins with your second win");
  await page.locator("#history").getByLabel("Board", { exact: true }).selectOption("30x16x99");
  await expect(page.locator("figcaption")).toContainText("200.00 s at first, and 199.99 s now");
  await page.getByLabel("Which games to list").selectOption("on_board");
  await expect(rows(page, "game")).toContainText(["Assisted", "199.99 s", "200.00 s"]);
});

test("the history is erased only if the player confirms it", async ({ page, player }) => {
  await easyBoard(player);
  await win(player);
  await player.next(() => player.button("New game").click());
  await openHistory(page);
  page.once("dialog", (question) => question.dismiss());
  await player.button("Erase").click();
  expect(JSON.parse(await exportFile(player)).games).toHaveLength(1);
  page.once("dialog", (question) => question.accept());
  await player.button("Erase").click();
  await expect(page.locator("#no-records")).toBeVisible();
  await expect(page.locator("#badges")).toBeHidden();
});

for (const [name, screen] of Object.entries({
  "a light laptop": {},
  "a small dark phone in Russian": {
    ...PHONE,
    viewport: { width: 320, height: 568 },
    colorScheme: "dark",
    locale: "ru",
  },
  "a phone in Portuguese": { ...PHONE, locale: "pt" },
})) {
  test.describe(name, () => {
    test.use(screen);

    test("axe finds nothing in the history, and nothing overflows", async ({ page, player }) => {
      await player.visit();
      await openHistory(page);
      const intermediate = { ...EARLIER, width: 16, mines: 40, no_guess: true, bestPausedMs: 1200 };
      await importFile(page, fileOf(pastGames(30), [intermediate]));
      await audit(page, "history");
    });
  });
}
