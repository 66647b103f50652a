import { START, expect, test } from "./board";

const ROOK = "8/8/8/8/8/3K4/R7/5k2 w - - 0 1";

test("every move has its distance, beside the histogram", async ({ board, page }) => {
  await board.open("ending", "7K/8/8/8/8/8/2k5/1R6 w - - 0 1");
  await expect(board.headline).toHaveText("White mates in 16.");
  const moves = page.getByRole("group", { name: "Every move" });
  await expect(moves.getByRole("button")).toHaveCount(17);
  await expect(moves.getByRole("term").last()).toHaveText("draws");
  await expect(page.locator(".histogram .here")).toHaveAttribute("title", "White mates in 16: 916 positions");
  await moves.getByRole("button", { name: "Rb2+" }).click();
  await expect(board.headline).toHaveText("Draw.");
});

test("the table answers each move, and judges it", async ({ board, page }) => {
  await board.open("ending", ROOK);
  await expect(board.headline).toHaveText("White mates in 4.");
  await page.getByLabel("Play against the table").check();
  await expect(page.getByRole("group", { name: "Every move" })).toHaveCount(0);
  await board.play("a2g2");
  await expect(board.moves).toHaveText("1.Rg2Kxg2");
  await expect(board.panel).toContainText("Rg2 draws, but");
  await expect(page.locator(".caption")).toContainText("Too little material");
});

test("a pawn ending shows its components on the board", async ({ board, page }) => {
  await board.open("ending", START);
  await board.button("Schweda – Sika, Brno 1929").click();
  await expect(page.locator(".sum b")).toHaveText("↓∗");
  await expect(page.locator(".overlay .region")).toHaveCount(3);
  await page.keyboard.press("Space");
  await expect(board.moves).toHaveText("1.h4");
  await expect(page.locator(".sum b")).toHaveText("0");
});
