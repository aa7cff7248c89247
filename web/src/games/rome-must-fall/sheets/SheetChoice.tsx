/** Which sheet a new game is played on. The player's own comes first, once there is one. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../../../api/client";
import type { Facts, SheetFiles } from "../../../api/types";
import { Segments } from "../../../ui/controls";
import { notify } from "../../../ui/notices";
import { say, sentence } from "../../../words";

export function SheetChoice({ facts }: { facts: Facts }) {
  const sheets = useSignal<SheetFiles | null>(null);
  const wantsOwn = useSignal(true);
  useEffect(() => {
    request<SheetFiles>("sheet").then((answer) => {
      sheets.value = answer;
    }, notify);
  }, []);
  const { own, problem } = sheets.value ?? {};
  const builtIn = sheets.value !== null && !(own && wantsOwn.value);
  return (
    <>
      {own && (
        <Segments
          label={say.editor.sheet}
          values={[true, false]}
          chosen={wantsOwn.value}
          onChoose={(chosen) => {
            wantsOwn.value = chosen;
          }}
          show={(isOwn) => (isOwn ? own.name || say.editor.usualName : say.editor.builtIn)}
        />
      )}
      {builtIn && <input type="hidden" name="built-in-sheet" />}
      <small>
        {problem && `${sentence(problem)} `}
        {(builtIn || !own) && facts.words.about.sheet} <a href="#/sheet">{own ? say.editor.edit : say.editor.enter}</a>
      </small>
    </>
  );
}
