import { readFileSync } from "node:fs";
import { audit, blockStorage, bring, expect, LAYOUT, PHONE, stopTime, test } from "./fixtures.js";

/** When each click was, with which button, and on which row and column. The last is a needless guess that loses. */
const CLICKS = [
  [0, "l", 0, 5],
  [1, "r", 2, 3],
  [8, "l", 1, 0],
  [10, "l", 4, 5],
];

function rawvf({ clicks = CLICKS, player = "Player" } = {}) {
  const events = clicks.flatMap(([seconds, button, row, col]) =>
    ["c", "r"].map(
      (edge) => `${seconds.toFixed(2)} ${button}${edge} ${col + 1} ${row + 1} (${16 * col + 8} ${16 * row + 8})`,
    ),
  );
  const header = ["RawVF_Version: Rev5", `Player: ${player}`, "Width: 6", "Height: 5", "Mines: 4", "Marks: Off"];
  return [...header, "Board:", ...LAYOUT.map((row) => row.replaceAll(".", "0")), "Events:", ...events, ""].join("\n");
}

async function drop(player, text = rawvf(), name = "game.rawvf") {
  if (!player.page.url().startsWith("http")) await player.visit();
  await bring(player.page, "drop", [...Buffer.from(text)], name);
  await expect(player.page.locator("#badges")).toContainText(name);
}

async function reviewOf(server, body) {
  return (await fetch(`${server.url}api/v1/reviews`, { method: "POST", body })).json();
}

async function exportReplay(player) {
  await player.button("Share").click();
  await player.page.locator("#format").selectOption("rawvf");
  await expect(player.page.locator("#export-text")).toHaveValue(/Events:/);
  const [file] = await Promise.all([player.page.waitForEvent("download"), player.button("Download").click()]);
  await player.page.keyboard.press("Escape");
  expect(file.suggestedFilename()).toBe("sapeur.rawvf");
  return readFileSync(await file.path(), "utf8");
}

const step = (page) => page.locator("#step");

test("a dropped replay opens in the review, with its luck and where its time went", async ({
  page,
  player,
  server,
}) => {
  await drop(player);
  const { survival, hesitations } = await reviewOf(server, rawvf());
  await expect(player.title).toHaveText("Needless guess");
  await expect(page.locator("#metrics dd").first()).toHaveText("10.00 s");
  await expect(page.locator("#survival")).toContainText(`was ${Number((100 * survival).toFixed(1))}%`);
  const waits = page.locator("#summary button");
  await expect(waits).toHaveText(["7.00 s", "2.00 s", "1.00 s"]);
  await expect(waits.first()).toHaveAccessibleName(/^7.00 s before move 3\. .*provably safe/);
  await waits.first().click();
  await expect(step(page)).toHaveText("Move 3 of 4");
  await expect(page.locator("#note")).toContainText(/A wait of 7.00 s came before it.*provably safe/);
  expect(hesitations[0].safe).not.toEqual([]);
  for (const { row, col } of hesitations[0].safe) await expect(player.cell(row, col)).toHaveAttribute("data-mark");

  await page.keyboard.press("Escape");
  await expect(player.title).toHaveText("Game over");
  await player.next(() => player.button("Retry").click());
  await player.shows(0, 5, "0");
});

test("opening a provable mine is not called a guess", async ({ page, player }) => {
  await drop(player, rawvf({ clicks: [CLICKS[0], [2, "l", 2, 3]] }));
  await expect(player.title).toHaveText("Provable mine");
  await expect(page.locator("#survival")).toHaveText("No move was a guess.");
});

test("a replay plays in real time, at the chosen speed", async ({ page, player }) => {
  await stopTime(page);
  await drop(player);
  await page.keyboard.press("p");
  await expect(step(page)).toHaveText("Move 2 of 4");
  await page.clock.runFor(900);
  await player.shows(2, 3, ".");
  await page.clock.runFor(200);
  await player.shows(2, 3, "F");
  await page.getByLabel("Speed").selectOption("4×");
  await page.clock.runFor(1600);
  await expect(page.locator("#clock")).toHaveText("0:07");
  await expect(step(page)).toHaveText("Move 3 of 4");
  await page.clock.runFor(200);
  await player.button("Stop playing").click();
  await page.clock.runFor(5000);
  await expect(step(page)).toHaveText("Move 4 of 4");
  await player.button("Previous move").click();
  await player.button("Play in real time").click();
  await page.clock.runFor(2400);
  await expect(player.title).toHaveText("Game over");
  await expect(player.button("Play in real time")).toBeFocused();
});

