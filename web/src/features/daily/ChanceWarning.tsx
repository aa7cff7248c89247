import { showChance } from "../../browser/preferences";
import { say } from "../../words";

/** Before a daily card game, as the bar would count as a hint from the first moment. */
export function ChanceWarning() {
  if (!showChance.value) return null;
  const hide = () => {
    showChance.value = false;
  };
  return (
    <p class="daily-warning">
      <span>{say.daily.chanceCounts}</span>
      <button type="button" class="button" onClick={hide}>
        {say.daily.hideChance}
      </button>
    </p>
  );
}
