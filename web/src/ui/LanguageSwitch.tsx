import { CATALOGUES, LANGUAGES, language, say, switchTo } from "../words";
import { Segments } from "./controls";

export function LanguageSwitch() {
  return (
    <Segments
      label={say.language}
      kind="languages"
      values={LANGUAGES}
      chosen={language}
      onChoose={switchTo}
      show={(each) => <span lang={each}>{CATALOGUES[each].languageName}</span>}
    />
  );
}
