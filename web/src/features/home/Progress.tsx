/** Wins by game, difficulty and role. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../../api/client";
import { levelName } from "../../api/setups";
import type { Facts, GameName, Tally } from "../../api/types";
import { titleOf } from "../../games/registry";
import { deletions } from "../../ui/deleting";
import { notify } from "../../ui/notices";
import { say } from "../../words";

/** The games that have no difficulty. */
const OTHER_LEVELS: Record<string, string> = { "house-rules": say.houseRules, "": say.position.fromOne };

function Rows({ tallies, label }: { tallies: Tally[]; label: (name: string) => string | undefined }) {
  return (
    <tbody>
      {tallies.map(({ name, played, won }) => (
        <tr key={name}>
          <th scope="row">{label(name)}</th>
          <td>
            <i style={{ "--share": won / played }} />
          </td>
          <td>{say.outOf(won, played)}</td>
        </tr>
      ))}
    </tbody>
  );
}

export function Progress({ facts }: { facts: Record<GameName, Facts> }) {
  const tallies = useSignal<Tally[]>([]);
  useEffect(() => {
    request<Tally[]>("progress").then((found) => {
      tallies.value = found;
    }, notify);
  }, [deletions.value]);
  if (!tallies.value.length) return null;
  const damaged = tallies.value.find(({ by }) => by === "damaged");
  return (
    <div class="progress">
      {Object.entries(facts).map(([game, { setups }]) => {
        const named: Record<string, string> = Object.assign({}, ...setups.map(({ name }) => name));
        const roles = new Set(setups.flatMap(({ teams }) => teams.flatMap((team) => team.roles)));
        const rows = (by: string, names: string[]) =>
          names.flatMap((name) =>
            tallies.value.filter((each) => each.game === game && each.by === by && each.name === name),
          );
        const levels = rows("difficulty", [
          ...new Set(setups.flatMap(({ difficulties }) => difficulties)),
          ...Object.keys(OTHER_LEVELS),
        ]);
        const sum = (field: "won" | "played") => levels.reduce((total, each) => total + each[field], 0);
        return (
          levels.length > 0 && (
            <table key={game} data-progress={game}>
              <caption>
                <strong>{titleOf(game as GameName)}</strong> {say.wins(sum("won"), sum("played"))}
              </caption>
              <Rows tallies={levels} label={(name) => OTHER_LEVELS[name] ?? levelName(named, name)} />
              <Rows tallies={rows("role", [...roles])} label={(name) => named[name]} />
            </table>
          )
        );
      })}
      {damaged && <p class="quiet">{say.kept.notCounted(damaged.played)}</p>}
    </div>
  );
}
