import { tip } from "../../../ui/notices";
import { finePercent, percent, say, sentence } from "../../../words";
import type { Solver } from "./solver";

interface Props {
  solver: Solver;
  /** For the table, where there is room for a few words. */
  brief?: boolean;
  onStart?: () => void;
}

function Odds({ odds }: { odds: Record<string, Record<string, number>> }) {
  return (
    <table class="solved-odds">
      <thead>
        <tr>
          <th scope="col">{say.solve.perfectPlay}</th>
          {Object.keys(odds.survival ?? {}).map((mode) => (
            <th key={mode} scope="col">
              {say.level[mode]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(odds).map(([aim, modes]) => (
          <tr key={aim}>
            <th scope="row">{say.solve.aims[aim]}</th>
            {Object.entries(modes).map(([mode, chance]) => (
              <td key={mode}>{finePercent(chance)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SolveControl({ solver, brief, onStart }: Props) {
  const status = solver.status.value;
  if (!status) return null;
  if (status.state === "solved") return brief ? null : <Odds odds={status.odds} />;
  if (status.state === "no-solver") return brief ? null : <small class="solve">{say.solve.installedOnly}</small>;
  if (status.state === "too-large") {
    return (
      <small class="solve" {...tip(brief && sentence(status.problem))}>
        {brief ? say.solve.tooLarge : sentence(status.problem)}
      </small>
    );
  }
  if (status.state === "solving") {
    return (
      <div class="solve">
        <label>
          <small>{say.solve.solving(percent(status.progress))}</small>
          <progress value={status.progress} />
        </label>
        <button type="button" class="button" onClick={() => solver.stop()}>
          {say.solve.stop}
        </button>
      </div>
    );
  }
  const start = () => {
    onStart?.();
    solver.start();
  };
  const [about, trouble] = [say.solve.about(status.positions), say.solve.trouble[status.state]];
  return (
    <div class="solve">
      <button type="button" class="button" {...tip(brief && about, false)} onClick={start}>
        {say.solve.start}
      </button>
      {(trouble || !brief) && <small>{trouble ?? about}</small>}
    </div>
  );
}
