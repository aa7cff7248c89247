import { useSignal } from "@preact/signals";
import { browserStore } from "../../api/browserStore";
import { checkSize, openTable, wordsFor } from "../../api/client";
import { toLink } from "../../api/position";
import { serverInfo } from "../../api/serverInfo";
import { levelName, type OwnOptions, setupOf, teamOf, termsIn, withOption } from "../../api/setups";
import type { Facts, GameName, OptionFacts, Setup } from "../../api/types";
import { gameUi, variantOf } from "../../games/registry";
import { Segments } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { BOTS, say, sentence } from "../../words";
import { NeedsServer } from "../online/NeedsServer";
import { keepOwnName, OwnName } from "../online/OwnName";
import { Check } from "./Check";
import { OptionField } from "./OptionField";
import { SeatFields } from "./SeatFields";

async function base64(file: File): Promise<string> {
  const bytes = new Uint8Array(await checkSize(file).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** For each option that is a file: its bytes, or the wish to pass over the player's own. */
async function fileFields({ options }: Setup, form: FormData) {
  const fields: Record<string, unknown> = {};
  for (const { name } of options.filter(({ kind }) => kind === "file")) {
    const file = form.get(name);
    fields[`${name}_file`] = file instanceof File && file.name ? await base64(file) : null;
    fields[`built_in_${name}`] = form.has(`built-in-${name}`);
  }
  return fields;
}

const MODES = ["alone", "bots", "friends", "online"] as const;
const PATIENCES = [60, 86_400];

function OtherWays({ game, own, atBoard }: { game: GameName; own: OwnOptions; atBoard: boolean }) {
  const { name, deckName } = gameUi(variantOf({ ...own, game }));
  const editor = `#/editor/${name}${Object.keys(own).length ? `/${toLink(own)}` : ""}`;
  return (
    <p class="other-ways">
      <a href={editor}>{atBoard ? say.companion.inProgress : say.position.setUp}</a>
      {atBoard && deckName && <a href={`#/deck/${name}`}>{say.companion.onlyDeck(deckName)}</a>}
    </p>
  );
}

export function NewGame({ game, facts, onClose }: { game: GameName; facts: Facts; onClose: () => void }) {
  const { editor, NewGameFields } = gameUi(game);
  const choice = useSignal({
    mode: "alone" as (typeof MODES)[number],
    bot: "master",
    players: setupOf(facts).usual_players,
    difficulty: setupOf(facts).usual_difficulty,
    own: {} as OwnOptions,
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
  const { bot, own, patience, privateHands, atBoard } = choice.value;
  // A switch may take away what was chosen, and then the nearest that is left stands in for it.
  const setup = setupOf(facts, own);
  const { players, roles, seats: seatCount } = teamOf(setup, choice.value.players);
  const levels = setup.difficulties;
  const difficulty = levels.find((level) => level === choice.value.difficulty) ?? levels.at(-1);
  const hasDifficulty = difficulty && !setup.options.some((each) => each.replaces_difficulty && each.name in own);
  const hasRoles = roles.length > 0;
  const isOffered = {
    alone: true,
    bots: setup.has_bot_seats,
    friends: !atBoard,
    online: !atBoard && setup.has_online_play,
  };
  const modes = MODES.filter((each) => isOffered[each]);
  const mode = modes.includes(choice.value.mode) ? choice.value.mode : "alone";
  const online = mode === "online";
  const needsServer = online && browserStore.isUsed;
  const alone = mode === "alone";
  const solitaire = seatCount > players;
  const seats = Array.from({ length: seatCount > 1 || hasRoles ? seatCount : 0 }, (_, seat) => seat + 1);
  const folded = setup.options.filter(({ folded, kind }) => folded && kind !== "file");
  const files = setup.options.filter(({ kind }) => kind === "file");
  const field = (option: OptionFacts) => (
    <OptionField
      key={option.name}
      option={option}
      setup={setup}
      value={own[option.name]}
      onChange={(value) => set({ own: withOption(facts, own, option.name, value) })}
    />
  );

  async function start(event: SubmitEvent) {
    event.preventDefault();
    if (starting.value) return;
    starting.value = true;
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const options = {
      game,
      players,
      difficulty: hasDifficulty ? difficulty : null,
      first: form.get("first") || null,
      ...own,
      private_hands: form.has("private-hands"),
      take_backs: form.has("take-backs"),
      seed: form.get("seed"),
    };
    try {
      if (online) {
        const terms = { name: keepOwnName(form), patience, advice_by_invitation: form.has("by-invitation") };
        return await openTable("v1/tables", { ...options, ...terms });
      }
      await openTable("tables", {
        ...options,
        names: form.getAll("name"),
        roles: hasRoles ? form.getAll("role").map((role) => role || null) : null,
        bots: form.getAll("bot").map((level) => level || null),
        companion: atBoard,
        ...(await fileFields(setup, form)),
      });
    } catch (refusal) {
      problem.value = sentence(wordsFor(refusal));
      starting.value = false;
    }
  }

  return (
    <Dialog title={facts.title} kind={`new-game ${game}`} onClose={onClose}>
      <form onSubmit={start}>
        <p>{atBoard ? say.companion.about : setup.goal}</p>
        {editor && (
          <Segments
            label={say.companion.where}
            values={[false, true]}
            chosen={atBoard}
            onChoose={(atBoard) => set({ atBoard, mode: "alone" })}
            show={(each) => say.companion.places[each ? "board" : "screen"]}
          />
        )}
        {atBoard && <OtherWays game={game} own={own} atBoard />}
        {setup.teams.some((team) => team.players > 1) && (
          <>
            <Segments
              label={say.whoPlays}
              values={modes}
              chosen={mode}
              onChoose={(mode) => set({ mode, players: mode === "alone" ? players : Math.max(players, 2) })}
              show={(mode) => (atBoard ? say.companion.modes : say.modes)[mode as "alone"]}
            />
            {needsServer && <NeedsServer purpose="online" />}
            <Segments
              label={alone && !atBoard ? say.roleCount : say.playerCount}
              values={setup.teams.map((team) => team.players).filter((count) => alone || count > 1)}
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
        {hasDifficulty && (
          <Segments
            label={say.difficulty}
            kind={levels.length > 3 ? "wrapping" : ""}
            values={levels}
            chosen={difficulty}
            onChoose={(difficulty) => set({ difficulty })}
            show={(level) => levelName(setup.name, level)}
          />
        )}
        {setup.options.filter(({ folded }) => !folded).map(field)}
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
            <OwnName />
          </>
        )}
        {setup.has_private_hands && (online || mode === "friends") && (
          <Check
            name="private-hands"
            label={say.privateHands}
            hint={online ? say.online.privateHandsHint : say.privateHandsHint}
            on={privateHands ?? difficulty !== setup.usual_difficulty}
            onChange={(privateHands) => set({ privateHands })}
          />
        )}
        {NewGameFields && <NewGameFields facts={facts} />}
        <details open={mode === "friends" || (atBoard && hasRoles)}>
          <summary>
            {online
              ? say.online.more
              : hasRoles
                ? say.moreOptions
                : files.length
                  ? say.moreSheetOptions
                  : say.moreOfAnyGame}
          </summary>
          {online && <Check name="by-invitation" label={say.online.byInvitation} hint={say.online.byInvitationHint} />}
          {(online ? [] : seats).map((seat) => (
            <SeatFields
              key={seat}
              seat={seat}
              setup={setup}
              bot={!setup.has_bot_seats || (solitaire && seat > 1) ? null : mode === "bots" && seat > 1 ? bot : ""}
              roles={roles}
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
            {!online && files.map(field)}
            <label hidden={atBoard}>
              {say.seed}
              <input name="seed" inputMode="numeric" maxLength={70} autocomplete="off" placeholder={say.seedHint} />
            </label>
          </div>
          {!atBoard && <Check name="take-backs" label={say.takeBacks} hint={say.takeBacksHint} />}
        </details>
        {folded.length > 0 && (
          <details>
            <summary>
              {say.houseRules} <small>{termsIn(setup, own, folded).join(" · ")}</small>
            </summary>
            {folded.map(field)}
          </details>
        )}
        {editor && !atBoard && <OtherWays game={game} own={own} atBoard={false} />}
        <p class="problem" role="alert">
          {problem.value}
        </p>
        <div class="buttons">
          <button type="submit" class="button primary large" disabled={needsServer} autofocus>
            {online ? say.online.makeTable : say.start}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
