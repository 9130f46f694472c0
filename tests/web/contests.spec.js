import { readFileSync } from "node:fs";
import { audit, expect, PHONE, Player, test } from "./fixtures.js";
import { Server } from "./rig.js";

const names = (player) => player.page.locator(".standings bdi");
const link = (player, name) => player.page.getByRole("link", { name, exact: true });

/** Presses a button, and then the same one in the dialog that asks again. */
async function confirm(player, name, again = name) {
  await player.button(name).click();
  await player.page.getByRole("dialog").getByRole("button", { name: again, exact: true }).click();
}

/** The player's game on a board, as the server has it. */
const gameOf = (player, entrant, board = 0) => player.server.call(`entrants/${entrant}/games/${board}`, {});

const entrantOf = (player) =>
  player.page.evaluate(() => {
    const contest = new URLSearchParams(location.hash.slice(1)).get("contest");
    return JSON.parse(localStorage[`sapeur.contest.${contest}`]).entrant.id;
  });

/** Clears a no-guess board from another device, and reloads the page. */
async function win({ page, server }, entrant, board) {
  let game = await gameOf({ server }, entrant, board);
  while (game.status === "playing") {
    const moves = (await server.call("analyses", game)).safe.map((cell) => ({ action: "reveal", ...cell }));
    await server.call(`games/${game.id}/moves`, { moves });
    game = await gameOf({ server }, entrant, board);
  }
  await page.reload();
}

