/** The way into the analysis, and the strip above the controls while the player makes a line of their own. */
import { Scale } from "lucide-preact";
import type { AnySession } from "../../session/session";
import { say } from "../../words";

export function AnalyseTool({ session, onUse }: { session: AnySession; onUse: () => void }) {
  return (
    <button type="button" class="tool analyse" aria-pressed={session.analyser.open.value} onClick={onUse}>
      <Scale /> <span>{say.analysis.open}</span>
    </button>
  );
}

export function OwnLine({ session }: { session: AnySession }) {
  const { analyser } = session;
  if (!analyser.trying) return null;
  return (
    <div class="own-line">
      <p>
        <b>{say.analysis.making}</b> {say.analysis.nothingShown}
      </p>
      <button type="button" class="button" onClick={() => analyser.stopTrying(false)}>
        {say.analysis.back}
      </button>
      <button type="button" class="button primary" onClick={() => analyser.stopTrying(true)}>
        {say.analysis.score}
      </button>
    </div>
  );
}
