/** The dock of the two Pandemic games: whatever the moment calls for. */
import { Hand } from "lucide-preact";
import type { CardControls, Option } from "../../../api/types";
import { Dock } from "../../../table/Dock";
import { undo } from "../../../table/Frame";
import { Action } from "../../../ui/controls";
import { say } from "../../../words";
import { useGame } from "../context";
import { onlineMoment } from "../online/Waiting";
import { SeatPawn } from "../panels/SeatPawn";
import { ActionsLeft } from "../panels/tracks";
import { Choices, choiceHint } from "./Choices";
import { awaitsHolder, HideHand, ShowHand } from "./HandOver";
import { Hints } from "./Hints";
import { AboutSelected, useDeselectOnOpenMap } from "./Journey";
import { BotAtWork, Consent, Speech } from "./Teammates";

const VERBS: Record<string, string> = { station: "build", share: "give", plot: "give" };
const REPEATED = ["treat", "recruit"];

function Buttons({ controls }: { controls: CardControls }) {
  const { chooser, facts, names, eventPauses } = useGame();
  return controls.buttons.map(({ id, options, why }) => {
    const { spends, price = 1 } = options[0] ?? {};
    const cost =
      options.length === 1 &&
      spends &&
      say.spends(spends.map(names.card).join(say.comma), price, spends.length > price);
    const use = () => {
      eventPauses.wait();
      chooser.beginAction(id, options);
    };
    return (
      <Action
        key={id}
        id={id}
        emblem={id}
        label={say.button[id] ?? id}
        about={[facts.words.verb[VERBS[id] ?? id], cost]}
        why={why}
        repeats={REPEATED.includes(id)}
        onUse={use}
      />
    );
  });
}

function Ends({ ends }: { ends: Option[] }) {
  const { session, chooser } = useGame();
  const { actions } = session.scene.value.board;
  function end(option: Option) {
    const act = () => chooser.play(option);
    if (!actions || option.verb === "done" || session.scene.value.advice?.suggesting) return act();
    session.question.value = {
      title: say.endTurn,
      text: say.actionsLeftQuestion(actions),
      yes: say.endTurn,
      no: say.keepPlaying,
      act,
    };
  }
  const labels: Record<string, string> = { end: say.endTurn, "end 3": say.endThree, done: say.done };
  return ends.map((option) => (
    <button
      key={option.verb}
      type="button"
      class={`button ${actions && option.verb !== "done" ? "" : "primary"}`}
      data-move={option.verb}
      onClick={() => end(option)}
    >
      {labels[option.verb]}
    </button>
  ));
}

function Wait() {
  const { eventPauses } = useGame();
  const [waiting, passing] = [eventPauses.waiting.value, eventPauses.passing.value];
  return (
    <button
      type="button"
      class={`button wait ${passing ? "passing" : ""}`}
      style={{ "--grace": `${passing}ms` }}
      data-keeps-pace
      aria-pressed={waiting}
      onClick={() => eventPauses.wait()}
    >
      <Hand /> {waiting ? say.waiting : say.wait}
    </button>
  );
}