test("a join whose reply is lost still gets its entrant", async ({ page, player, server }) => {
  const { watch_id } = await server.call("contests", { title: "Open", preset: "beginner", boards: 1, entry: "open" });
  await page.goto(`${server.url}#contest=${watch_id}`);
  await page.route("**/entrants", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByLabel("Your name").fill("Ann");
  await player.button("Join").click();
  await expect(player.button("Join")).toBeHidden();
  await expect(names(player)).toHaveText(["Ann"]);
  expect((await server.call(`entrants/${await entrantOf(player)}`)).name).toBe("Ann");
});

test("a race outlasts a reload and a restart, and its rematch brings everyone along", async ({ browser }, info) => {
  const server = await new Server({ database: info.outputPath("race.db") }).start();
  const contexts = await Promise.all([{}, PHONE, {}].map((screen) => browser.newContext(screen)));
  const players = await Promise.all(contexts.map(async (context) => new Player(await context.newPage(), server)));
  const [host, ann, bob] = players;
  try {
    const hostRequests = [];
    host.page.on("request", (request) => hostRequests.push(`${request.method()} ${request.url()}`));
    await host.visit();
    await host.button("Compete").click();
    await host.page.getByLabel("Your name").fill("Host");
    await host.page.getByRole("dialog").getByRole("combobox").selectOption("intermediate");
    await host.button("Make a race").click();
    const invitation = await host.page.getByRole("textbox", { name: "Link for friends" }).inputValue();
    expect(host.page.url()).toBe(invitation);
    const watchId = invitation.split("#contest=")[1];
    expect(await server.call(`contests/${watchId}`)).not.toHaveProperty("id");

    for (const [player, name] of [
      [ann, "<b>Ann</b>"],
      [bob, "host"],
    ]) {
      await player.page.goto(invitation);
      await player.page.getByLabel("Your name").fill(name);
      await player.button("Join").click();
    }
    await expect(bob.page.locator(".sheet .error")).toHaveText("Another entrant has that name.");
    await bob.page.getByLabel("Your name").clear();
    await bob.page.getByLabel("Your name").pressSequentially("Fif-0?");
    await bob.button("Join").click();
    await expect(names(host)).toHaveText(["Host", "<b>Ann</b>", "Fif-0?"]);
    await host.button("Start the race").click();
    for (const player of players) await player.shows(8, 8, "0");

    const annMoves = [];
    ann.page.on("request", (request) => annMoves.push(...(request.postDataJSON()?.moves ?? [])));
    await ann.setHidden(true);
    await ann.setHidden(false);
    const closed = (await ann.rows()).join("").indexOf(".");
    const corner = [Math.floor(closed / 16), closed % 16];
    await server.stop();
    await ann.cell(...corner).click({ button: "right" });
    await server.start();
    await ann.page.reload();
    await ann.shows(...corner, "F");
    await expect.poll(async () => (await gameOf(ann, await entrantOf(ann))).rows.join("")).toContain("F");
    expect(new Set(annMoves.map(({ action }) => action))).toEqual(new Set(["flag"]));
    for (const id of ["pause", "hint", "odds", "restart", "share"])
      await expect(ann.page.locator(`#${id}`)).toBeHidden();

    await win(host, await entrantOf(host));
    await expect(host.title).toHaveText("Cleared!");
    await expect(host.page.locator("#note")).toContainText("when it is over for everyone");
    await expect(host.button("Review")).toBeHidden();
    await expect(ann.page.locator(".rivals li").first()).toHaveText(/^1Host[\d.]+ s$/);
    await confirm(bob, "Resign");
    await host.button("Standings").first().click();
    await confirm(host, "End the race");
    for (const player of players) await expect(player.page.locator(".podium li").first()).toContainText("Host");
    expect(await host.page.evaluate(() => localStorage["sapeur.records"])).toBeUndefined();
    const contestReads = hostRequests.filter((request) => /^GET .*v1\/contests\//.test(request));
    expect(contestReads.filter((request) => !request.includes(watchId))).toEqual([]);

    await link(bob, "<b>Ann</b>").click();
    await expect(bob.page.locator("#note")).toContainText("The contest ended before this game did.");
    await expect(bob.button("Review")).toBeEnabled();
    await host.button("Rematch").click();
    for (const player of players) {
      await expect(player.page.getByRole("heading", { name: "Who is in" })).toBeVisible();
      await expect(names(player)).toHaveCount(3);
    }
    await confirm(host, "Remove: Fif-0?", "Remove");
    await expect(bob.page.getByText("The organiser has removed you.")).toBeVisible();
    expect(players.flatMap(({ faults }) => faults)).toEqual([]);
  } finally {
    await Promise.all(contexts.map((context) => context.close()));
    await server.stop();
  }
});

test("a contest goes from its form to its reviews", async ({ page, player, friend, server }) => {
  await player.visit();
  await player.button("Compete").click();
  await audit(page, "menu");
  await player.button("Organise a contest…").click();
  await page.getByLabel("Title").fill("<i>Cup</i>");
  await page.getByRole("dialog").getByRole("combobox").first().selectOption("intermediate");
  await page.getByLabel("Number of boards").fill("3");
  await page.getByRole("checkbox", { name: "No guessing" }).check();
  await page.getByLabel("Hints allowed").check();
  await page.getByLabel("Entrants’ names").fill('=Ann "A"\n\nBob\nBOB\n');
  await audit(page, "form");
  await player.button("Make the contest").click();
  await expect(page.locator(".heading h2")).toHaveText("<i>Cup</i>");
  await page.reload();
  await expect(page.locator(".sheet .error")).toHaveText("BOB: Another entrant has that name.");
  const annLink = await page.getByRole("textbox", { name: 'Link: =Ann "A"' }).inputValue();
  const ann = annLink.split("#entrant=")[1];
  const [file] = await Promise.all([page.waitForEvent("download"), player.button("Download").click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain(`"'=Ann ""A""",${annLink},${ann}\r\n"Bob",`);

  await friend.page.goto(annLink);
  await player.button("Start now").click();
  await friend.button("Board 3 of 3: not begun").click();
  await friend.shows(8, 8, "0");
  await audit(page, "organiser");
  await link(player, "Live boards").click();
  const picture = () =>
    page
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await win(friend, ann, 2);
  await expect.poll(picture).not.toBe(before);
  await expect(page.locator(".tiles li").first()).toContainText("1 win");

  const { watch_id, contest } = await gameOf(friend, ann, 2);
  await page.goto(`${server.url}#watch=${watch_id}`);
  await expect(page.locator("#toast")).toContainText("can be watched once the contest is over");
  await page.waitForURL(/#game=/);
  await friend.button("Next board").click();
  await expect(friend.page.locator("#badges")).toHaveText("Board 1 of 3");
  await friend.button("Hint").click();
  await expect(friend.title).toHaveText("A safe cell");

  // A hidden tab has no stream, so its move is the first that it hears of the close.
  await friend.setHidden(true);
  await page.goto(`${server.url}#contest=${contest.watch_id}`);
  await confirm(player, "End now");
  await expect(page.locator(".podium")).toBeVisible();
  await friend.page.locator("[role=gridcell][data-tile='.']").first().click();
  await expect(friend.page.locator("#toast")).toContainText("takes no more moves");
  await friend.setHidden(false);
  await expect(friend.page.locator("#note")).toContainText("The contest ended before this game did.");
  await link(player, '=Ann "A"').click();
  await page.getByRole("link", { name: "Board 3 of 3: won" }).click();
  await player.button("Review").click();
  await expect(page.locator("#step")).toContainText("Move 1 of");
});

test.describe("a dark phone in Russian", () => {
  test.use({ ...PHONE, colorScheme: "dark", locale: "ru" });

  test("the daily board takes a name and one attempt", async ({ page, player, server }) => {
    // A test cannot wait for midnight, so a closed contest stands in for yesterday's.
    const past = await server.call("contests", { preset: "expert" });
    const winner = await server.call(`contests/${past.id}/entrants`, { name: "Вера" });
    await server.call(`contests/${past.id}/open`, {});
    await gameOf(player, winner.id);
    await server.call(`contests/${past.id}/close`, {});
    const today = await server.call("daily/expert");
    await page.route("**/daily/expert", (route) =>
      route.fulfill({ json: { ...today, previous_watch_id: past.watch_id } }),
    );

    await player.visit();
    await page.locator("#compete").click();
    await link(player, "Эксперт").click();
    await page.getByLabel("Ваше имя").fill("Я".repeat(32));
    await expect(page.locator(".podium")).toContainText("Вера");
    await audit(page, "daily");
    await player.button("Играть").click();
    await player.shows(8, 15, "0");
    await audit(page, "game");
    await confirm(player, "Сдаться");
    await expect(page.locator("#note")).toContainText("Мины и разбор откроются");
    await player.button("Таблица").first().click();
    await expect(page.getByText("Вы закончили.")).toBeVisible();
    await expect(page.locator(".standings [aria-current]")).toContainText("вы, поражение");
  });
});

test("a server with no daily board offers none", async ({ page }) => {
  const server = await new Server({ flags: ["--no-daily"] }).start();
  try {
    const player = new Player(page, server);
    await player.visit();
    await player.button("Compete").click();
    await expect(page.getByRole("dialog").getByRole("heading", { level: 3 })).toHaveText([
      "Race your friends",
      "Contest",
    ]);
  } finally {
    await server.stop();
  }
});
