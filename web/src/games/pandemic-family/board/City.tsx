/** A city in a game: what it says of itself, and what a click on it does. */
import { Explanation, tip } from "../../../ui/notices";
import { say } from "../../../words";
import type { LitCity } from "../chooser";
import { useGame } from "../context";
import { CityArt, contentsOf, type Pieces, targetOf } from "./CityArt";
import { describeCity } from "./describeCity";

interface Props {
  id: string;
  pieces: Pieces;
  lit?: LitCity;
  onAim: (city: string | null) => void;
}

export function City({ id, pieces, lit, onAim }: Props) {
  const game = useGame();
  const { session, facts, geography, chooser, names, odds } = game;
  const { name, colours, modern, neighbours } = facts.cities[id] ?? { name: id, colours: [], neighbours: [] };
  const [now, here] = [session.now.value, contentsOf(pieces, id)];
  const [chance, dangers] = [odds.value?.cities[id], odds.value?.dangers[id]];
  const { x, y } = geography.at(id);

  const { contents, warnings } = describeCity(game, id);
  const tribes = facts.paths && colours.map(names.colour).join(say.comma);
  const details = [
    contents,
    tribes && say.onPathsOf(tribes),
    say.links(neighbours.map(names.of).join(say.comma)),
    ...warnings,
  ];
  const action = lit && (lit.cost === undefined ? say.chooseCity(name) : say.goThere(name, lit.cost, lit.needsCard));
  const explanation = tip(<Explanation title={modern ? `${name} (${modern})` : name} lines={details} />);
  const { connection } = session;
  const pointing = connection?.pointing.value;
  function point(event: Event) {
    if (!connection?.room.you) return;
    event.preventDefault();
    connection.pointing.value = false;
    connection.send("ping", { city: id });
  }
  function usual(event: Event) {
    chooser.clickCity(id);
    if (!lit && chooser.selected) explanation.onClick?.(event);
  }
  // Chromium makes a Tab stop of any SVG element that listens for the focus, so only a lit target does.
  const aimedByKeys = lit && { onFocus: () => onAim(id), onBlur: () => onAim(null) };
  const click = pointing ? point : usual;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the events of its target, which is the button
    <g
      class={`city ${colours[0]} ${lit ? "lit" : ""} ${lit?.needsCard ? "by-card" : ""} ${lit && lit.cost === undefined ? "wanted" : ""}`}
      transform={`translate(${x} ${y})`}
      data-city={id}
      onClick={click}
      onContextMenu={point}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        click(event);
      }}
      onPointerEnter={(event) => {
        onAim(id);
        if (dangers) explanation.onPointerEnter(event);
      }}
      onPointerLeave={(event) => {
        onAim(null);
        explanation.onPointerLeave(event);
      }}
    >
      <rect
        class="target"
        {...targetOf(geography, id)}
        {...aimedByKeys}
        role={lit || pointing ? "button" : "img"}
        tabindex={lit || pointing ? 0 : undefined}
        aria-label={[action ?? name, contents, ...warnings].filter(Boolean).join(". ")}
      />
      <CityArt
        id={id}
        contents={here}
        lit={Boolean(lit)}
        chance={chance}
        atRisk={Boolean(dangers)}
        arriving={now?.kind === "cube-added" && now.city === id ? now.colour : undefined}
      />
    </g>
  );
}
