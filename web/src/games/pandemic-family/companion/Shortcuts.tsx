/** The likely moves, in one tap each: a journey, or a walk and the work at its end. */
import { ArrowRight, Plane } from "lucide-preact";
import type { AnySession } from "../../../session/session";
import { Emblem, Shape } from "../../../ui/art";
import { say } from "../../../words";
import { useDisplay } from "../display";
import { breakable } from "../panels/Card";

function Destinations({ session }: { session: AnySession }) {
  const { names } = useDisplay();
  const { destinations = [] } = session.scene.value;
  const byName = destinations.toSorted((a, b) => names.of(a.city).localeCompare(names.of(b.city)));
  return (
    <div class="destinations">
      {byName.map(({ city, moves, by_card }) => (
        <button
          key={city}
          type="button"
          class="button"
          data-shortcut={moves.join(", ")}
          onClick={() => session.play({ moves })}
        >
          {by_card ? <Plane /> : <ArrowRight />}
          <span aria-hidden="true">{breakable(names.of(city))}</span>
          <span class="unseen">{say.goThere(names.of(city), moves.length, by_card)}</span>
        </button>
      ))}
    </div>
  );
}

export const Shortcuts = ({ session }: { session: AnySession }) => (
  <>
    <Destinations session={session} />
    {!!session.scene.value.shortcuts?.length && <Work session={session} />}
  </>
);

function Work({ session }: { session: AnySession }) {
  const { names } = useDisplay();
  const { shortcuts = [] } = session.scene.value;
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
