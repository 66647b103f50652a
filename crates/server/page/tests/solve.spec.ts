import { execFileSync } from "node:child_process";

import { BINARY, MORPHY, START, expect, test } from "./board";

const EVERGREEN = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - 0 21";

test("the proof opens lazily, answers any defence, and can be saved", async ({ board, page }) => {
  await board.open("solve", EVERGREEN);
  await expect(board.headline).toHaveText("White mates in 4, proved shortest.");
  const proof = page.getByRole("group", { name: "Proof" });
  await expect(proof).toContainText("21.Qxd7+!");
  await expect(proof).not.toContainText("Bd7");
  await board.button("The defences after Kxd7 Bf5+").click();
  await expect(proof).toContainText("22…Kc623.Bd7#");
  const explanation = page.getByRole("region", { name: "Explanation" });
  await expect(explanation).toContainText("Qxd7+");
  await expect(explanation).toContainText(/Rated about \d+/);
  await expect(explanation.getByText("sacrifice", { exact: true })).toBeVisible();

  await board.play("a4d7");
  await board.shows("1r2k1r1/pbpQnp1p");
  await board.play("e8f8");
  await expect(board.moves).toHaveText(/21.Qxd7\+Kf822.[QB]xe7#/);
  await expect(page.locator(".caption")).toContainText("Checkmate");

  const verdict = execFileSync(BINARY, ["verify", "-", "--json"], { input: await board.download("Proof") });
  expect(JSON.parse(verdict.toString())).toMatchObject({ valid: true, mate: 4 });
  expect(await board.download("PGN")).toContain("21. Qxd7+ Kxd7");
});

test("a move that leaves the proof is solved afresh, and stepping back returns", async ({ board, page }) => {
  await board.open("solve", "8/k1P5/2K5/8/8/8/8/8 w - - 0 1");
  await expect(board.headline).toHaveText("White mates in 2, proved shortest.");
  await board.play("c7c8");
  await board.button("queen").click();
  await expect(board.headline).toHaveText("Black is stalemated.");
  await page.keyboard.press("ArrowLeft");
  await expect(board.button("1.c8=R!")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(board.moves).toHaveText("1.c8=R");
  await expect(board.headline).toHaveText("White mates in 2, proved shortest.");
});

test("a composition shows its tries, cooks and duals", async ({ board, page }) => {
  await board.open("solve", MORPHY);
  await board.paste("2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w #2");
  const composition = page.getByRole("region", { name: "Composition" });
  await expect(composition).toContainText("Sound: the only key is 1.Qa5");
  await expect(composition.getByRole("group", { name: "Duals" })).toContainText("or ");
  await composition.getByRole("button", { name: "axb5!" }).click();
  await expect(board.moves).toHaveText("1.Qb5axb5");

  await board.paste("k7/8/1K6/8/8/8/8/6RR w");
  await board.button("Tries and cooks").click();
  await expect(composition).toContainText("cooked, with 2 keys");
  await expect(composition.getByRole("group", { name: "Key and cooks" })).toContainText("Rh8#");
});

test("a search shows progress, and ends when stopped or left", async ({ board, page }) => {
  // The search must outlast the test, however slow the machine.
  await board.allow("solve", { time: 3600 });
  await board.open("solve", START);
  await expect(board.headline).toContainText("White has no mate within");
  await expect(page.locator(".progress")).toContainText(/[1-9][\d,]* nodes/);
  await board.button("Stop").click();
  await expect(board.headline).toContainText("Unknown.");
  await board.isIdle();

  await board.button("Think longer").click();
  await expect(board.button("Stop")).toBeVisible();
  await page.getByRole("tab", { name: "Puzzles" }).click();
  await board.isIdle();
});
