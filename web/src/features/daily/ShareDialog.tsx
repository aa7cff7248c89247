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
  const about = { deal: say.links.dealAbout, game: links.deal ? say.links.gameAbout : say.links.onlyGame };
  if (!links.deal && !links.game) return <p>{say.links.nothing}</p>;
  return (
    <>
      {(["deal", "game"] as const).map((kind) => {
        const link = links[kind];
        return (
          link && (
            <div key={kind} class="shared-link" data-link={kind}>
              <strong>{say.links[kind]}</strong>
              <small>{about[kind]}</small>
              <LinkBox url={addressOf(link)} label={say.links[kind]} />
            </div>
          )
        );
      })}
      <p class="quiet">{say.links.whoCanOpen[whoCanOpen()]}</p>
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
    <Dialog title={say.links.share} onClose={onClose}>
      {links instanceof Error ? <p role="alert">{sentence(wordsFor(links))}</p> : links && <Links links={links} />}
    </Dialog>
  );
}
