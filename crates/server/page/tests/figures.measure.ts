// The figures of docs/serve.md. They depend on the machine, so they are printed and not asserted.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import type { Page } from "@playwright/test";

import { MORPHY, START, expect, test } from "./board";

/** Queen against rook, mate in 35. */
const LARGE_PROOF = "8/8/8/8/2r5/8/2k5/K6Q w - - 0 1";
/** Queen against bishop and knight, mate in 32. */
const HUGE_PROOF = "8/4k3/5n2/2K5/8/8/Q2b4/8 w - - 0 1";
const GAME = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Kxd1 dxe5 7. Re1 Qd4 8. f3 Bc5 0-1\n\n";
const NO_PUZZLES = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3 h6 7. Bh4 b6 *\n\n";
/** The milliseconds between a person's actions. */
const PAUSE = 300;

test.use({ serveOptions: "--hash 256" });

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b).map((time) => time.toFixed(0));
  console.log(
    `${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${times.length}`,
  );
}

/** The time from a paste, or else from a click on an element, until the frame after the panel shows some text. */
function timeUntil(page: Page, selector: string, text: string, action: { paste?: string; click?: string }) {
  return page.evaluate(
    async ([selector, text, { paste, click }]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", paste ?? "");
      const began = performance.now();
      if (click) [...document.querySelectorAll<HTMLElement>(click)].at(-1)?.click();
      else dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      const isShown = () =>
        [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text));
      while (!isShown()) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now() - began;
    },
    [selector, text, action] as const,
  );
}

// This comes first, while the server's peak memory is still its own.
test("twenty requests at once", async ({ server }) => {
  const upload = GAME.repeat(Math.floor((32 << 20) / GAME.length));
  const requests: [string, string][] = [
    ["solve", JSON.stringify({ fen: START, time: 3 })],
    ["solve", JSON.stringify({ fen: LARGE_PROOF, proof: true })],
    ["study/grow", JSON.stringify({ fen: START, time: 2 })],
    ["mine", upload],
    ["read", upload],
  ];
  const send = async ([name, body]: [string, string]) => {
    const response = await fetch(`${server.url}api/${name}`, { method: "POST", body });
    expect(response.status, (await response.text()).slice(0, 200)).toBe(200);
  };
  await Promise.all(requests.flatMap((request) => [1, 2, 3, 4].map(() => send(request))));
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1];
  console.log(`Peak memory with twenty requests at once: ${(Number(peak) / 1024).toFixed(0)} MB`);
});

test("a mate in two", async ({ board, page }) => {
  await board.open("puzzles", START);
  await page.getByRole("tab", { name: "Solve" }).click();
  const times = [];
  // The move number differs each time, so that the page has no answer to remember.
  for (let number = 11; number <= 31; number++) {
    times.push(
      await timeUntil(page, ".proof", `${number}.Ra6!`, { paste: MORPHY.replace(/1$/, String(number)) }),
    );
    await board.isIdle();
    await sleep(PAUSE);
  }
  report("From pasting a mate in two to its proof on the screen", times);
});

test("a large proof", async ({ board, page }) => {
  await board.allow("solve", { time: 600 });
  await board.open("ending", HUGE_PROOF);
  await expect(board.headline).toContainText("White mates");
  await page.getByRole("tab", { name: "Solve" }).click();
  await expect(page.locator(".proof")).toBeVisible({ timeout: 0 });
  console.log(await page.locator(".verdict").innerText());
  await board
    .button("Stop")
    .click({ timeout: 1000 })
    .catch(() => "The explanation is done.");
  await board.isIdle();
  const times = [];
  for (let number = 2; number <= 30; number++) {
    const longest = `${".twigs > li:first-child > ".repeat(number - 1)}.twig > .move:last-of-type`;
    times.push(await timeUntil(page, ".twig", `${number}…`, { click: longest }));
    await sleep(PAUSE);
  }
  report("From clicking a move of that proof to the defences after it", times);
  const began = performance.now();
  const { length } = await board.download("Proof");
  console.log(
    `Its file: ${(length / 1e6).toFixed(0)} MB in ${((performance.now() - began) / 1000).toFixed(1)} s`,
  );
});

test("stopping and abandoning", async ({ server }) => {
  const load = async () => ((await (await fetch(`${server.url}api/status`)).json()) as { jobs: number }).jobs;
  const jobs: [string, object | string][] = [
    ["solve", { fen: START, proof: true }],
    ["solve", { fen: LARGE_PROOF, proof: true }],
    ["explain", { fen: START }],
    ["problem", { fen: START, mate: 20 }],
    ["study/grow", { fen: START }],
    ["table/probe", { fen: "8/8/8/1k6/8/8/1r1P4/K5R1 w" }],
    ["mine", NO_PUZZLES.repeat(200_000)],
  ];
  for (const way of ["stopped", "abandoned"]) {
    const times = [];
    for (const [name, input] of jobs) {
      const [abandon, body] = [
        new AbortController(),
        typeof input === "string" ? input : JSON.stringify(input),
      ];
      const headers = { accept: "application/x-ndjson" };
      const response = await fetch(`${server.url}api/${name}`, {
        method: "POST",
        headers,
        body,
        signal: abandon.signal,
      });
      const first = await response.body?.getReader().read();
      await sleep(1000);
      expect(await load(), name).toBe(1);
      const began = performance.now();
      const job = /"job":(\d+)/.exec(new TextDecoder().decode(first?.value))?.[1];
      if (way === "stopped") await fetch(`${server.url}api/stop/${job}`, { method: "POST" });
      else abandon.abort();
      while ((await load()) > 0) await sleep(5);
      times.push(performance.now() - began);
      abandon.abort();
    }
    report(`Until a job that is ${way} has ended (${times.map(Math.round).join(" ")})`, times);
  }
});
