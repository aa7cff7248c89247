import { request } from "../../api/client";
import { keepKey } from "../../api/keys";
import { reach } from "../../api/serverInfo";
import { ownName } from "../../browser/preferences";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import type { Line } from "./connection";

/** A newcomer gives a name, and gets the first seat that is free. */
export function Join({ line }: { line: Line }) {
  async function admit(route: string, body: object) {
    try {
      keepKey(line.scene.value.id, (await request<{ key: string }>(`${line.path}/${route}`, body)).key);
      const free = line.room.seats.find(({ person, bot, kept_for }) => !person && !bot && !kept_for);
      if (free && route === "join" && line.scene.value.status === "playing")
        await line.send("seat", { seat: free.seat });
      line.connect();
    } catch (problem) {
      notify(problem);
    }
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    ownName.value = String(new FormData(event.currentTarget as HTMLFormElement).get("name"));
    admit("join", { name: ownName.value });
  }
  return (
    <form class="join" onSubmit={submit}>
      <input
        name="name"
        required
        maxLength={24}
        autocomplete="nickname"
        defaultValue={ownName.peek()}
        aria-label={say.online.yourName}
        placeholder={say.online.yourName}
      />
      <button type="submit" class="button primary">
        {say.online.join}
      </button>
      {reach.value.host && (
        <button type="button" class="button" onClick={() => admit("host", {})}>
          {say.online.iAmHost(line.room.people.host ?? "")}
        </button>
      )}
    </form>
  );
}
