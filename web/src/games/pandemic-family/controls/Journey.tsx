/** A chosen city in the dock: who goes, and each way there with its cost and card. Pressing a way confirms it. */
import { useEffect } from "preact/hooks";
import type { Option } from "../../../api/types";
import { Shape, Shield } from "../../../ui/art";
import { Segments } from "../../../ui/controls";
import { say, sentence } from "../../../words";
import { describeCity } from "../board/describeCity";
import { distinct, type Selected } from "../chooser";
import { useGame } from "../context";
import { Chip } from "../panels/Card";
import { SeatPawn } from "../panels/SeatPawn";

/** Each tap on a tribe takes one more of it along, and one past the most takes none. */
function Band() {
  const { chooser, names } = useGame();
  const band = chooser.band.split(" ").filter(Boolean);
  const tribes = distinct(chooser.bands.flatMap((each) => each.split(" "))).filter(Boolean);
  function step(tribe: string) {
    const larger = [...band, tribe].sort().join(" ");
    chooser.takeAlong({
      band: chooser.bands.includes(larger) ? larger : band.filter((each) => each !== tribe).join(" "),
    });
  }
  return (
    <fieldset class="segments compact band" data-repeats>
      <legend>{say.band}</legend>
      <div>
        {tribes.map((tribe) => {
          const count = band.filter((each) => each === tribe).length;
          return (
            <button
              key={tribe}
              type="button"
              class={count ? "on" : ""}
              data-band={tribe}
              aria-label={`${names.colour(tribe)}: ${count}`}
              onClick={() => step(tribe)}
            >
              <Shape colour={tribe} /> {count}
            </button>
          );
        })}
      </div>
    </fieldset>
  );
}

function Travellers() {
  const { chooser, names } = useGame();
  return (
    <>
      {chooser.pawns.length > 1 && (
        <Segments
          label={say.pawnToMove}
          kind="compact pawns"
          values={chooser.pawns}
          chosen={chooser.pawn}
          onChoose={(seat) => chooser.takeAlong({ seat })}
          show={(seat) => (
            <>
              <SeatPawn seat={seat} /> <span class="unseen">{names.of(seat)}</span>
            </>
          )}
        />
      )}
      {chooser.escorts.length > 1 && (
        <Segments
          label={say.escort}
          kind="compact escort"
          values={chooser.escorts}
          chosen={chooser.legions}
          onChoose={(legions) => chooser.takeAlong({ legions })}
          show={(legions) => (
            <>
              {legions === chooser.legions && <Shield />} {legions}
            </>
          )}
        />
      )}
      {chooser.bands.length > 1 && <Band />}
    </>
  );
}

function Way({ option, card }: { option: Option; card?: string }) {
  const { chooser } = useGame();
  const isFirstFree = !card && option === chooser.selected?.journey;
  return (
    <button
      type="button"
      class={`button way ${isFirstFree ? "primary" : ""}`}
      data-choice={card ? `${option.verb} ${card}` : option.moves.at(-1)}
      onClick={() => chooser.play(option, card)}
    >
      <span class="two-lines">
        {option.via ? say.go : say.travel[option.verb]} <small>{say.actionCount(option.cost ?? 0)}</small>
      </span>
      {card && <Chip card={card} />}
    </button>
  );
}

/** Under the prompt: what is in a city that is being chosen, and whatever keeps the pawn or its escort out. */
export function AboutSelected({ city, why }: Selected) {
  const game = useGame();
  const { contents, warnings } = describeCity(game, city);
  const reading = game.chooser.litCities().has(city) ? [contents, ...warnings] : [];
  const lines = [...reading, game.chooser.clickAgain && !why && say.clickAgain];
  return (
    <span class="about-selected" role="status">
      {lines.map((line) => line && `${sentence(line)} `)}
      {why && <span class="why">{sentence(why)}</span>}
    </span>
  );
}

/** A tap on land or sea lets go of the selected city. */
export function useDeselectOnOpenMap() {
  const { chooser } = useGame();
  useEffect(() => {
    const click = ({ target }: MouseEvent) => {
      if ((target as Element).matches(".pan-zoom :not(button, button *, [data-city], [data-city] *)"))
        chooser.deselect();
    };
    addEventListener("click", click);
    return () => removeEventListener("click", click);
  }, []);
}

export function Journey() {
  const { chooser, names } = useGame();
  // The keyboard and a screen reader would have to cross the whole map to get here.
  useEffect(
    () => document.querySelector<HTMLElement>(".way")?.focus({ preventScroll: true }),
    [chooser.selected?.city],
  );
  return (
    <>
      <Travellers />
      {chooser.ways.flatMap((option) =>
        (option.spends ? names.sorted(option.spends) : [undefined]).map((card) => (
          <Way key={`${option.moves} ${card}`} option={option} card={card} />
        )),
      )}
    </>
  );
}
