/** The editor of Pandemic and Fall of Rome: the map, on which a city is chosen, beside the forms. */
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Draft, Edit } from "../../../api/position";
import type { CardFacts } from "../../../api/types";
import { Segments } from "../../../ui/controls";
import { PanZoom } from "../../../ui/map/PanZoom";
import { say } from "../../../words";
import { variantOf } from "../../registry";
import { Backdrop } from "../board/Backdrop";
import { CityArt, contentsOf, Pawns, targetOf } from "../board/CityArt";
import { DisplayContext, displayOf } from "../display";
import { PlayerCards, ThreatCards } from "./CardLists";
import { CityForm, PlayersForm, TracksForm } from "./Forms";
import { cubesOf, fieldsOf } from "./position";

const PAGES = ["city", "players", "hands", "threats", "tracks", "expansion"] as const;

export function BoardEditor({ facts, draft, edit }: { facts: CardFacts; draft: Draft; edit: Edit }) {
  const display = useMemo(() => displayOf(variantOf(draft.position), facts), []);
  const { position } = draft;
  const { geography } = display;
  const [page, city] = [useSignal<(typeof PAGES)[number]>("city"), useSignal(position.seats[0]?.city ?? "")];
  const choose = (chosen: string) => {
    [page.value, city.value] = ["city", chosen];
  };
  const backdrop = useMemo(() => <Backdrop />, []);
  const { seats, legions = {} } = position;
  const pieces = { seats, legions, cubes: cubesOf(position), bases: position[fieldsOf(position).bases] };
  const expansion = display.spec.ownEditing?.Form;
  const forms = { players: PlayersForm, hands: PlayerCards, threats: ThreatCards, tracks: TracksForm, expansion };
  const Form = page.value !== "city" && forms[page.value];
  return (
    <DisplayContext.Provider value={display}>
      <div class="map-area">
        <PanZoom
          extent={geography.extent}
          onResize={geography.fit}
          follow={geography.at(city.value)}
          backdrop={backdrop}
        >
          {Object.entries(facts.cities).map(([id, { colours }]) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard chooses a city from the list
            <g
              key={id}
              class={`city ${colours[0]} ${id === city.value ? "lit wanted" : ""}`}
              transform={`translate(${geography.at(id).x} ${geography.at(id).y})`}
              data-city={id}
              onClick={() => choose(id)}
            >
              <rect class="target" {...targetOf(geography, id)} />
              <CityArt id={id} contents={contentsOf(pieces, id)} lit={id === city.value} chosen={id === city.value} />
            </g>
          ))}
          <g class="overlay">
            <Pawns pieces={pieces} />
          </g>
        </PanZoom>
      </div>
      <section class="forms">
        <Segments
          label={say.position.title}
          kind="pages"
          values={PAGES.filter((each) => each !== "expansion" || expansion)}
          chosen={page.value}
          onChoose={(chosen) => {
            page.value = chosen;
          }}
          show={(each) => (each === "threats" ? display.words.threat : say.position.pages[each])}
        />
        {Form ? (
          <Form draft={draft} edit={edit} />
        ) : (
          <CityForm draft={draft} edit={edit} city={city.value} onChoose={choose} />
        )}
      </section>
    </DisplayContext.Provider>
  );
}
