/** An online table before the deal. */
import { useEffect } from "preact/hooks";
import { levelName, setupOf } from "../../api/setups";
import type { Facts } from "../../api/types";
import { themeOf, titleOf } from "../../games/registry";
import type { Connection } from "../../session/connection";
import { noteSeen } from "../../session/seen";
import { TopBar } from "../../ui/TopBar";
import { say } from "../../words";
import { OptionsInForce } from "../new-game/OptionsInForce";
import { Chat } from "./Chat";
import { CallOff, Hosting } from "./Hosting";
import { Invite } from "./Invite";
import { Join } from "./Join";
import { PlayAgain } from "./NextGame";
import { Seats } from "./Seats";

function Start({ connection }: { connection: Connection }) {
  const { status } = connection.scene.value;
  const { seats, people, host } = connection.room;
  const taken = seats.filter(({ person, bot }) => person || bot).length;
  if (status !== "playing") {
    return (
      <div class="buttons">
        <p role="status">{say.online.calledOff}</p>
        <PlayAgain connection={connection} />
      </div>
    );
  }
  if (!connection.isHost) return <p role="status">{say.online.hostStarts(people[host] ?? "")}</p>;
  return (
    <div class="buttons">
      <CallOff connection={connection} />
      <button
        type="button"
        class="button primary large"
        aria-disabled={taken < 2}
        onClick={() => connection.send("start")}
      >
        {taken < 2 || taken === seats.length ? say.start : say.online.startWith(taken)}
      </button>
    </div>
  );
}

export function Lobby({ connection, facts }: { connection: Connection; facts: Facts }) {
  const { id, game, summary, settings, room } = connection.scene.value;
  useEffect(() => noteSeen(id, { step: -1 }), []);
  const terms = [
    summary.difficulty && levelName(setupOf(facts, summary.options).name, summary.difficulty),
    settings.private_hands && say.privateHands,
    summary.host_knows_deal && say.online.hostKnowsDeal(room.people.host ?? ""),
    room.advice_by_invitation && say.online.byInvitation,
    settings.take_backs && say.takenBack,
  ];
  return (
    <div class={`lobby ${themeOf(game)}`}>
      <TopBar title={titleOf(game)} />
      <main>
        <section>
          <h2>{room.you ? say.online.seats : say.online.invitedBy(room.people[room.host] ?? "")}</h2>
          <small>{terms.filter(Boolean).join(" · ")}</small>
          <OptionsInForce facts={facts} summary={summary} />
          {!room.you && <Join connection={connection} />}
          <Seats connection={connection} facts={facts} />
          <Hosting connection={connection} />
          <Start connection={connection} />
        </section>
        {room.you && (
          <section>
            <h2>{say.online.invite}</h2>
            <Invite connection={connection} />
            <Chat connection={connection} />
          </section>
        )}
      </main>
      <div class="offline" role="status">
        {!connection.connected.value && <p>{say.offline}</p>}
      </div>
    </div>
  );
}
