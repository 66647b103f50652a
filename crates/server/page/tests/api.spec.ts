import { execFileSync } from "node:child_process";

import { BINARY, MORPHY, expect, test } from "./board";

const ROOK = "7K/8/8/8/8/8/2k5/1R6 w";
const PAWNS = "8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w";
const GAME = "1. f3 e5 2. g4 a6 0-1\n";

/** A request, and the command that prints the same. */
const PAIRS: [string, object | string, string][] = [
  ["solve", { fen: MORPHY }, `solve ${MORPHY}`],
  ["solve", { fen: MORPHY, mate: 1, rules: "problem" }, `solve ${MORPHY} --mate 1 --rules problem`],
  ["problem", { fen: MORPHY, mate: 2 }, `problem ${MORPHY} --mate 2`],
  ["table/probe", { fen: ROOK }, `table probe ${ROOK}`],
  ["table/stats", { material: "KRK" }, "table stats KRK"],
  ["tempo", { fen: PAWNS }, `tempo ${PAWNS}`],
  ["explain", { fen: MORPHY }, `explain ${MORPHY}`],
  ["mind/search", { fen: MORPHY, model: "mater2" }, `mind search ${MORPHY} --model mater2`],
  ["mind/look", { fen: MORPHY, seed: 7 }, `mind look ${MORPHY} --seed 7`],
  ["mind/recall", { fen: MORPHY, random: true }, `mind recall ${MORPHY} --random`],
  ["mind/move", { fen: MORPHY }, `mind move ${MORPHY}`],
  ["mine?missed=true", GAME, "mine - --missed"],
];

const timeless = (json: string) => json.replaceAll(/(seconds":)[\d.e-]+/g, "$1");

test("the server answers with the command line's JSON", async ({ request }, { project }) => {
  const options = ["--json", "--threads", "1", "--hash", "16", "--tables", `${project.outputDir}/tables`];
  for (const [job, data, command] of PAIRS) {
    const printed = execFileSync(BINARY, [...command.split(" "), ...options], {
      input: typeof data === "string" ? data : undefined,
      stdio: "pipe",
    });
    const served = await request.post(`/api/${job}`, { data });
    expect(timeless(await served.text()), command).toBe(timeless(printed.toString()));
  }
});
