/** A link with its QR code: the table's, for friends, or one's own, for another device. */

import { useSignal } from "@preact/signals";
import { Wifi } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { request } from "../../api/client";
import { serverInfo } from "../../api/serverInfo";
import type { Link, Reach } from "../../api/types";
import type { Connection } from "../../session/connection";
import { LinkBox } from "../../ui/LinkBox";
import { notify } from "../../ui/notices";
import { say } from "../../words";

const MARGIN = 3;

function setLanAccess(open: boolean) {
  request<Reach>("server/door", { open }).then((answer) => {
    serverInfo.value = answer;
  }, notify);
}

export function LanAccess() {
  const { host, shared, door } = serverInfo.value;
  if (!host || !door) return null;
  return (
    <p class="door">
      <small>{shared ? say.online.lanOn(shared) : say.online.lanOff}</small>
      <button type="button" class={`button ${shared ? "" : "primary"}`} onClick={() => setLanAccess(!shared)}>
        <Wifi /> {shared ? say.online.stopLan : say.online.allowLan}
      </button>
    </p>
  );
}

export function SharedLink({ route, about, label }: { route: string; about: string; label: string }) {
  const link = useSignal<Link | null>(null);
  const { shared } = serverInfo.value;
  useEffect(() => {
    request<typeof link.value>(route).then((answer) => {
      link.value = answer;
    }, notify);
  }, [shared, route]);
  const { url = "", size = 0, path } = link.value ?? {};
  const side = size + 2 * MARGIN;
  return (
    <div class="invite">
      {shared && (
        <svg class="qr" role="img" aria-label={say.online.qr} viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`}>
          <path d={path} />
        </svg>
      )}
      <div>
        <p>{about}</p>
        <LinkBox url={url} label={label} />
        <LanAccess />
      </div>
    </div>
  );
}

export function Invite({ connection, own = false }: { connection: Connection; own?: boolean }) {
  const { link, linkAbout, ownLink, ownLinkAbout } = say.online;
  return (
    <SharedLink
      route={`${connection.path}/link?own=${own}`}
      about={own ? ownLinkAbout : linkAbout}
      label={own ? ownLink : link}
    />
  );
}
