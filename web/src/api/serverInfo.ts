/** Who can reach the server, and whether this browser is its host. */
import { signal } from "@preact/signals";
import { notify } from "../ui/notices";
import { request } from "./client";
import type { Reach } from "./onlineTypes";

export const reach = signal<Reach>({ host: false, shared: null, door: false, bots: [] });

export async function learnReach() {
  reach.value = await request<Reach>("server");
}

export function setDoor(open: boolean) {
  request<Reach>("server/door", { open }).then((answer) => {
    reach.value = answer;
  }, notify);
}
