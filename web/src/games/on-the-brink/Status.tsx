/** Above the map: the strain with its lasting cards, the samples, and the Infection cards that are known to be next. */
import type { ComponentChildren } from "preact";
import type { Counts, StrainState } from "../../api/types";
import { Cube, Emblem } from "../../ui/art";
import { Explanation, tip } from "../../ui/notices";
import { say } from "../../words";
import { useGame } from "../pandemic-family/context";
import { Chip } from "../pandemic-family/panels/Card";

function Part({ id, title, children }: { id: string; title: string; children: ComponentChildren }) {
  return (
    <div data-status={id}>
      <small>{title}</small> {children}
    </div>
  );
}

/** It says more when it is pointed at or tapped. */
function Tag({ title, lines, children }: { title: string; lines: string[]; children: ComponentChildren }) {
  return (
    <button
      type="button"
      class="tag"
      aria-label={title}
      aria-description={lines.join(" ")}
      {...tip(<Explanation {...{ title, lines }} />)}
    >
      {children}
    </button>
  );
}

function Strain({ colour, lasting, spent, cubes_lost }: StrainState) {
  const { names } = useGame();
  const resolved = spent.length ? say.brink.resolved(spent.map(names.of).join(say.comma)) : "";
  const tags = lasting.length + Math.sign(cubes_lost);
  const nameClass = tags > 3 ? "one-of-many" : tags > 1 ? "one-of-several" : "";
  return (
    <Part id="strain" title={say.brink.strain}>
      {colour ? (
        <Tag title={say.brink.strainIs(colour)} lines={[...names.about("virulent-strain"), resolved]}>
          <Cube colour={colour} /> {names.colour(colour)}
        </Tag>
      ) : (
        <em>{say.brink.noStrain}</em>
      )}
      {lasting.map((card) => (
        <Tag key={card} title={names.of(card)} lines={names.about(card)}>
          <Emblem of={card} /> <span class={nameClass}>{names.of(card)}</span>
        </Tag>
      ))}
      {cubes_lost > 0 && (
        <Tag
          title={names.of("unacceptable-loss")}
          lines={[say.brink.cubesLost(cubes_lost), ...names.about("unacceptable-loss")]}
        >
          <Emblem of="unacceptable-loss" /> <span class={nameClass}>{say.brink.cubesLost(cubes_lost)}</span>
        </Tag>
      )}
    </Part>
  );
}

function Samples({ samples }: { samples: Counts }) {
  const held = Object.entries(samples).filter(([, count]) => count > 0);
  return (
    <Part id="samples" title={say.brink.samples}>
      {held.map(([colour, count]) => (
        <b key={colour} role="img" aria-label={say.cubes(count, colour)}>
          <Cube colour={colour} /> {count}
        </b>
      ))}
      {!held.length && <em>{say.brink.none}</em>}
    </Part>
  );
}

/** A part stays even while it is empty, so that the map below keeps its size. */
export function Status() {
  const { strain, samples, threat_deck, seats } = useGame().session.board.value;
  const unknown = threat_deck.findIndex((layer) => layer.length !== 1);
  const next = threat_deck.slice(0, unknown < 0 ? undefined : unknown).flat();
  const looksAhead = seats.some(({ role }) => role === "troubleshooter");
  if (!strain && !samples && !looksAhead) return null;
  return (
    <section class="brink-status" aria-label={say.brink.inView}>
      {strain && <Strain {...strain} />}
      {samples && <Samples samples={samples} />}
      {looksAhead && (
        <Part id="next" title={say.brink.nextCards}>
          {next.map((card) => (
            <Chip key={card} card={card} />
          ))}
          {!next.length && <em>{say.brink.unknown}</em>}
        </Part>
      )}
    </section>
  );
}
