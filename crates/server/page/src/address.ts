// The address bar holds the view and the line: #solve/FEN?moves=e2e4,e7e5&ply=1&mate=2&side=black

import { effect } from "@preact/signals";

import { EXAMPLES, FIRST_EXAMPLE } from "./examples";
import { VIEWS, line, load, movesOf, notice, orientation, view } from "./session";

/** Safari refuses a page that rewrites its address more often than ten times a second. */
const WRITE_INTERVAL = 120;

function current(): string {
  const { frames, ply, mate } = line.value;
  const moves = movesOf(frames);
  const details = [
    moves.length > 0 && `moves=${moves.join(",")}`,
    ply < moves.length && `ply=${String(ply)}`,
    mate && `mate=${String(mate)}`,
    orientation.value !== frames[0]?.turn && `side=${orientation.value}`,
  ].filter(Boolean);
  const fen = frames[0]?.fen.replaceAll(" ", "_") ?? "";
  return `#${view.value}/${fen}${details.length > 0 ? "?" : ""}${details.join("&")}`;
}

async function read(url: string): Promise<void> {
  const [path = "", query] = new URL(url).hash.slice(1).split("?");
  const [name, ...ranks] = path.split("/");
  const details = new URLSearchParams(query);
  const whole = (key: string) =>
    /^\d+$/.test(details.get(key) ?? "") ? Number(details.get(key)) : undefined;
  const fen = ranks.join("/").replaceAll(/_|%20/g, " ");
  const exhibit = {
    fen,
    id: EXAMPLES.find((example) => example.fen === fen)?.id,
    moves: details.get("moves")?.split(","),
    ply: whole("ply"),
    mate: whole("mate"),
  };
  const arrange = () => {
    view.value = VIEWS.find((known) => known === name) ?? "solve";
    const side = details.get("side");
    if (side === "white" || side === "black") orientation.value = side;
  };
  if (!(await load(fen ? exhibit : FIRST_EXAMPLE, arrange)) && line.value.frames.length === 0) {
    const fault = notice.value;
    await load(FIRST_EXAMPLE, () => (notice.value = fault));
  }
}

/** Keeps the board and the address in step. A new start or view is a new entry of the history. */
export async function followAddress(): Promise<void> {
  let timer: number | undefined;
  let shown = "";
  const place = (address: string) => address.split("?")[0];
  const write = (mayPush: boolean) => {
    clearTimeout(timer);
    timer = undefined;
    if (line.value.frames.length === 0) return;
    const address = current();
    if (mayPush && place(address) !== place(shown)) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
    shown = address;
  };
  const visit = async (url: string) => {
    clearTimeout(timer);
    await read(url);
    write(false);
  };
  addEventListener("hashchange", ({ newURL }) => void visit(newURL));
  await visit(location.href);
  effect(() => {
    if (current() !== shown) timer ??= window.setTimeout(() => write(true), WRITE_INTERVAL);
  });
}
