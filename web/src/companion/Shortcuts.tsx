/** A walk and the work at its end, in one tap. */
import { useAtlas } from "../cards/atlas";
import type { AnySession } from "../table/session";
import type { Shortcut } from "../types";
import { Emblem, Shape } from "../ui/art";
import { say } from "../words";

export function Shortcuts({ session, shortcuts }: { session: AnySession; shortcuts: Shortcut[] }) {
  const { names } = useAtlas();
  return (
    <ul class="shortcuts" aria-label={say.companion.shortcuts}>
      {shortcuts.map(({ city, verb, colour, choices }) => (
        <li key={`${city} ${verb} ${colour}`}>
          <span>
            <b>{names.of(city)}</b>
            <small>
              {colour && <Shape colour={colour} />} {say.button[verb]}
            </small>
          </span>
          {choices.map(({ number, moves }) => (
            <button
              key={number}
              type="button"
              class="button"
              data-shortcut={moves.join(", ")}
              aria-label={say.companion.shortcut(names.of(city), verb, number ?? 0, colour ? names.colour(colour) : "")}
              onClick={() => session.play({ moves })}
            >
              {number ?? <Emblem of={verb} />}
            </button>
          ))}
        </li>
      ))}
    </ul>
  );
}
