/** The links to a table's deal and to its finished game. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request, wordsFor } from "../../api/client";
import type { TableLinks } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { LinkBox } from "../../ui/LinkBox";
import { say, sentence } from "../../words";
import { addressOf, whoCanOpen } from "./addresses";

function Links({ links }: { links: TableLinks }) {
  const about = { deal: say.sharing.dealAbout, game: links.deal ? say.sharing.gameAbout : say.sharing.onlyGame };
  if (!links.deal && !links.game) return <p>{say.sharing.nothing}</p>;
  return (
    <>
      {(["deal", "game"] as const).map((kind) => {
        const link = links[kind];
        return (
          link && (
            <div key={kind} class="shared-link" data-link={kind}>
              <strong>{say.sharing[kind]}</strong>
              <small>{about[kind]}</small>
              <LinkBox url={addressOf(link)} label={say.sharing[kind]} />
            </div>
          )
        );
      })}
      <p class="quiet">{say.sharing.whoCanOpen[whoCanOpen()]}</p>
    </>
  );
}

/** `path` is the table's. */
export function ShareDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const found = useSignal<TableLinks | Error | null>(null);
  useEffect(() => {
    const keep = (answer: typeof found.value) => {
      found.value = answer;
    };
    request<TableLinks>(`${path}/share`).then(keep, keep);
  }, []);
  const links = found.value;
  return (
    <Dialog title={say.sharing.share} onClose={onClose}>
      {links instanceof Error ? <p role="alert">{sentence(wordsFor(links))}</p> : links && <Links links={links} />}
    </Dialog>
  );
}
