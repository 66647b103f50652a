// A server for all the tests, and a page that fails its test on any console error or outside request.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";

import { type Page, test as base, expect } from "@playwright/test";

export { expect };

export const BINARY = process.env.KEYMOVE ?? "../../../target/debug/keymove";

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/** Mate in two by Ra6. */
export const MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

export class Board {
  constructor(readonly page: Page) {}

  /** `details` is the rest of the address, such as `?mate=2`. */
  async open(view: string, fen: string, details = "") {
    await this.page.goto(`/#${view}/${fen.replaceAll(" ", "_")}${details}`);
    await expect(this.page.getByRole("tab", { selected: true })).toHaveText(view, { ignoreCase: true });
    await expect(this.panel).not.toBeEmpty();
  }

  get panel() {
    return this.page.getByRole("tabpanel");
  }

  get headline() {
    return this.panel.getByRole("heading", { level: 2 });
  }

  get moves() {
    return this.page.locator(".moves");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits for a position, or for one whose FEN starts like this, to be drawn. */
  async shows(fen: string) {
    await expect(this.page.locator(".board")).toHaveAttribute("data-fen", new RegExp(`^${fen}`));
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async centre(square: string): Promise<[number, number]> {
    const box = await this.page.locator("cg-board").boundingBox();
    if (!box) throw new Error("there is no board");
    const isFlipped = (await this.page.locator(".board .orientation-black").count()) > 0;
    const [x, y] = ["abcdefgh".indexOf(square.charAt(0)) + 0.5, 8.5 - Number(square.charAt(1))];
    return [
      box.x + ((isFlipped ? 8 - x : x) * box.width) / 8,
      box.y + ((isFlipped ? 8 - y : y) * box.height) / 8,
    ];
  }

  async click(square: string) {
    await this.page.mouse.click(...(await this.centre(square)));
  }

  /** Makes a move by clicking its two squares. */
  async play(move: string) {
    await this.click(move.slice(0, 2));
    await this.click(move.slice(2, 4));
  }

  async drag(from: [number, number], to: [number, number]) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to);
    // Chessground notices a drag when it next draws.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.mouse.up();
  }

  async paste(text: string) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(text: string) {
    const dataTransfer = await this.page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([contents], "games.pgn"));
      return transfer;
    }, text);
    await this.panel.dispatchEvent("drop", { dataTransfer });
  }

  /** The text of the file that a button or link saves. */
  async download(name: string) {
    const arrival = this.page.waitForEvent("download");
    await this.button(name).or(this.page.getByRole("link", { name })).click();
    return readFile(await (await arrival).path(), "utf8");
  }

  /** Replaces the limits that the page gives a job. */
  async allow(job: string, limits: object) {
    await this.page.route(`/api/${job}`, (route) =>
      route.continue({ postData: { ...(route.request().postDataJSON() as object), ...limits } }),
    );
  }

  /** Waits until the server has nothing to do. */
  async isIdle() {
    await expect
      .poll(async () => (await this.page.request.get("/api/status")).json() as Promise<object>)
      .toMatchObject({ jobs: 0 });
  }
}

export const test = base.extend<
  { board: Board },
  { serveOptions: string; server: { url: string; pid?: number } }
>({
  serveOptions: ["--threads 1 --hash 32", { scope: "worker", option: true }],
  server: [
    async ({ serveOptions }, use, { project }) => {
      const options = `serve --port 0 --json ${serveOptions} --tables`.split(" ");
      const server = spawn(BINARY, [...options, `${project.outputDir}/tables`], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      const [line] = (await once(createInterface(server.stdout), "line")) as [string];
      await use({ ...(JSON.parse(line) as { url: string }), pid: server.pid });
      server.kill("SIGINT");
      expect(await once(server, "exit")).toEqual([0, null]);
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  board: async ({ page, server: { url: server } }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(server) || faults.push(request.url()));
    // With this set to `dist`, the page is tested as `npm run bundle` left it, with no Rust rebuilt.
    const bundle = process.env.KEYMOVE_BUNDLE;
    for (const name of bundle ? ["main.js", "main.css"] : []) {
      await page.route(server + name, (route) => route.fulfill({ path: `${bundle}/${name}` }));
    }
    await use(new Board(page));
    expect(faults).toEqual([]);
  },
});