function Answers() {
  const { session, chooser, eventPauses, names } = useGame();
  const [controls, choice] = [session.controls, chooser.choice];
  const { bots, deciding, looking } = session.scene.value;
  if (controls && bots?.asking && !chooser.canCancel) return <Consent />;
  if (!controls && session.connection) return null;
  if (controls && deciding && awaitsHolder(session)) {
    return (
      <div class="ends">
        <ShowHand seat={deciding} />
      </div>
    );
  }
  if (controls && looking && looking !== deciding && !choice) {
    return (
      <>
        <div class="actions">
          <Buttons controls={controls} />
        </div>
        <div class="ends">
          <HideHand />
        </div>
      </>
    );
  }
  if (
    bots &&
    !session.connection &&
    (bots.due || (!controls && bots.levels[session.board.value.active])) &&
    !chooser.canCancel
  )
    return <BotAtWork />;
  if (!controls || eventPauses.passing.value) {
    const mayHoldEvent = session.board.value.seats.some(
      ({ hand, stored, role }) => stored || role === "vestalis" || !hand || hand.some((card) => !names.suit(card)),
    );
    const hasSamples = Object.keys(session.board.value.samples ?? {}).length > 0;
    return mayHoldEvent || hasSamples ? <Wait /> : null;
  }
  if (choice) {
    return (
      <>
        <Choices choice={choice} />
        <div class="ends">
          {!chooser.canCancel && <Buttons controls={controls} />}
          {!chooser.canCancel && <Ends ends={controls.ends} />}
        </div>
      </>
    );
  }
  if (controls.window) {
    return (
      <>
        <div class="actions">
          <Buttons controls={controls} />
        </div>
        <div class="ends">
          <button type="button" class="button" onClick={() => eventPauses.continue(true)}>
            {say.oneByOne}
          </button>
          <button type="button" class="button primary" data-move="continue" onClick={() => eventPauses.continue()}>
            {say.continue}
          </button>
        </div>
      </>
    );
  }
  return (
    <>
      <div class="actions">
        <Buttons controls={controls} />
      </div>
      <div class="ends of-turn">
        <Ends ends={controls.ends} />
      </div>
    </>
  );
}

export function Controls() {
  const game = useGame();
  const { session, facts, chooser, names, hints } = game;
  const { deciding, board, settings, prompt, bots, status, advice, looking } = session.scene.value;
  useDeselectOnOpenMap();
  if (hints.open.value && !chooser.canCancel && status === "playing") return <Hints />;
  const [controls, choice] = [session.controls, chooser.choice];
  const about = chooser.canCancel && choice?.about;
  const subject =
    about && (choice.asks === "journey" ? say.howTo(names.of(about)) : (say.button[about] ?? names.of(about)));
  const holdsEvents = settings.private_hands || Object.keys(controls?.events ?? {}).length > 0;
  const eventHint = !holdsEvents ? "" : settings.private_hands ? say.hiddenEventHint : say.eventHint;
  const handOver = controls && deciding && awaitsHolder(session) && say.handOver(names.of(deciding));
  const outOfTurn = looking && looking !== deciding && !choice && say.outOfTurn(names.of(looking));
  const privateHint = (handOver && say.handOverText) || (outOfTurn && say.outOfTurnHint);
  const reminder = controls?.reminder && <span class="reminder">{controls.reminder}</span>;
  const usualHint =
    privateHint || reminder || (controls?.window ? eventHint : controls?.journeys.length ? say.clickCity : "");
  const undoable = controls?.mid_move && session.scene.value.undo === "free";
  const cancel = chooser.canCancel ? () => chooser.cancel() : undoable ? () => undo(session) : undefined;
  const who = deciding && (
    <>
      <SeatPawn seat={deciding} />
      {controls?.acting && !choice && <ActionsLeft board={board} kind="actions-left" />}
    </>
  );
  const request = bots?.asking && !choice ? bots.asking.text : undefined;
  const lastWord = bots?.intent && controls?.acting && !bots.due && !bots.asking && <Speech />;
  const powers = controls && !controls.acting && <Buttons controls={controls} />;
  const moment = session.connection && onlineMoment(game, session.connection, powers);
  const suggesting = advice?.suggesting && deciding && say.online.suggesting(names.of(deciding));
  const asked = controls?.window && deciding ? say.duringTurn(names.of(deciding), prompt) : undefined;
  const { selected } = chooser;
  const reading = selected && (selected.why || chooser.litCities().has(selected.city)) && (
    <AboutSelected {...selected} />
  );
  return (
    <Dock
      session={session}
      facts={facts}
      who={who}
      isChoosing={chooser.canCancel}
      onCancel={(choice && !moment && cancel) || (suggesting ? () => session.stopSuggesting() : undefined)}
      question={moment?.question || subject || request || handOver || outOfTurn || suggesting || asked}
      hint={
        moment ? moment.hint : reading || (choice ? choiceHint(choice, game) : lastWord || (bots?.due ? "" : usualHint))
      }
    >
      {moment ? moment.answers : <Answers />}
    </Dock>
  );
}
