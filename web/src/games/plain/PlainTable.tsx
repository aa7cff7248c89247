/** The fields of the position, and a button for each move. */
import { useMemo } from "preact/hooks";
import type { Facts, Option, Scene } from "../../api/types";
import { type Animator, Session } from "../../session/session";
import { Dock } from "../../table/Dock";
import { Frame } from "../../table/Frame";
import { Log } from "../../table/Log";
import { say, titled } from "../../words";

type Board = Record<string, unknown>;

const NOT_SHOWN = ["game", "version"];
const still: Animator<Board> = { apply: () => {}, milliseconds: () => 0 };
const written = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

export function PlainTable({ first, facts }: { first: Scene<Board, { options?: Option[] }>; facts: Facts }) {
  const session = useMemo(() => new Session(first, still), []);
  const options = session.controls?.options ?? [];
  const fields = Object.entries(session.board.value).filter(([name]) => !NOT_SHOWN.includes(name));
  return (
    <Frame session={session} facts={facts} tracks={say.turn(session.scene.value.summary.turn)}>
      <main class="plain-table">
        <dl>
          {fields.map(([name, value]) => (
            <div key={name} data-field={name}>
              <dt>{titled(name.replaceAll("_", " "))}</dt>
              <dd>{written(value)}</dd>
            </div>
          ))}
        </dl>
        <Log session={session} options={options} />
        <Dock session={session} facts={facts}>
          {options.map(({ moves, verb }) => (
            <button
              key={moves.join()}
              type="button"
              class="button"
              title={facts.words.verb[verb]}
              data-repeats="slowly"
              onClick={() => session.play({ moves })}
            >
              {titled(moves.join(say.comma))}
            </button>
          ))}
        </Dock>
      </main>
    </Frame>
  );
}
