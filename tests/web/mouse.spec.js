import { centre, expect, holdBack, test } from "./fixtures.js";

test("wins a no-guess game, and keeps it as a record once", async ({ page, player }) => {
  await player.visit();
  await player.next(() => page.getByRole("switch", { name: "No guessing" }).click());
  await player.solve((row, col) => player.cell(row, col).click());
  await expect(player.title).toHaveText("Cleared!");
  await expect(page.locator("#note")).toHaveText("Won by logic alone.");
  await expect(page.locator("#badges")).toHaveText("A new best time");
  await expect(page.locator("#mines-left")).toHaveText("0");
  const { elapsed_ms } = await player.game();

  await page.reload();
  await expect(player.title).toHaveText("Cleared!");
  await player.button("Records").click();
  const time = (elapsed_ms / 1000).toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  await expect(page.locator("#record-rows tr > *")).toHaveText(["Beginner No guessing", `${time} s`, "1/1", "100%"]);
});

test("loses, and retries the same board from the same start", async ({ page, player }) => {
  await player.start();
  await player.dig(0, 1);
  await player.dig(2, 3);
  await expect(player.title).toHaveText("Game over");
  await expect(page.locator("#note")).toContainText("no cell was certainly safe");
  expect(await player.rows()).toEqual(["*1....", "......", "...X..", "......", ".*...*"]);

  await player.next(() => player.button("Retry").click());
  expect(await player.rows()).toEqual([".1....", "......", "......", "......", "......"]);
  await player.dig(4, 5);
  await player.shows(4, 5, "X");
  await player.button("Records").click();
  await expect(page.getByText("Finish a game on your own, and it will count here.")).toBeVisible();
});

test("changes nothing between a release and its answer, which would wait for that frame", async ({ page, player }) => {
  await player.start();
  const release = await holdBack(page, "**/moves");
  await player.cell(0, 1).hover();
  await page.mouse.down();
  await page.evaluate(() => {
    window.changed = [];
    const note = (records) => window.changed.push(...records.map(({ target }) => target.id));
    new MutationObserver(note).observe(document, { subtree: true, attributes: true, childList: true });
  });
  await page.mouse.up();
  // A slow machine may be told that the answer is late.
  expect(await page.evaluate(() => window.changed.filter((id) => id !== "trouble"))).toEqual([]);
  release();
  await player.shows(0, 1, "1");
});

test("flags by right click, by a modifier and by the switch", async ({ page, player }) => {
  await player.start();
  await player.cell(0, 0).click({ button: "right" });
  await player.cell(0, 1).click({ modifiers: ["Shift"] });
  await player.cell(0, 0).click();
  await page.getByRole("radio", { name: "Flag" }).check();
  await player.cell(0, 2).click();
  await player.cell(0, 1).click({ button: "right" });
  await expect(page.locator("#mines-left")).toHaveText("2");
  await expect.poll(async () => (await player.game()).rows[0]).toBe("F.F...");
  await player.button("New game").click();
  await expect(page.getByRole("radio", { name: "Dig" })).toBeChecked();
});

for (const buttons of [["left"], ["middle"], ["left", "right"], ["right", "left"]]) {
  test(`chords with ${buttons.join(" then ")}, showing the neighbours pressed`, async ({ page, player }) => {
    await player.start();
    await player.dig(0, 1);
    await player.cell(0, 0).click({ button: "right" });
    await player.cell(0, 1).hover();
    for (const button of buttons) await page.mouse.down({ button });
    expect(await page.locator('.pressed[data-tile="."]').count()).toBe(4);
    for (const button of buttons) await page.mouse.up({ button });
    await player.shows(1, 0, "1");
    await expect(page.locator(".pressed")).toHaveCount(0);
    await player.dig(4, 1);
    expect(await player.moves()).toEqual(["reveal 0 1", "flag 0 0", "chord 0 1", "reveal 4 1"]);
  });
}

test("a press follows the mouse, and is called off outside the board", async ({ page, player }) => {
  await player.start();
  await player.cell(0, 0).hover();
  await page.mouse.down();
  await page.locator("h1").hover();
  await page.mouse.up();
  await player.cell(0, 0).hover();
  await page.mouse.down();
  await player.cell(0, 1).hover();
  await page.mouse.up();
  await player.dig(0, 0);
  expect(await player.moves()).toEqual(["reveal 0 1", "reveal 0 0"]);
});

test("a chord on a wrong flag says why it lost", async ({ page, player }) => {
  await player.start();
  await player.dig(0, 1);
  await player.cell(1, 1).click({ button: "right" });
  await player.cell(0, 1).click();
  await expect(page.locator("#note")).toContainText("The flag at A (row 2, column 2) was wrong, so the chord");
  await expect(player.cell(1, 1)).toHaveAccessibleName(/^wrong flag, row 2, column 2/);
});

test("expert fits a laptop, opens an area at once, and comes back with Back", async ({ page, player }) => {
  await player.visit();
  await player.next(() => player.button("Expert").click());
  await expect(player.cell(0, 0)).toBeInViewport({ ratio: 1 });
  await expect(player.cell(15, 29)).toBeInViewport({ ratio: 1 });
  await player.dig(8, 8);
  await player.shows(8, 8, "0");
  const rows = await player.rows();
  await player.next(() => player.button("New game").click());
  await player.shows(8, 8, ".");
  await page.goBack();
  await expect.poll(() => player.rows()).toEqual(rows);
});

test("a double click on Resume, or on a dialog's close button, does not reach the cell under it", async ({
  page,
  player,
}) => {
  await player.start(Array(16).fill("*.".repeat(15)));
  await player.dig(0, 1);
  for (const [opener, closer] of [
    ["Pause", "Resume"],
    ["Records", "Close"],
  ]) {
    await player.button(opener).click();
    const { x, y } = await centre(player.button(closer));
    await page.mouse.dblclick(x, y);
    expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).role, [x, y])).toBe("gridcell");
  }
  expect(await player.touchedCells()).toBe("4");
});

test("a press on a number flags its neighbours if all must be mines, once that is turned on", async ({
  page,
  player,
}) => {
  await player.start(["*....", "*....", ".....", "....*", "*...."]);
  await player.dig(0, 4);
  await player.cell(0, 1).click();
  expect((await player.rows()).join("")).not.toContain("F");
  await player.button("Settings").click();
  await page.getByRole("checkbox").check();
  await page.reload();
  await player.shows(0, 1, "2");
  await player.cell(2, 1).click();
  expect((await player.rows()).join("")).not.toContain("F");
  await player.cell(0, 1).click();
  await player.cell(1, 1).click();
  await player.shows(2, 0, "1");
  expect((await player.game()).rows.slice(0, 2)).toEqual(["F2000", "F2000"]);
});