test("a reload and Back both find the replay at its move, even with storage blocked", async ({ page, player }) => {
  await blockStorage(page);
  await drop(player);
  await player.button("Previous move").click();
  await page.waitForURL(/#replay=\w+&move=3$/);
  await page.reload();
  await expect(step(page)).toHaveText("Move 3 of 4");
  await drop(player, rawvf({ clicks: CLICKS.slice(0, 2) }), "quit.rawvf");
  await page.getByRole("slider").press("End");
  await expect(player.title).toHaveText("Unfinished");
  await player.next(() => player.button("New game").click());
  await page.goBack();
  await expect(page.locator("#badges")).toContainText("quit.rawvf");
  await page.goBack();
  await expect(step(page)).toHaveText("Move 3 of 4");
});

test("a replay's address in another browser says that the file is needed", async ({ page, player, friend }) => {
  await drop(player);
  await friend.visit(page.url());
  await expect(friend.page.locator("#toast")).toContainText("Drop or choose its file again");
});

test("names in a chosen replay stay text, and it can be opened as a game instead", async ({ page, player }) => {
  const name = "<img src=x onerror=alert(1)>{n}";
  const file = { name: "<b>a.rawvf", mimeType: "", buffer: Buffer.from(rawvf({ player: name })) };
  await player.visit();
  await player.button("Open a board").click();
  await page.locator("#open-file").setInputFiles(file);
  await expect(page.locator("#badges li")).toHaveText([file.name, name]);
  await expect(page.locator("#badges li *")).toHaveCount(0);
  await expect(page.getByRole("slider")).toBeFocused();

  await player.button("Open a board").click();
  await page.getByLabel("Open as").selectOption("A game");
  await player.next(() => page.locator("#open-file").setInputFiles(file));
  await expect(page.locator("#badges")).toHaveText("Known board");
});

test("a damaged replay gives the server's reason, and leaves the game that is on", async ({ page, player, server }) => {
  const damaged = rawvf().replace("Height: 5", "Height: 7");
  await player.visit();
  const address = page.url();
  await bring(page, "drop", [...Buffer.from(damaged)]);
  await expect(page.locator("#toast")).toHaveText((await reviewOf(server, damaged)).error);
  expect(page.url()).toBe(address);
});

test("a finished game is offered as RAWVF, which opens as the same game", async ({ page, player, server }) => {
  await player.start();
  await player.dig(0, 5);
  await player.cell(0, 0).click({ button: "right" });
  await player.dig(4, 5);
  await expect(player.button("Review")).toBeEnabled();
  const [end, text] = [await player.rows(), await exportReplay(player)];
  await drop(player, text);
  await page.getByRole("slider").press("End");
  expect(await player.rows()).toEqual(end);
  const [first, second] = [await reviewOf(server, text), await reviewOf(server, await exportReplay(player))];
  expect(second.moves).toEqual(first.moves);
});

test("a mistake in a game is tried again from its position, which stays out of the history", async ({
  page,
  player,
}) => {
  await player.start();
  await player.dig(0, 5);
  await player.cell(0, 0).click({ button: "right" });
  const position = await player.rows();
  await player.dig(4, 5);
  const { best } = (await player.review()).moves[2];
  await player.button("Review").click();
  await player.next(() => page.keyboard.press("t"));
  await expect(player.cell(4, 5)).toBeFocused();
  await page.reload();
  await expect(page.locator("#badges li")).toHaveText(["Known board", "Tried again from move 3"]);
  expect(await player.rows()).toEqual(position);
  await player.dig(best.row, best.col);
  await player.dig(4, 5);
  await player.button("Records").click();
  await expect(page.locator("#game-rows tr")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await page.goBack();
  await player.shows(best.row, best.col, ".");
  await expect(player.title).toHaveText("Game over");
});

test("any move of a replay is tried again, with a flag that came before the first click", async ({ page, player }) => {
  await drop(player, rawvf({ clicks: [[0, "r", 0, 4], ...CLICKS] }));
  for (const move of [5, 2, 1]) {
    await page.getByRole("slider").fill(String(move - 1));
    await page.waitForURL(new RegExp(`move=${move}$`));
    const position = (await player.rows()).map((row) => row.replace("W", "F"));
    await player.next(() => player.button("Try it again").click());
    expect((await player.game()).rows).toEqual(position);
    await page.goBack();
    await expect(step(page)).toHaveText(`Move ${move} of 5`);
  }
});

for (const [name, screen] of Object.entries({
  "a light laptop": {},
  "a small dark phone in Russian": {
    ...PHONE,
    viewport: { width: 320, height: 568 },
    colorScheme: "dark",
    locale: "ru",
  },
  "a phone on its side in Portuguese": { ...PHONE, viewport: { width: 568, height: 280 }, locale: "pt" },
})) {
  test.describe(name, () => {
    test.use(screen);

    test("axe finds nothing in a replay's review, and nothing overflows", async ({ page, player }) => {
      await drop(player, rawvf({ player: "W".repeat(200) }));
      await audit(page, "as it opens");
      await page.locator("[aria-controls=summary]").click();
      await audit(page, "with the summary toggled");
      await page.locator("#play").click();
      await audit(page, "playing");
    });
  });
}
