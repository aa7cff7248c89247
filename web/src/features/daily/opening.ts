import { useSignal } from "@preact/signals";
import { request } from "../../api/client";
import { notify } from "../../ui/notices";

/** The table that is to open at the start of its replay, and not at its result. */
export const toWatch = { id: "" };

/** Opens one table, however often it is asked before the answer comes. */
export function useOpening() {
  const busy = useSignal(false);
  return async (path: string, body: object, { watch = false } = {}) => {
    if (busy.value) return;
    busy.value = true;
    try {
      const { id } = await request<{ id: string }>(path, body);
      toWatch.id = watch ? id : "";
      location.hash = `#/table/${id}`;
    } catch (problem) {
      notify(problem);
    }
    busy.value = false;
  };
}
