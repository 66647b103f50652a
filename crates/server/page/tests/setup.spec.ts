import { MORPHY, START, expect, test } from "./board";

test("a game is pasted, stepped through by keys, and held by the address", async ({ board, page }) => {
  await board.open("ending", START);
  await board.paste("1. e4 e5 ; the open game\n2. Nf3 Nc6 3. Bc4 Bc5 *");
  await expect(board.moves).toHaveText("1.e4e52.Nf3Nc63.Bc4Bc5");
  await board.play("e1h1");
  await expect(board.moves.locator("[aria-current=true]")).toHaveText("4.O-O");

  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowLeft", "f"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#ending\/rnbqkbnr.*moves=e2e4,.*,e1g1&ply=1&side=black$/);
  await page.reload();
  await board.shows("rnbqkbnr/pppppppp/8/8/4P3");

  await page.keyboard.press("/");
  await page.keyboard.type("c5\n");
  await expect(board.moves).toContainText("1.e4c5");
  await board.button("Back to the game").click();
  await expect(board.moves).toContainText("4.O-O");
});

test("the browser's back button returns to the last position", async ({ board, page }) => {
  await board.open("solve", MORPHY);
  await page.getByLabel("Examples").selectOption("Saavedra's promotion");
  await expect(page).toHaveURL(/#ending\/8\/8\/1KP5/);
  await page.goBack();
  await board.shows(MORPHY);
  await expect(board.headline).toHaveText("White mates in 2, proved shortest.");
});

test("a bad position shows its reason beside the board", async ({ board, page }) => {
  await board.open("solve", "k7/8/1K6/8/8/8/8/R7 w");
  await expect(page.getByRole("alert")).toHaveText("Black is in check with White to move.");
  await page.getByLabel("A FEN").fill("8/8/8/8/8/8/8/K7 w");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("Black has no king.");
  await board.paste("1. e4 e5 2. Ke3 *");
  await expect(page.getByRole("alert")).toContainText("Ke3 is not a legal move");
  await board.paste(MORPHY);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a position is set up by dragging men", async ({ board, page }) => {
  await board.open("solve", "7k/8/6K1/8/8/8/8/1N6 w - - 0 1");
  await page.keyboard.press("e");
  const rook = await board.button("white rook").boundingBox();
  await board.drag([rook!.x + 9, rook!.y + 9], await board.centre("a1"));
  await board.shows("7k/8/6K1/8/8/8/8/RN6$");
  await board.drag(await board.centre("b1"), [2, 2]);
  await board.shows("7k/8/6K1/8/8/8/8/R7$");

  await board.button("black pawn").click();
  await board.click("c8");
  await expect(page.getByRole("alert")).toContainText("c8");
  await expect(board.button("Done")).toBeDisabled();
  await board.click("c8");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await board.button("Done").click();
  await expect(board.headline).toHaveText("White mates in 1, proved shortest.");
});

test("text from a PGN stays text", async ({ board, page }) => {
  const name = "<img src=x onerror=alert(1)><b id=marked>";
  const game = `[White "${name}"]\n[Black "B"]\n\n1. f3 e5 2. g4 a6 0-1\n\n`;
  await board.open("ending", START);
  await board.drop(game + game.replace("a6", "a5"));
  await expect(page.locator(".caption")).toContainText(name);
  await page.getByLabel("Record").selectOption({ label: `2. ${name} - B` });
  await expect(board.moves).toContainText("a5");
  await page.getByRole("tab", { name: "Puzzles" }).click();
  await board.drop(game);
  await expect(page.getByRole("list", { name: "Puzzles" })).toContainText(name);
  await expect(page.locator("#marked, img[src=x]")).toHaveCount(0);
});

test("a file past the limit is refused", async ({ board, page }) => {
  await board.open("puzzles", START);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array((32 << 20) + 1)], "large.pgn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByRole("alert")).toContainText("larger than 32 MB");
});

test("dark mode follows the system until it is chosen", async ({ board, page }) => {
  const [body, dark] = [page.locator("body"), "rgb(22, 21, 19)"];
  await page.emulateMedia({ colorScheme: "dark" });
  await board.open("puzzles", START);
  await expect(body).toHaveCSS("background-color", dark);
  await board.button("Dark or light").click();
  await page.reload();
  await expect(board.panel).not.toBeEmpty();
  await expect(body).not.toHaveCSS("background-color", dark);
});

test("every view fits a phone", async ({ board, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const scenes = [
    ["solve", MORPHY, ".twig"],
    ["ending", "8/8/8/4k3/8/8/8/KR6 w", ".histogram"],
    ["study", MORPHY, ".node"],
    ["puzzles", MORPHY, ".drop"],
    ["mind", MORPHY, ".choice"],
  ] as const;
  for (const [view, fen, content] of scenes) {
    await board.open(view, fen);
    await expect(page.locator(content).first()).toBeVisible();
    await expect(page.locator("cg-board")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
