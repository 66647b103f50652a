import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/panels.css";
import "./views/solve/solve.css";
import "./views/ending/ending.css";
import "./views/puzzles/puzzles.css";
import "./views/mind/mind.css";

import { type FunctionComponent, render } from "preact";

import { followAddress } from "./address";
import { Board } from "./board/Board";
import { Editor, isEditing } from "./board/Editor";
import { Navigation } from "./board/Navigation";
import { Caption, Setup, open } from "./board/Setup";
import { sketch } from "./board/stage";
import { KeyList, isTyping, listenToKeys } from "./keyboard";
import { Icon } from "./parts/Icon";
import { VIEWS, type View, line, view } from "./session";
import { capital } from "./text";
import { Ending } from "./views/ending/Ending";
import { Mind } from "./views/mind/Mind";
import { mine } from "./views/puzzles/haul";
import { Puzzles } from "./views/puzzles/Puzzles";
import { Solve } from "./views/solve/Solve";
import { Study } from "./views/Study";

const PANELS: Record<View, FunctionComponent> = {
  solve: Solve,
  ending: Ending,
  study: Study,
  puzzles: Puzzles,
  mind: Mind,
};

const root = document.documentElement;

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (root.dataset.theme === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", root.dataset.theme);
}

function Header() {
  const choose = (name: View) => () => {
    view.value = name;
    isEditing.value = false;
  };
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" /> keymove
      </h1>
      <div class="tabs" role="tablist">
        {VIEWS.map((name) => (
          <button key={name} role="tab" aria-selected={view.value === name} onClick={choose(name)}>
            {capital(name)}
          </button>
        ))}
      </div>
      <button class="bare keys" aria-label="Keys" title="Keys (?)" popovertarget="keys">
        <Icon name="keys" />
      </button>
      <button class="bare" aria-label="Dark or light" title="Dark or light" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}

function App() {
  const Panel = isEditing.value ? Editor : PANELS[view.value];
  return (
    <>
      <Header />
      <main>
        <Caption />
        <Board />
        <div class="side">
          <div key={view.value} class="panel" role="tabpanel" aria-label={capital(view.value)}>
            {line.value.frames.length > 0 && <Panel />}
          </div>
          {!sketch.value && <Navigation />}
        </div>
        <Setup />
      </main>
      <KeyList />
    </>
  );
}

const take = (input: Blob) => void (view.value === "puzzles" ? mine(input) : open(input));

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !isTyping(event)) take(new Blob([text]));
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  take(file);
});

const theme = localStorage.getItem("theme");
if (theme) root.dataset.theme = theme;
listenToKeys();
render(<App />, document.body);
void followAddress();
