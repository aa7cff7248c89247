/** An online table before the deal. */
import { useEffect } from "preact/hooks";
import type { CardFacts } from "../../api/types";
import { TopBar } from "../../ui/TopBar";
import { say } from "../../words";
import { Chat } from "./Chat";
import type { Line } from "./connection";
import { CallOff, Hosting } from "./Hosting";
import { Invite } from "./Invite";
import { Join } from "./Join";
import { PlayAgain } from "./NextGame";
import { Seats } from "./Seats";
import { noteSeen } from "./seen";

function Start({ line }: { line: Line }) {
  const { status } = line.scene.value;
  const { seats, people, host } = line.room;
  const taken = seats.filter(({ person, bot }) => person || bot).length;
  if (status !== "playing") {
    return (
      <div class="buttons">
        <p role="status">{say.online.calledOff}</p>
        <PlayAgain line={line} />
      </div>
    );
  }
  if (!line.isHost) return <p role="status">{say.online.hostStarts(people[host] ?? "")}</p>;
  return (
    <div class="buttons">
      <CallOff line={line} />
      <button type="button" class="button primary large" aria-disabled={taken < 2} onClick={() => line.send("start")}>
        {taken < 2 || taken === seats.length ? say.start : say.online.startWith(taken)}
      </button>
    </div>
  );
}

export function Lobby({ line, facts }: { line: Line; facts: CardFacts }) {
  const { id, game, summary, settings, room } = line.scene.value;
  useEffect(() => noteSeen(id, { step: -1 }), []);
  const terms = [
    say.level[summary.difficulty ?? ""],
    settings.private_hands && say.privateHands,
    summary.host_knows_deal && say.online.hostKnowsDeal(room.people.host ?? ""),
    room.advice_by_invitation && say.online.byInvitation,
    settings.take_backs && say.takenBack,
  ];
  return (
    <div class={`lobby ${game}`}>
      <TopBar title={say.shortTitle[game]} />
      <main>
        <section>
          <h2>{room.you ? say.online.seats : say.online.invitedBy(room.people[room.host] ?? "")}</h2>
          <small>{terms.filter(Boolean).join(" · ")}</small>
          {!room.you && <Join line={line} />}
          <Seats line={line} facts={facts} />
          <Hosting line={line} />
          <Start line={line} />
        </section>
        {room.you && (
          <section>
            <h2>{say.online.invite}</h2>
            <Invite line={line} />
            <Chat line={line} />
          </section>
        )}
      </main>
      <div class="offline" role="status">
        {!line.connected.value && <p>{say.offline}</p>}
      </div>
    </div>
  );
}
