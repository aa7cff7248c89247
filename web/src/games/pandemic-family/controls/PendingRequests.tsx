/** Works out what waits for this player, and shows it over the map while the dock is busy with something else. */
import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { CardBoard, CardControls, Scene } from "../../../api/types";
import { goToNextGame } from "../../../features/online/NextGame";
import type { Connection } from "../../../session/connection";
import { Awaited, awaited, type PendingRequest } from "../../../ui/Awaited";
import { say } from "../../../words";
import type { CardSession } from "../cardSession";
import { useGame } from "../context";
import { Replies } from "./Teammates";

type Found = (Omit<PendingRequest, "show"> & Partial<PendingRequest>) | null;

function ownDecision({ controls, board, prompt }: Scene<CardBoard, CardControls>): Found {
  if (controls?.window) return { id: `pause ${board.turn} ${prompt}`, kind: "pause", text: say.online.pausedForYou };
  if (controls?.acting || controls?.mid_move)
    return { id: `turn ${board.turn}`, kind: "turn", text: say.online.yourTurn };
  return controls?.asked.length ? { id: `asked ${board.turn}`, kind: "pause", text: prompt } : null;
}

function online(session: CardSession, connection: Connection): Found {
  const [scene, { questions, waiting_for, holding, next_table }, own] = [
    connection.scene.value,
    connection.room,
    connection.ownSeats,
  ];
  const asked = questions.find(({ seat }) => own.includes(seat));
  if (asked) {
    const { id, kind, text, cards } = asked;
    const answers = !cards && (
      <Replies kind={kind} onReply={(reply) => connection.send("reply", { question: id, reply })} />
    );
    return { id, kind: "question", text: text ?? "", answers };
  }
  if (next_table && (session.reviewer.open.value || session.scene.value.replay))
    return { id: next_table, kind: "question", text: say.online.nextGameReady, show: () => goToNextGame(connection) };
  if (!waiting_for.some((seat) => own.includes(seat))) return null;
  return holding.length ? { id: "holding", kind: "pause", text: say.online.heldForYou } : ownDecision(scene);
}

/** Without bots, nothing comes up on one screen but by its players' own moves. */
function onOneScreen(session: CardSession, showDock: () => void): Found {
  const scene = session.scene.value;
  if (!scene.bots || scene.bots.due) return null;
  if (!scene.bots.asking) return ownDecision(scene);
  const { kind, text } = scene.bots.asking;
  const answer = (reply: "yes" | "no" | "always") => {
    showDock(); // bots wait while a hint or a choice is open
    session.answer(reply);
  };
  return {
    id: text,
    kind: "question",
    text,
    answers: <Replies kind={kind} onReply={answer} />,
  };
}

/** `onShow` brings the dock back. */
export function PendingRequests({ onShow }: { onShow: () => void }) {
  const { session, chooser, hints } = useGame();
  useSignalEffect(() => {
    const found = session.connection ? online(session, session.connection) : onOneScreen(session, onShow);
    awaited.value = found && { show: onShow, ...found };
  });
  useEffect(
    () => () => {
      awaited.value = null;
    },
    [],
  );
  // A choice that was begun at a pause is the answer to it.
  if (chooser.canCancel) return <Awaited key="choice" known={["turn", "pause"]} />;
  return hints.open.value || session.scene.value.status !== "playing" ? <Awaited /> : null;
}
