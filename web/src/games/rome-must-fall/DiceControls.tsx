import { useSignal } from "@preact/signals";
import type { DiceBoard, DiceFacts, Option } from "../../api/types";
import { Dock } from "../../table/Dock";
import { Die, Emblem } from "../../ui/art";
import { Action } from "../../ui/controls";
import { say } from "../../words";
import { ChanceAfter } from "./Advice";
import type { HintLoader } from "./hintLoader";
import { meaningOf } from "./marks";
import type { DiceSession, Tray } from "./tray";

interface Props {
  session: DiceSession;
  facts: DiceFacts;
  tray: Tray;
  hints: HintLoader;
}

const POWERS = {
  reroll: "grain-production",
  raise: "salt-mines",
  "glory cube": "red-cube",
  "glory restore": "red-die",
  "glory erase": "roman-offensive",
};

function Dice({ session, tray }: Props) {
  const [at, held] = [tray.dragging.value, tray.selected];
  return (
    <fieldset class="tray" aria-label={say.sheet.yourDice} disabled={!session.controls}>
      {tray.dice.map(({ colour, value }, place) => (
        <button
          key={place}
          type="button"
          data-die={`${colour} ${value}`}
          aria-label={say.sheet.die(colour, value)}
          aria-pressed={place === tray.selectedPlace}
          onPointerDown={() => tray.grab(place)}
          onClick={(event) => event.detail || tray.select(place)}
        >
          <Die colour={colour} value={value} />
        </button>
      ))}
      {at && held && (
        <span class="dragged" style={{ translate: `${at.x}px ${at.y}px` }}>
          <Die {...held} />
        </span>
      )}
    </fieldset>
  );
}

function priceOfYielding({ trackers, resolved, lost }: DiceBoard, facts: DiceFacts): string {
  const tracker = trackers[resolved];
  const mark = tracker?.marks[lost[tracker.id] ?? 0];
  return mark ? say.sheet.ifYielded(mark.name, meaningOf(mark, facts)) : say.sheet.pastTheEnd;
}

export function DiceControls(props: Props) {
  const { session, facts, tray, hints } = props;
  const { step, dice } = session.scene.value.board;
  const erasing = useSignal(0); // the revision at which the question was opened
  const asksTribe = erasing.value === session.scene.value.revision;
  const ask = (revision: number) => {
    erasing.value = revision;
  };
  const play = (option?: Option) => option && session.play({ moves: option.moves });

  function power(verb: string, emblem: string) {
    const { colour, value } = tray.selected ?? {};
    const options = tray
      .options(verb)
      .filter((each) => !each.colour || (each.colour === colour && each.number === value));
    const use = () => (verb === "glory erase" ? ask(session.scene.value.revision) : play(options[0]));
    const why = options.length ? null : (session.controls?.why[verb] ?? "");
    return (
      <Action
        key={verb}
        id={verb}
        emblem={emblem}
        label={say.sheet.button[verb] ?? ""}
        about={[say.sheet.about[verb]]}
        why={why}
        onUse={use}
      >
        <ChanceAfter hints={hints} options={options} />
      </Action>
    );
  }

  const button = (verb: "end" | "hold" | "yield") =>
    tray.options(verb).map((option) => (
      <button
        key={verb}
        type="button"
        class={`button large ${verb === "yield" ? "" : "primary"}`}
        data-move={verb}
        onClick={() => play(option)}
      >
        {say.sheet[verb]}
        <ChanceAfter hints={hints} options={[option]} />
      </button>
    ));

  const inHand = Object.values(dice).flat().length > 0;
  return (
    <Dock
      session={session}
      facts={facts}
      question={asksTribe ? say.sheet.eraseWhich : undefined}
      hint={
        step === "hold" ? priceOfYielding(session.scene.value.board, facts) : inHand && !asksTribe && say.sheet.hint
      }
      inHand={tray.dice.length > 0 && <Dice {...props} />}
      onCancel={asksTribe ? () => ask(0) : undefined}
    >
      {asksTribe ? (
        <div class="choices">
          {tray.options("glory erase").map((option) => (
            <button
              key={option.tracker}
              type="button"
              class="button answer"
              data-choice={option.tracker}
              onClick={() => play(option)}
            >
              <Emblem of={option.tracker ?? ""} /> {facts.words.name[option.tracker ?? ""]}
              <ChanceAfter hints={hints} options={[option]} />
            </button>
          ))}
        </div>
      ) : (
        <>
          {tray.dice.length > 0 && <Dice {...props} />}
          {session.controls && inHand && step !== "hold" && (
            <div class="actions">{Object.entries(POWERS).map(([verb, emblem]) => power(verb, emblem))}</div>
          )}
          <div class="ends">{[button("yield"), button("hold"), button("end")]}</div>
        </>
      )}
    </Dock>
  );
}
