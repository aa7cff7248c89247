/** Tells somebody who is looking elsewhere that the table is waiting for them. */
import { effect, signal } from "@preact/signals";
import { play } from "../../browser/sound";
import { titleOf } from "../../games/registry";
import type { Connection } from "../../session/connection";
import { say } from "../../words";

export const hidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});

/** Browsers offer notifications only over HTTPS and on localhost. */
export const permission = signal(isSecureContext && "Notification" in window ? Notification.permission : "denied");

export async function askToNotify() {
  permission.value = await Notification.requestPermission();
}

export function callForAttention(connection: Connection): () => void {
  const game = titleOf(connection.scene.peek().game);
  let notice: Notification | null = null;
  let calling = false;
  const stop = effect(() => {
    const { waiting_for, questions } = connection.room;
    const wanted = [...waiting_for, ...questions.map(({ seat }) => seat)].some((seat) =>
      connection.ownSeats.includes(seat),
    );
    const calls = wanted && hidden.value;
    document.title = `${calls ? `● ${say.online.yourTurn} · ` : ""}${game} · Vallum`;
    if (calls === calling) return;
    calling = calls;
    notice?.close();
    if (calls) play("call");
    if (!calls || permission.peek() !== "granted") return;
    try {
      notice = new Notification(say.online.yourTurn, { body: game, icon: "icon.svg", tag: "vallum-turn" });
      notice.onclick = () => focus();
    } catch {
      // Android allows them only from a service worker.
    }
  });
  return () => {
    stop();
    notice?.close();
  };
}
