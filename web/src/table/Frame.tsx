/** What every game's table has: the top bar, the shortcuts, the dialogs and the end. */
import { useSignal } from "@preact/signals";
import { BookOpen, Settings, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Facts } from "../api/types";
import { muted, SPEEDS, speed } from "../browser/preferences";
import { OnPhone } from "../features/companion/OnPhone";
import { openRules } from "../features/learning/Rules";
import { Tutorial } from "../features/learning/Tutorial";
import { gameUi, themeOf, titleOf } from "../games/registry";
import type { AnySession } from "../session/session";
import { Confirm } from "../ui/Dialog";
import { skipByTap } from "../ui/input";
import { Coastlines } from "../ui/map/Terrain";
import { notify, tip } from "../ui/notices";
import { TopBar } from "../ui/TopBar";
import { say } from "../words";
import { SettingsDialog } from "./SettingsDialog";

export function undo(session: AnySession) {
  const kind = session.scene.value.undo;
  const act = () => session.undo();
  if (session.blocked.value) return;
  if (session.analyser.trying) act();
  else if (kind === null) notify(say.cannotUndo);
  else if (kind === "free" || session.scene.value.summary.taken_back) act();
  else session.question.value = { title: say.takeBack, text: say.takeBackQuestion, yes: say.takeBack, act };
}

interface Props {
  session: AnySession;
  facts: Facts;
  tracks: ComponentChildren;
  tools?: ComponentChildren;
  /** Single keys, outside a text field or dialog. */
  keys?: Record<string, () => void>;
  children: ComponentChildren;
}

export function Frame({ session, facts, tracks, tools, keys, children }: Props) {
  const scene = session.scene.value;
  const settingsOpen = useSignal(false);
  const openSettings = (open: boolean) => () => {
    settingsOpen.value = open;
  };

  useEffect(() => {
    if (!session.connection) document.title = `${titleOf(scene.game)} · Vallum`;
    return () => session.close();
  }, []);

  useLayoutEffect(() => skipByTap(() => (session.blocked.peek() ? () => session.skip() : undefined)), []);

  useLayoutEffect(() => {
    const shortcuts: Record<string, () => void> = {
      u: () => undo(session),
      m: () => document.querySelector<HTMLElement>(".move-box input")?.focus(),
      r: () => openRules(scene.game),
      s: () => {
        muted.value = !muted.value;
      },
      ...keys,
    };
    const press = (event: KeyboardEvent) => {
      if (event.key === "Escape") session.skip();
      const typing = (event.target as Element).closest("dialog, input:not([type=radio], [type=range])");
      const shortcut = shortcuts[event.key.toLowerCase()];
      if (!shortcut || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      shortcut();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const question = session.question.value;
  const dropQuestion = () => {
    session.question.value = null;
  };
  return (
    <div
      class={`table ${themeOf(scene.game)}`}
      style={{ "--pace": SPEEDS[speed.value] }}
      data-table={scene.id}
      data-revision={scene.revision}
      data-busy={session.busy.value || session.analyser.following.value}
    >
      <Coastlines />
      <TopBar title={titleOf(scene.game)}>
        <div class="tracks">{tracks}</div>
        <div class="tools">
          {scene.settings.companion && <OnPhone to={`table/${scene.id}`} />}
          {tools}
          <button
            type="button"
            class="tool"
            data-repeats="slowly"
            aria-disabled={scene.undo === null}
            {...tip(scene.undo === null && say.cannotUndo, false)}
            onClick={() => undo(session)}
          >
            <Undo2 /> <span>{scene.undo === "take-back" ? say.takeBack : say.undo}</span>
          </button>
          {gameUi(scene.game).hasRulesPage && (
            <button
              type="button"
              class="tool wide-only"
              aria-label={say.rules.open}
              {...tip(say.rules.open, false)}
              onClick={() => openRules(scene.game)}
            >
              <BookOpen />
            </button>
          )}
          <button type="button" class="tool" aria-label={say.settings} onClick={openSettings(true)}>
            <Settings />
          </button>
        </div>
      </TopBar>
      {scene.lesson && <Tutorial game={scene.game} beat={scene.lesson} waiting={!session.blocked.value} />}
      {children}
      <div class="offline" role="status">
        {!session.online.value && <p>{say.offline}</p>}
      </div>
      {settingsOpen.value && <SettingsDialog session={session} facts={facts} onClose={openSettings(false)} />}
      {question && <Confirm question={question} onClose={dropQuestion} />}
    </div>
  );
}
