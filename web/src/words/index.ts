/** Every word that the page itself says. Names, rules and narration come from the server's catalogues. */
import { remembered } from "../browser/preferences";
import { en } from "./en";
import { ja } from "./ja";

export { finePercent, percent } from "./figures";

export const CATALOGUES = { en, ja };
export type Language = keyof typeof CATALOGUES;
export const LANGUAGES = Object.keys(CATALOGUES) as Language[];

const chosen = remembered<Language | "">("language", "", LANGUAGES);
const ofBrowser = navigator.languages.flatMap((tag) => LANGUAGES.filter((each) => each === tag.split("-")[0]))[0];

export const language = chosen.value || ofBrowser || "en";
export const say = CATALOGUES[language];

/** For dates: the browser's own region, if it speaks this language. Linux can add a part that `Intl` refuses. */
export const locale = navigator.language.startsWith(language) ? navigator.language.replace(/[@.].*/, "") : language;

/** The map is laid out for its names and the log is worded by the server, so the page starts again. */
export function switchTo(other: Language) {
  chosen.value = other;
  location.reload();
}

export const titled = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const TO_KATAKANA = 0x60;

/** As typing is compared: without case, accents, spacing or the difference between the two kana. */
export const folded = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + TO_KATAKANA))
    .replace(/[^\p{L}\p{N}]/gu, "");

export const sentence = (text: string) => `${titled(text)}${/[.!?。！？]$/.test(text) ? "" : say.fullStop}`;

export const BOTS = ["casual", "expert", "master"];
