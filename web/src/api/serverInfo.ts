/** Who can reach the server, and whether this browser is its host. */
import { signal } from "@preact/signals";
import { notify } from "../ui/notices";
import { request } from "./client";
import type { Reach } from "./onlineTypes";

export const serverInfo = signal<Reach>({ host: false, shared: null, door: false, bots: [] });

export async function loadServerInfo() {
  serverInfo.value = await request<Reach>("server");
}

export function setLanAccess(open: boolean) {
  request<Reach>("server/door", { open }).then((answer) => {
    serverInfo.value = answer;
  }, notify);
}
