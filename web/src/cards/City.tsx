/** A city in a game: what it says of itself, and what a click on it does. */
import { Explanation, tip } from "../ui/notices";
import { percent, say } from "../words";
import { CityArt } from "./CityArt";
import type { LitCity } from "./chooser";
import { seatId, useGame } from "./context";

export function City({ id, lit, onAim }: { id: string; lit?: LitCity; onAim: (city: string | null) => void }) {
  const { session, facts, geography, chooser, names, words, odds } = useGame();
  const { name, colours, port, modern, neighbours } = facts.cities[id] ?? { name: id, colours: [], neighbours: [] };
  const [board, now] = [session.board.value, session.now.value];
  const [cubes, legions, base] = [board.cubes[id] ?? {}, board.legions[id] ?? 0, board.bases.includes(id)];
  const pawns = board.seats.flatMap((seat, index) => (seat.city === id ? [names.of(seatId(index))] : []));
  const [chance, dangers] = [odds.value?.cities[id], odds.value?.dangers[id]];
  const { x, y } = geography.at(id);

  const contents = [
    ...Object.entries(cubes).flatMap(([colour, count]) => (count ? [say.cubes(count, colour)] : [])),
    legions && say.legionCount(legions),
    base && words.base,
    port && say.port,
    ...pawns,
  ]
    .filter(Boolean)
    .join(say.comma);
  const warnings = [
    chance ? say.cardChance(chance) : "",
    dangers
      ? say.danger(
          dangers[0]?.decline ? words.damage : words.overflow,
          dangers.map((each) => `${names.card(each.card)} ${percent(each.chance)}`).join(say.comma),
        )
      : "",
  ];
  const details = [contents, say.links(neighbours.map(names.of).join(say.comma)), ...warnings];
  const action = lit && (lit.cost === undefined ? say.chooseCity(name) : say.goThere(name, lit.cost, lit.needsCard));
  const explanation = tip(<Explanation title={modern ? `${name} (${modern})` : name} lines={details} />);
  const { line } = session;
  const pointing = line?.pointing.value;
  function point(event: Event) {
    if (!line?.room.you) return;
    event.preventDefault();
    line.pointing.value = false;
    line.send("ping", { city: id });
  }
  function usual(event: Event) {
    chooser.clickCity(id);
    if (!lit && chooser.selected) explanation.onClick?.(event);
  }
  const click = pointing ? point : usual;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the events of its target, which is the button
    <g
      class={`city ${colours[0]} ${lit ? "lit" : ""} ${lit?.needsCard ? "by-card" : ""}`}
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
        x="-42"
        y="-29"
        width="84"
        height="56"
        rx="10"
        role={lit || pointing ? "button" : "img"}
        tabindex={lit || pointing ? 0 : undefined}
        aria-label={[action ?? name, contents, ...warnings].filter(Boolean).join(". ")}
      />
      <CityArt
        {...{ id, cubes, legions, base, lit, chance }}
        endangered={Boolean(dangers)}
        pawns={pawns.length}
        arriving={now?.kind === "cube-added" && now.city === id ? now.colour : undefined}
      />
    </g>
  );
}
