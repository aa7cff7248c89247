/** Model-translated, as is all of this folder. docs/glossary.md has the terms. */
import type { en } from "../en";
import { analysis } from "./analysis";
import { boardWords } from "./board";
import { browser } from "./browser";
import { coachWords } from "./coach";
import { daily, sharing } from "./daily";
import { homeWords } from "./home";
import { learningWords } from "./learning";
import { movesWords } from "./moves";
import { newGameWords } from "./newGame";
import { online } from "./online";
import { sheetWords } from "./sheet";
import { site } from "./site";
import { storage } from "./storage";
import { tableWords } from "./table";
import { teammatesWords } from "./teammates";

export const ja: typeof en = {
  languageName: "日本語",
  language: "言語",
  translated: "日本語はAIモデルによる翻訳です。",
  fullStop: "。",
  comma: "、",

  browser,
  site,
  offline: "サーバーが応答しません。ゲームは保存されていて、復帰すれば続けられます。",
  serverFault: "サーバーで処理できませんでした。",
  tooLarge: (mebibytes) => `ファイルが大きすぎます。上限は${mebibytes} MiBです。`,
  close: "閉じる",
  cancel: "やめる",
  home: "ホーム",

  ...homeWords,
  ...newGameWords,
  ...tableWords,
  ...teammatesWords,
  ...boardWords,
  ...movesWords,
  online,
  storage,
  daily,
  sharing,
  ...sheetWords,
  ...coachWords,
  analysis,
  ...learningWords,
};
