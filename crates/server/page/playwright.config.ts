import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath)
  throw new Error("The page's tests need Chromium or Chrome, on the PATH or named by CHROMIUM.");

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "test", testMatch: "*.spec.ts" },
    { name: "measure", testMatch: "*.measure.ts" },
  ],
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. None depends on how fast the machine is.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 1200, height: 720 },
    // Men that glide cannot be clicked where they will be.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath, args: ["--disable-gpu"] },
  },
});
