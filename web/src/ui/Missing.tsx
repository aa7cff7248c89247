import { DAMAGED, Refusal, wordsFor } from "../api/client";
import { say, sentence } from "../words";
import { DeleteThis } from "./deleting";

/** In place of a page that cannot be shown. */
export function Missing({ problem }: { problem: Error }) {
  return (
    <main class="home missing">
      <h1>Vallum</h1>
      <p>{sentence(wordsFor(problem))}</p>
      {problem instanceof Refusal && problem.status === DAMAGED && <DeleteThis />}
      <a class="button primary" href="#/">
        {say.home}
      </a>
    </main>
  );
}
