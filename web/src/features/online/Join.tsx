import { request } from "../../api/client";
import { keepKey } from "../../api/keys";
import { serverInfo } from "../../api/serverInfo";
import type { Connection } from "../../session/connection";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import { keepOwnName, OwnName } from "./OwnName";

/** A newcomer gives a name, and gets the first seat that is free. */
export function Join({ connection }: { connection: Connection }) {
  async function admit(route: string, body: object) {
    try {
      keepKey(connection.scene.value.id, (await request<{ key: string }>(`${connection.path}/${route}`, body)).key);
      const free = connection.room.seats.find(({ person, bot, kept_for }) => !person && !bot && !kept_for);
      if (free && route === "join" && connection.scene.value.status === "playing")
        await connection.send("seat", { seat: free.seat });
      connection.connect();
    } catch (problem) {
      notify(problem);
    }
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    admit("join", { name: keepOwnName(new FormData(event.currentTarget as HTMLFormElement)) });
  }
  return (
    <form class="join" onSubmit={submit}>
      <OwnName />
      <button type="submit" class="button primary">
        {say.online.join}
      </button>
      {serverInfo.value.host && (
        <button type="button" class="button" onClick={() => admit("host", {})}>
          {say.online.iAmHost(connection.room.people.host ?? "")}
        </button>
      )}
    </form>
  );
}
