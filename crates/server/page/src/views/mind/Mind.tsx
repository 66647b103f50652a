import { signal } from "@preact/signals";

import { Choice } from "../../parts/controls";
import { Chunks } from "./Chunks";
import { Eye } from "./Eye";
import { Instinct } from "./Instinct";
import { RecallTest } from "./RecallTest";
import { Search } from "./Search";

const MODELS = { search: Search, eye: Eye, chunks: Chunks, instinct: Instinct, recall: RecallTest };
const NAMES = { search: "Search", eye: "Eye", chunks: "Chunks", instinct: "Instinct", recall: "Recall test" };

const chosen = signal<keyof typeof MODELS>("search");

export function Mind() {
  const Model = MODELS[chosen.value];
  return (
    <>
      <section class="models">
        <Choice
          label="Herbert Simon's models"
          options={NAMES}
          value={chosen.value}
          set={(name) => (chosen.value = name)}
        />
      </section>
      <Model />
    </>
  );
}
