import { EXAMPLES } from "../examples";
import { type View, load } from "../session";

/** The examples that suit a view. */
export function Suggestions({ view }: { view: View }) {
  return (
    <div class="row">
      {EXAMPLES.filter((example) => example.view === view).map((example) => (
        <button key={example.id} onClick={() => void load(example)}>
          {example.id}
        </button>
      ))}
    </div>
  );
}
