import { useSignal } from "@preact/signals";
import { checkSize, openTable, wordsFor } from "../../api/client";
import { serverInfo } from "../../api/serverInfo";
import type { Facts, GameName } from "../../api/types";
import { ownName } from "../../browser/preferences";
import { gameUi } from "../../games/registry";
import { Segments } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { FileField } from "../../ui/FileButton";
import { BOTS, say, sentence } from "../../words";
import { DifficultyChoice } from "./DifficultyChoice";
import { SeatFields } from "./SeatFields";

async function base64(file: File): Promise<string> {
  const bytes = new Uint8Array(await checkSize(file).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

interface CheckProps {
  name: string;
  label: string;
  hint?: string;
  on?: boolean;
  onChange?: (on: boolean) => void;
}

function Check({ name, label, hint, on, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={on}
        onChange={({ currentTarget }) => onChange?.(currentTarget.checked)}
      />
      <span>
        {label}
        <small>{hint}</small>
      </span>
    </label>
  );
}

const MODES = ["alone", "bots", "friends", "online"] as const;
const PATIENCES = [60, 86_400];

function OtherWays({ game, atBoard }: { game: GameName; atBoard: boolean }) {
  const { deckName } = gameUi(game);
  return (
    <p class="other-ways">
      <a href={`#/editor/${game}`}>{atBoard ? say.companion.inProgress : say.position.setUp}</a>
      {atBoard && deckName && <a href={`#/deck/${game}`}>{say.companion.onlyDeck(deckName)}</a>}
    </p>
  );
}

export function NewGame({ game, facts, onClose }: { game: GameName; facts: Facts; onClose: () => void }) {
  const { hasPrivateHands, NewGameFields } = gameUi(game);
  const hasRoles = facts.roles.length > 0;
  const choice = useSignal({
    mode: "alone" as (typeof MODES)[number],
    bot: "master",
    players: hasRoles ? 2 : 1,
    difficulty: facts.usual_difficulty,
    caputMundi: false,
    patience: 60,
    atBoard: false,
    /** Until the player chooses, it follows the difficulty. */
    privateHands: null as boolean | null,
  });
  const problem = useSignal("");
  const starting = useSignal(false);
  const set = (changes: Partial<typeof choice.value>) => {
    choice.value = { ...choice.value, ...changes };
  };
  const { mode, bot, players, difficulty, patience, privateHands, atBoard } = choice.value;
  const online = mode === "online";
  const alone = mode === "alone";
  const solitaire = hasRoles && players === 1;
  const seats = Array.from({ length: solitaire ? 3 : hasRoles ? players : 0 }, (_, seat) => seat + 1);

  async function start(event: SubmitEvent) {
    event.preventDefault();
    if (starting.value) return;
    starting.value = true;
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const sheet = form.get("sheet");
    const options = {
      game,
      players,
      difficulty,
      first: form.get("first") || null,
      caput_mundi: form.has("caput-mundi"),
      private_hands: form.has("private-hands"),
      take_backs: form.has("take-backs"),
      seed: form.get("seed"),
    };
    try {
      if (online) {
        ownName.value = String(form.get("own-name"));
        const terms = { name: ownName.value, patience, advice_by_invitation: form.has("by-invitation") };
        return await openTable("v1/tables", { ...options, ...terms });
      }
      await openTable("tables", {
        ...options,
        names: form.getAll("name"),
        roles: hasRoles ? form.getAll("role").map((role) => role || null) : null,
        bots: form.getAll("bot").map((level) => level || null),
        companion: atBoard,
        built_in_sheet: form.has("built-in-sheet"),
        sheet_file: sheet instanceof File && sheet.name ? await base64(sheet) : null,
      });
    } catch (refusal) {
      problem.value = sentence(wordsFor(refusal));
      starting.value = false;
    }
  }

  return (
    <Dialog title={facts.title} kind={`new-game ${game}`} onClose={onClose}>
      <form onSubmit={start}>
        <p>{atBoard ? say.companion.about : facts.words.about.goal}</p>
        <Segments
          label={say.companion.where}
          values={[false, true]}
          chosen={atBoard}
          onChoose={(atBoard) => set({ atBoard, mode: "alone" })}
          show={(each) => say.companion.places[each ? "board" : "screen"]}
        />
        {atBoard && <OtherWays game={game} atBoard />}
        {hasRoles && (
          <>
            <Segments
              label={say.whoPlays}
              values={MODES.slice(0, atBoard ? 2 : undefined)}
              chosen={mode}
              onChoose={(mode) => set({ mode, players: mode === "alone" ? players : Math.max(players, 2) })}
              show={(mode) => (atBoard ? say.companion.modes : say.modes)[mode as "alone"]}
            />
            <Segments
              label={alone && !atBoard ? say.roleCount : say.playerCount}
              values={facts.players.filter((count) => alone || count > 1)}
              chosen={players}
              onChoose={(players) => set({ players })}
              show={(count) => (count === 1 ? say.solitaire : count)}
            />
            {mode === "bots" && (
              <Segments
                label={say.botStrength}
                kind="wrapping"
                values={[...BOTS, ...serverInfo.value.bots]}
                chosen={bot}
                onChoose={(bot) => set({ bot })}
                show={(level) => say.botLevel[level] ?? level}
              />
            )}
            {solitaire && <small>{say.solitaireHint}</small>}
          </>
        )}
        <DifficultyChoice facts={facts} level={choice.value} onChoose={set} />
        {online && (
          <>
            <Segments
              label={say.online.tempo}
              values={PATIENCES}
              chosen={patience}
              onChoose={(patience) => set({ patience })}
              show={(seconds) => say.online.tempos[seconds]}
            />
            <small class="close-up">{say.online.tempoHints[patience]}</small>
            <input
              name="own-name"
              required
              maxLength={24}
              autocomplete="nickname"
              defaultValue={ownName.peek()}
              aria-label={say.online.yourName}
              placeholder={say.online.yourName}
            />
          </>
        )}
        {hasPrivateHands && (online || mode === "friends") && (
          <Check
            name="private-hands"
            label={say.privateHands}
            hint={online ? say.online.privateHandsHint : say.privateHandsHint}
            on={privateHands ?? difficulty !== facts.usual_difficulty}
            onChange={(privateHands) => set({ privateHands })}
          />
        )}
        {NewGameFields && <NewGameFields facts={facts} />}
        <details open={mode === "friends" || (atBoard && hasRoles)}>
          <summary>{online ? say.online.more : hasRoles ? say.moreOptions : say.moreSheetOptions}</summary>
          {online && <Check name="by-invitation" label={say.online.byInvitation} hint={say.online.byInvitationHint} />}
          {(online ? [] : seats).map((seat) => (
            <SeatFields
              key={seat}
              seat={seat}
              facts={facts}
              bot={solitaire && seat > 1 ? null : mode === "bots" && seat > 1 ? bot : ""}
              roles={(solitaire && facts.solitaire_roles) || facts.roles}
            />
          ))}
          <div class="field-row">
            {hasRoles && !solitaire && (
              <label>
                {say.firstPlayer}
                <select name="first">
                  <option value="">{say.byTheRules}</option>
                  {seats.map((seat) => (
                    <option key={seat} value={`p${seat}`}>
                      {say.seatNumber(seat)}
                    </option>
                  ))}
                </select>
              </label>
            )}
            {!hasRoles && <FileField name="sheet" label={say.sheetFile} />}
            <label hidden={atBoard}>
              {say.seed}
              <input name="seed" inputMode="numeric" maxLength={70} autocomplete="off" placeholder={say.seedHint} />
            </label>
          </div>
          {!atBoard && <Check name="take-backs" label={say.takeBacks} hint={say.takeBacksHint} />}
        </details>
        {!atBoard && <OtherWays game={game} atBoard={false} />}
        <p class="problem" role="alert">
          {problem.value}
        </p>
        <div class="buttons">
          <button type="submit" class="button primary large" autofocus>
            {online ? say.online.makeTable : say.start}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
