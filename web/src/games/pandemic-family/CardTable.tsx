/** The table of Pandemic and of Fall of Rome. */
import { signal, useSignal, useSignalEffect } from "@preact/signals";
import { Layers, Lightbulb, Percent, Users, X } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import { request } from "../../api/client";
import type { CardBoard, CardControls, CardFacts, CardOdds, Option, Scene } from "../../api/types";
import { showOdds } from "../../browser/preferences";
import { AnalyseTool } from "../../features/analysis/OwnLine";
import type { Connection } from "../../session/connection";
import { Session } from "../../session/session";
import { Frame } from "../../table/Frame";
import { Log } from "../../table/Log";
import { Awaited } from "../../ui/Awaited";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import { cardAnimator } from "./animator";
import { BoardMap } from "./board/BoardMap";
import { ChanceBar } from "./board/ChanceBar";
import { Stage } from "./board/Stage";
import { BotPacer } from "./botPacer";
import { Chooser } from "./chooser";
import { type CardGame, CardGameContext } from "./context";
import { Controls } from "./controls/Controls";
import { awaitsHolder, HandOver } from "./controls/HandOver";
import { PendingRequests } from "./controls/PendingRequests";
import { DisplayContext, displayOf } from "./display";
import { EventPauses } from "./eventPauses";
import { HintLoader } from "./hintLoader";
import { Talk, TalkButton } from "./online/Talk";
import { Hand, Team } from "./panels/hands";
import { Piles } from "./panels/Piles";
import { Colours, Tracks } from "./panels/tracks";
import { specOf } from "./spec";

function setUp(first: Scene<CardBoard, CardControls>, facts: CardFacts, connection?: Connection): CardGame {
  const session = new Session(first, cardAnimator(specOf(first.game).ownNews), connection);
  const [eventPauses, hints] = [new EventPauses(session), new HintLoader(session)];
  const chooser = new Chooser(session, () => hints.open.value);
  return {
    session,
    ...displayOf(first.game, facts, () => session.scene.value.names),
    chooser,
    eventPauses,
    hints,
    botPacer: new BotPacer(session, eventPauses, () => chooser.canCancel || hints.open.value),
    odds: signal(null),
  };
}

function everyOption(controls: CardControls | null): Option[] {
  if (!controls) return [];
  const offers = [...controls.buttons, ...Object.values(controls.events)].flatMap((offer) => offer.options);
  const window = controls.window ? [{ moves: ["continue"], verb: "continue" }] : [];
  return [...window, ...controls.ends, ...controls.asked, ...controls.journeys, ...offers];
}

interface Props {
  first: Scene<CardBoard, CardControls>;
  facts: CardFacts;
  connection?: Connection;
}

export function CardTable({ first, facts, connection }: Props) {
  const game = useMemo(() => setUp(first, facts, connection), []);
  const talking = useSignal(false);
  const { session, spec, odds, chooser, eventPauses, hints, botPacer } = game;
  const panel = useSignal<"piles" | "team" | null>(null);
  const open = (name: typeof panel.value) => () => {
    panel.value = name;
  };
  const toggleOdds = () => {
    showOdds.value = !showOdds.value;
  };

  useEffect(
    () => () => {
      eventPauses.stopPassing();
      botPacer.stop();
      hints.close();
    },
    [],
  );
  useSignalEffect(() => {
    if (session.analyser.open.value) chooser.cancel(); // a move that was held back leaves its question open
  });
  useSignalEffect(() => {
    if (chooser.canCancel && panel.peek() === "team") panel.value = null;
  });
  useSignalEffect(() => {
    const { revision, status } = session.scene.value;
    if (!showOdds.value || status !== "playing" || session.blocked.value) {
      odds.value = null;
      return;
    }
    const keep = (answer: CardOdds) => {
      if (answer.revision === revision && showOdds.peek() && !session.blocked.peek()) odds.value = answer;
    };
    // If the server is away, the banner already says so.
    request<CardOdds>(`${session.path}/odds`).then(keep, () => {});
  });

  const toggleHint = () => {
    if (hints.open.value || session.scene.value.status !== "playing") return hints.close();
    if (session.scene.value.lesson) return;
    if (session.scene.value.entry) return notify(say.companion.enterFirst);
    if (awaitsHolder(session)) return notify(say.showHandFirst);
    chooser.cancel();
    eventPauses.stopPassing();
    session.skip();
    panel.value = null;
    session.analyser.close();
    hints.open.value = true;
  };
  const toggleAnalysis = () => {
    if (session.analyser.open.value) return session.analyser.close();
    eventPauses.stopPassing();
    session.skip();
    panel.value = null;
    session.analyser.begin();
  };
  const cancel = () => {
    if (!chooser.canCancel) session.analyser.close();
    chooser.cancel();
    session.stopSuggesting();
    hints.close();
    if (connection) connection.pointing.value = false;
  };

  const showDock = () => {
    cancel();
    panel.value = null;
  };

  const isForAnalysis = first.summary.practice === "analyse";
  const hasHints = !first.lesson && !isForAnalysis && connection?.ownSeats.length !== 0;
  const tools = (
    <>
      {connection && <TalkButton connection={connection} open={talking} />}
      {isForAnalysis && session.analyser.isOffered && <AnalyseTool session={session} onUse={toggleAnalysis} />}
      {session.scene.value.status === "playing" && hasHints && (
        <button type="button" class="tool" aria-pressed={hints.open.value} onClick={toggleHint}>
          <Lightbulb /> <span>{say.hint}</span>
        </button>
      )}
      <button
        type="button"
        class="tool narrow-only"
        data-opens="team"
        aria-label={say.team}
        aria-expanded={panel.value === "team"}
        onClick={open(panel.value === "team" ? null : "team")}
      >
        <Users />
      </button>
      <button type="button" class="tool" onClick={open("piles")}>
        <Layers /> <span>{say.pilesShort}</span>
      </button>
      <button type="button" class="tool" aria-pressed={showOdds.value} onClick={toggleOdds}>
        <Percent /> <span>{say.odds}</span>
      </button>
    </>
  );
  const endOrContinue = () => document.querySelector<HTMLElement>("[data-move=end], [data-move=continue]")?.click();
  const keys = {
    e: endOrContinue,
    o: toggleOdds,
    h: toggleHint,
    a: toggleAnalysis,
    w: () => (connection ? connection.send("hold") : eventPauses.wait()),
    escape: cancel,
  };
  return (
    <CardGameContext.Provider value={game}>
      <DisplayContext.Provider value={game}>
        <Frame session={session} facts={facts} tracks={<Tracks />} tools={tools} keys={keys}>
          <main class="card-table">
            <Controls />
            <div class="map-column">
              {spec.Status && <spec.Status />}
              <div class="map-area">
                <BoardMap />
                <Stage />
                <ChanceBar />
                <PendingRequests onShow={showDock} />
                {connection && <Talk connection={connection} open={talking} />}
              </div>
            </div>
            <Hand />
            <div class={`side ${panel.value === "team" ? "open" : ""}`}>
              <button
                type="button"
                class="icon-button narrow-only side-close"
                aria-label={say.close}
                onClick={open(null)}
              >
                <X />
              </button>
              {panel.value === "team" && <Awaited />}
              <Colours />
              <Team />
              <Log session={session} options={everyOption(session.controls)} />
            </div>
          </main>
          <HandOver />
          {panel.value === "piles" && <Piles onClose={open(null)} />}
        </Frame>
      </DisplayContext.Provider>
    </CardGameContext.Provider>
  );
}
