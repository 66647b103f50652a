import { START, expect, test } from "./board";

test("the tree grows, and a move steers it", async ({ board, page }) => {
  // Small searches, and a limit that does not depend on the machine's speed.
  await board.allow("study/grow", { time: null, nodes: 40_000 });
  const tree = page.getByRole("group", { name: "Study" });
  await board.open("study", START);
  await expect(board.button("Grow")).toBeVisible();
  await expect(tree.locator("li li .node").first()).toBeVisible();
  const size = await page.locator(".progress").textContent();
  await board.button("Grow").click();
  await expect(page.locator(".progress")).not.toHaveText(size!);
  await expect(board.button("Grow")).toBeVisible();
  await expect(tree).not.toContainText("Nh3");

  await board.play("g1h3");
  await expect(page.locator(".main-line")).toContainText("1…");
  await expect(board.button("Grow")).toBeVisible();
  await tree.locator(".node").first().click();
  await expect(board.moves.getByRole("button")).toHaveCount(2);
  await expect(board.button("Grow")).toBeVisible();
  expect(await board.download("PGN")).toContain("1. Nh3");
});
