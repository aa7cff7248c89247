import { useSignal } from "@preact/signals";
import { BookOpen } from "lucide-preact";
import type { Facts } from "../api/types";
import { muted, PAUSES, pauses, SPEEDS, showChance, speed } from "../browser/preferences";
import { ShareDialog } from "../features/daily/ShareDialog";
import { openRules } from "../features/learning/Rules";
import { OptionsInForce } from "../features/new-game/OptionsInForce";
import { gameUi } from "../games/registry";
import type { AnySession } from "../session/session";
import { Segments } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { say, sentence } from "../words";

export function SettingsDialog({
  session,
  facts,
  onClose,
}: {
  session: AnySession;
  facts: Facts;
  onClose: () => void;
}) {
  const { settings, lesson, summary } = session.scene.value;
  const { editor, hasRulesPage } = gameUi(summary.game);
  const isOpenHanded = !session.connection && !settings.private_hands && !lesson;
  const isEditable = editor && isOpenHanded && !summary.daily && summary.turn > 0;
  const sharing = useSignal(false);
  function share() {
    sharing.value = true;
  }
  function readRules() {
    onClose();
    openRules(session.scene.value.game);
  }
  function abandon() {
    onClose();
    const act = () => session.abandon();
    const text = summary.daily ? say.daily.abandonQuestion : say.abandonQuestion;
    session.question.value = { title: say.abandon, text, yes: say.abandon, act };
  }
  if (sharing.value) return <ShareDialog path={session.path} onClose={onClose} />;
  return (
    <Dialog title={say.settings} onClose={onClose}>
      <p>
        <strong>{sentence(say.goal)}</strong> {facts.words.about.goal}
      </p>
      <OptionsInForce facts={facts} summary={summary} />
      {hasRulesPage && (
        <button type="button" class="button" onClick={readRules}>
          <BookOpen /> {say.rules.open}
        </button>
      )}
      <div class="field-row">
        <LanguageSwitch />
        <Segments
          label={say.sound}
          values={[false, true]}
          chosen={muted.value}
          onChoose={(chosen) => {
            muted.value = chosen;
          }}
          show={(off) => (off ? say.muted : say.soundOn)}
        />
      </div>
      {say.translated && <small>{say.translated}</small>}
      <Segments
        label={say.speed}
        values={Object.keys(SPEEDS) as (keyof typeof SPEEDS)[]}
        chosen={speed.value}
        onChoose={(chosen) => {
          speed.value = chosen;
        }}
        show={(each) => say.speeds[each]}
      />
      {facts.roles.length > 0 && (
        <>
          {!session.connection && (
            <>
              <Segments
                label={say.pauses}
                values={PAUSES}
                chosen={pauses.value}
                onChoose={(chosen) => {
                  pauses.value = chosen;
                }}
                show={(each) => say.pauseChoices[each]}
              />
              <small>{say.pausesHint}</small>
            </>
          )}
          <Segments
            label={say.chanceBar}
            values={[false, true]}
            chosen={showChance.value}
            onChoose={(chosen) => {
              showChance.value = chosen;
            }}
            show={(shown) => (shown ? say.shown : say.hidden)}
          />
          {summary.daily && <small>{say.daily.chanceIsHint}</small>}
        </>
      )}
      <p class="quiet keyboard-only">{say.keys}</p>
      {session.scene.value.status === "playing" && (session.connection?.isHost ?? true) && (
        <div class="buttons">
          {session.scene.value.bots?.always && (
            <button type="button" class="button" onClick={() => session.askAgain()}>
              {say.askAgain}
            </button>
          )}
          {isOpenHanded && !settings.companion && (
            <button type="button" class="button" onClick={share}>
              {say.sharing.shareDeal}
            </button>
          )}
          {isEditable && (
            <a class="button" href={`#/correct/${session.scene.value.id}`}>
              {say.position.correct}
            </a>
          )}
          <button type="button" class="button" onClick={abandon}>
            {say.abandon}
          </button>
        </div>
      )}
    </Dialog>
  );
}
