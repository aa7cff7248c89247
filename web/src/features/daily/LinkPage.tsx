/** Opening a link: what it holds, and the choice between playing and watching. */
import { useSignal } from "@preact/signals";
import { Eye, Link, Play } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { MOST_BYTES, request, wordsFor } from "../../api/client";
import { serverInfo } from "../../api/serverInfo";
import { setupOf, termsOf } from "../../api/setups";
import type { Facts, GameName, LinkContents } from "../../api/types";
import { emblemOf, themeOf, titleOf } from "../../games/registry";
import { Emblem } from "../../ui/art";
import { Dialog } from "../../ui/Dialog";
import { LinkBox } from "../../ui/LinkBox";
import { Missing } from "../../ui/Missing";
import { say, sentence } from "../../words";
import { ChanceWarning } from "./ChanceWarning";
import { dateNow } from "./dates";
import { useOpening } from "./opening";

/** What is far too long is cut to a length that can be sent, and is then refused as too long. */
const readLink = (link: string, day: string) =>
  request<LinkContents>("links/read", { link: link.slice(0, MOST_BYTES / 8), day });

function Contents(props: { link: string; day: string; held: LinkContents; facts: Facts }) {
  const { link, day, held, facts } = props;
  const [{ summary }, open] = [held, useOpening()];
  const { name } = setupOf(facts, summary.options);
  const terms = [
    ...termsOf(facts, summary),
    summary.roles.map((role) => name[role]).join(say.comma),
    held.own_sheet && say.sharing.ownSheet,
    held.from_position && say.position.practice.play,
  ];
  const play = () => (held.is_daily ? open(`daily/${day}/${summary.game}`, {}) : open("links/open", { link }));
  const watch = () => open("links/open", { link, watch: true }, { watch: true });
  return (
    <section class={`link-card ${themeOf(summary.game)}`}>
      <Emblem of={emblemOf(summary.game)} />
      <h2>{titleOf(summary.game)}</h2>
      <p class="daily-terms">{terms.filter(Boolean).join(" · ")}</p>
      <p>{say.sharing.holds[!held.has_game ? "deal" : held.has_deal ? "both" : "game"]}</p>
      {held.is_daily && (
        <p>
          {say.sharing.isDaily} {held.has_game && say.sharing.watchingIsNoted}
        </p>
      )}
      {held.is_daily && summary.roles.length > 0 && <ChanceWarning />}
      <div class="buttons">
        {held.has_deal && (
          <button type="button" class="button primary large" onClick={play}>
            <Play /> {say.sharing.play}
          </button>
        )}
        {held.has_game && (
          <button type="button" class="button large" onClick={watch}>
            <Eye /> {say.sharing.watch}
          </button>
        )}
      </div>
    </section>
  );
}

export function LinkPage({ link, facts }: { link: string; facts: Record<GameName, Facts> }) {
  const [found, day] = [useSignal<LinkContents | Error | null>(null), useSignal(dateNow()).value];
  const { host } = serverInfo.value;
  useEffect(() => {
    const keep = (answer: typeof found.value) => {
      found.value = answer;
    };
    document.title = "Vallum";
    if (host) readLink(link, day).then(keep, keep);
  }, [host]);
  const held = found.value;
  if (held instanceof Error) return <Missing problem={held} />;
  return (
    <main class="home missing link-page">
      <h1>Vallum</h1>
      {held && <Contents link={link} day={day} held={held} facts={facts[held.summary.game]} />}
      {host && !held && <p role="status">{say.sharing.reading}</p>}
      {!host && (
        <section class="link-card">
          <p>{say.sharing.notHost}</p>
          <LinkBox url={location.href} label={say.sharing.field} />
        </section>
      )}
      <a class="button" href="#/">
        {say.home}
      </a>
    </main>
  );
}

/** For a link that points at somebody else's computer. */
export function OpenLink() {
  const [isOpen, problem] = [useSignal(false), useSignal("")];
  const show = (shown: boolean) => () => {
    isOpen.value = shown;
    problem.value = "";
  };
  async function follow(event: SubmitEvent) {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("link"));
    try {
      await readLink(typed, dateNow());
      location.hash = `#/link/${typed.split("/link/").at(-1)?.replace(/\s/g, "")}`;
    } catch (refusal) {
      problem.value = sentence(wordsFor(refusal));
    }
  }
  return (
    <>
      <button type="button" class="button" onClick={show(true)}>
        <Link /> {say.sharing.open}
      </button>
      {isOpen.value && (
        <Dialog title={say.sharing.open} onClose={show(false)}>
          <p>{say.sharing.paste}</p>
          <form class="link" onSubmit={follow}>
            <input name="link" autocomplete="off" aria-label={say.sharing.field} />
            <button type="submit" class="button primary">
              {say.sharing.go}
            </button>
          </form>
          {problem.value && <p role="alert">{problem.value}</p>}
        </Dialog>
      )}
    </>
  );
}
