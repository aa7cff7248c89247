/** Works out what waits for this player, and shows it over the map while the dock is busy with something else. */
import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { CardBoard, CardControls, Scene } from "../../../api/types";
import type { Line } from "../../../features/online/connection";
import { goToNextGame } from "../../../features/online/NextGame";
import { Awaited, awaited, type Call } from "../../../ui/Awaited";
import { say } from "../../../words";
import { type CardSession, useGame } from "../context";
import { Replies } from "./Teammates";

type Found = (Omit<Call, "show"> & Partial<Call>) | null;

function ownDecision({ controls, board, prompt }: Scene<CardBoard, CardControls>): Found {
  if (controls?.window) return { id: `pause ${board.turn} ${prompt}`, kind: "pause", text: say.online.pausedForYou };
  if (controls?.acting || controls?.mid_move)
    return { id: `turn ${board.turn}`, kind: "turn", text: say.online.yourTurn };
  return controls?.asked.length ? { id: `asked ${board.turn}`, kind: "pause", text: prompt } : null;
}

function online(session: CardSession, line: Line): Found {
  const [scene, { questions, waiting_for, holding, next_table }, own] = [line.scene.value, line.room, line.ownSeats];
  const asked = questions.find(({ seat }) => own.includes(seat));
  if (asked) {
    const { id, kind, text, cards } = asked;
    const answers = !cards && <Replies kind={kind} onReply={(reply) => line.send("reply", { question: id, reply })} />;
    return { id, kind: "question", text: text ?? "", answers };
  }
  if (next_table && (session.reviewer.open.value || session.scene.value.replay))
    return { id: next_table, kind: "question", text: say.online.nextGameReady, show: () => goToNextGame(line) };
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
export function Calls({ onShow }: { onShow: () => void }) {
  const { session, chooser, adviser } = useGame();
  useSignalEffect(() => {
    const found = session.line ? online(session, session.line) : onOneScreen(session, onShow);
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
  return adviser.open.value || session.scene.value.status !== "playing" ? <Awaited /> : null;
}
