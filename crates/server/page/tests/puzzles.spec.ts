import { START, expect, test } from "./board";

/** Légal's mate, missed; a game that cannot be read; and fool's mate, found. */
const GAMES = `[White "Ann"]
[Black "Bob"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Kxd1 dxe5 0-1

[White "Bob"]
[Black "Ann"]

1. e5 *

[White "Bob"]
[Black "Ann"]

1. f3 e5 2. g4 Qh4# 0-1
`;

test("a missed mate is solved after a wrong move and a hint", async ({ board, page }) => {
  await board.open("puzzles", START);
  await board.drop(GAMES);
  await expect(board.panel.getByRole("heading", { name: "1 missed mate in 3 games" })).toBeVisible();
  await expect(board.panel).toContainText("1 game could not be read");
  await expect(board.headline).toHaveText("White mates in 2");

  const puzzle = "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w";
  await board.shows(puzzle);
  await board.play("e5f7");
  await expect(board.panel).toContainText("Nxf7 does not mate in time.");
  await board.shows(puzzle);
  await board.button("Hint").click();
  await expect(page.getByRole("note")).toContainText(/\w+ \w+/);
  await board.button("Another hint").click();
  await expect(page.locator(".cg-shapes circle")).toHaveCount(1);

  await board.play("c4f7");
  await board.shows("rn1q1bnr/ppp1kB1p");
  await board.play("c3d5");
  await expect(board.panel).toContainText("Missed: the game went 6.Kxd1.");
  await expect(page.locator(".disc.helped")).toHaveCount(1);

  await page.getByLabel("Missed only").uncheck();
  await expect(page.getByRole("list", { name: "Puzzles" }).getByRole("button")).toHaveCount(2);
  await board.shows(puzzle);
  await board.button("Skip").click();
  await expect(board.headline).toHaveText("Black mates in 1");
  await board.play("d8h4");
  await expect(page.locator(".disc.solved")).toHaveCount(1);
  await board.button("See the proof").click();
  await expect(board.headline).toHaveText("Black mates in 1, proved shortest.");
});

test("the classics are ready to try, and a file that holds no games says so", async ({ board, page }) => {
  await board.open("puzzles", START);
  await board.button("Try four classics").click();
  await expect(board.panel.getByRole("heading", { name: "4 mates in 4 games" })).toBeVisible();
  await board.button("Show the solution").click();
  await expect(board.moves).toContainText("9.Qd8+");
  await board.drop(START);
  await expect(page.getByRole("alert")).toContainText("PGN");
});

test("the player who is in every game gets their own puzzles first", async ({ board, page }) => {
  const missed = (white: string, black: string) =>
    `[White "${white}"]\n[Black "${black}"]\n\n1. f3 e5 2. g4 a6 1-0\n\n`;
  await board.open("puzzles", START);
  await board.drop(missed("Bob", "Ann") + missed("Ann", "Cy") + missed("Cy", "Ann"));
  await expect(board.panel.getByRole("heading", { name: "3 missed mates in 3 games" })).toBeVisible();
  const puzzles = page.getByRole("list", { name: "Puzzles" }).getByRole("button");
  await expect(puzzles).toHaveText([/Bob - Ann/, /Cy - Ann/]);
  await page.getByLabel("Player").selectOption("Cy");
  await expect(puzzles).toHaveText([/Ann - Cy/]);
});
