import { START, expect, test } from "./board";

const FINE_97 = "r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w - - 0 1";

test("MATER's tree is drawn, and stays while the board walks through it", async ({ board, page }) => {
  await board.open("mind", FINE_97);
  const tree = page.getByRole("group", { name: "Explored" });
  const key = tree.locator(".best").first();
  await expect(key).toContainText("Ng5");
  await key.click();
  await expect(board.moves).toHaveText("1.Ng5");
  await expect(key).toHaveAttribute("aria-current", "true");
  await page.getByLabel("Only the mate").check();
  await expect(tree.locator(".faint")).toHaveCount(0);

  await page.getByLabel("Model", { exact: true }).selectOption("mater1");
  await expect(board.button("MATER I's example")).toBeVisible();
});

test("the eye's path, the chunks and the rules are shown on the board", async ({ board, page }) => {
  await board.open("mind", FINE_97);
  await board.button("Eye").click();
  await expect(page.getByRole("list", { name: "Fixations" }).getByRole("listitem")).toHaveCount(20);
  await expect(page.locator(".gaze line")).toHaveCount(19);

  await board.open("mind", START);
  await board.shows(START);
  await board.button("Chunks").click();
  const chunks = page.getByRole("list", { name: "Chunks" }).getByRole("listitem");
  await expect(page.locator(".overlay .chunk").nth(1)).toBeVisible();
  await chunks.first().hover();
  await expect(page.locator(".overlay .chunk")).toHaveCount(1);

  await board.button("Instinct").click();
  await page.getByRole("list", { name: "Rules" }).getByRole("button").first().click();
  await expect(board.moves).toHaveText(/^1\.[ed]4$/);
});

test("the recall test shows a board for five seconds, and marks it beside MAPP's", async ({
  board,
  page,
}) => {
  await page.clock.install({ time: 0 });
  await board.open("mind", FINE_97);
  await board.button("Recall test").click();
  await page.clock.pauseAt(3_600_000);
  await board.button("A master's position").click();
  await expect(page.getByRole("timer")).toHaveText("5");
  await expect(page.getByLabel("A FEN")).toHaveCount(0);
  const shown = (await page.locator(".board").getAttribute("data-fen")) ?? "";
  await page.clock.runFor(4900);
  await expect(page.getByRole("timer")).toHaveText("1");
  await page.clock.resume();
  await board.shows("8/8/8/8/8/8/8/8$");

  const at = shown.replaceAll(/\d/g, (gap) => ".".repeat(Number(gap))).indexOf("K");
  await board.button("white king").click();
  await board.click("abcdefgh".charAt(at % 9) + String(8 - Math.floor(at / 9)));
  await board.shows(".*K");
  await board.click("d5");
  await board.shows(".*K.*K");
  await board.button("Done").click();
  await expect(page.getByRole("group", { name: "You" })).toContainText(/1 of 2\d, 1 wrong/);
  await expect(board.headline).toHaveText("MAPP recalled more");
  await board.shows(`${shown}$`);
  await board.button("Yours").click();
  await expect(page.locator(".overlay .cross")).toHaveCount(1);
});
