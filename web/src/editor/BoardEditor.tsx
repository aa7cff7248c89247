/** The editor of Pandemic and Fall of Rome: the map, on which a city is chosen, beside the forms. */
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { AtlasContext, atlasOf } from "../cards/atlas";
import { CityArt, Pawns } from "../cards/CityArt";
import { Links } from "../cards/Links";
import { PanZoom } from "../map/PanZoom";
import { Terrain } from "../map/Terrain";
import type { CardFacts } from "../types";
import { Segments } from "../ui/controls";
import { say } from "../words";
import { PlayerCards, ThreatCards } from "./CardLists";
import { CityChoice, CityForm, PlayersForm, TracksForm } from "./Forms";
import { cubesOf, type Draft, type Edit, fieldsOf } from "./position";

const PAGES = ["city", "players", "hands", "threats", "tracks"] as const;

export function BoardEditor({ facts, draft, edit }: { facts: CardFacts; draft: Draft; edit: Edit }) {
  const atlas = useMemo(() => atlasOf(facts), []);
  const { position } = draft;
  const { geography } = atlas;
  const [page, city] = [useSignal<(typeof PAGES)[number]>("city"), useSignal(position.seats[0]?.city ?? "")];
  const choose = (chosen: string) => {
    [page.value, city.value] = ["city", chosen];
  };
  const backdrop = useMemo(
    () => (
      <>
        <Terrain region={geography.region} />
        <Links />
      </>
    ),
    [],
  );
  const Form = { players: PlayersForm, hands: PlayerCards, threats: ThreatCards, tracks: TracksForm, city: null }[
    page.value
  ];
  return (
    <AtlasContext.Provider value={atlas}>
      <div class="map-area">
        <PanZoom follow={geography.at(city.value)} backdrop={backdrop}>
          {Object.entries(facts.cities).map(([id, { colours }]) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard chooses a city from the list
            <g
              key={id}
              class={`city ${colours[0]} ${id === city.value ? "lit" : ""}`}
              transform={`translate(${geography.at(id).x} ${geography.at(id).y})`}
              data-city={id}
              onClick={() => choose(id)}
            >
              <rect class="target" x="-42" y="-29" width="84" height="56" rx="10" />
              <CityArt
                id={id}
                cubes={cubesOf(position)[id] ?? {}}
                legions={position.legions?.[id] ?? 0}
                base={position[fieldsOf(position).bases].includes(id)}
                lit={id === city.value ? {} : undefined}
              />
            </g>
          ))}
          <g class="overlay">
            <Pawns seats={position.seats} />
          </g>
        </PanZoom>
      </div>
      <section class="forms">
        <Segments
          label={say.position.title}
          kind="pages"
          values={PAGES}
          chosen={page.value}
          onChoose={(chosen) => {
            page.value = chosen;
          }}
          show={(each) =>
            each === "threats" ? say.games[position.game as keyof typeof say.games].threat : say.position.pages[each]
          }
        />
        {Form ? (
          <Form draft={draft} edit={edit} />
        ) : (
          <>
            <CityChoice label={say.position.pages.city} city={city.value} onChoose={choose} />
            <CityForm draft={draft} edit={edit} city={city.value} />
          </>
        )}
      </section>
    </AtlasContext.Provider>
  );
}
