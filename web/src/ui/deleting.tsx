/** Deleting a game or a deck, and undoing that. */
import { signal, useSignal } from "@preact/signals";
import { Trash2, Undo2 } from "lucide-preact";
import { request } from "../api/client";
import { serverInfo } from "../api/serverInfo";
import { say } from "../words";
import { notify } from "./notices";

/** Goes up when something has been deleted or restored. */
export const deletions = signal(0);

/** `path` is `tables/ID` or `decks/ID`. It says whether that was done. */
export async function setDeleted(path: string, deleted: boolean): Promise<boolean> {
  try {
    await request(`${path}/${deleted ? "delete" : "restore"}`, {});
    deletions.value++;
    return true;
  } catch (problem) {
    notify(problem);
    return false;
  }
}

/** For the page of a game or deck that is damaged. */
export function DeleteThis() {
  const [, kind, id] = location.hash.split("/");
  const deleted = useSignal(false);
  const toggle = async () => {
    const wanted = !deleted.value;
    if (await setDeleted(`${kind === "deck" ? "decks" : "tables"}/${id}`, wanted)) deleted.value = wanted;
  };
  if (!serverInfo.value.host) return null;
  return (
    <p class="delete-this">
      <span role="status">{deleted.value && say.kept.deleted}</span>
      <button type="button" class="button" onClick={toggle}>
        {deleted.value ? <Undo2 /> : <Trash2 />} {deleted.value ? say.undo : say.kept.delete}
      </button>
    </p>
  );
}
