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

export const en = {
  languageName: "English",
  language: "Language",
  /** Who made a translation. */
  translated: "",
  fullStop: ".",
  comma: ", ",

  browser,
  site,
  offline: "The server is not answering. Your game is safe, and will go on when it is back.",
  serverFault: "The server could not do that.",
  tooLarge: (mebibytes: number) => `That file is too large; the limit is ${mebibytes} MiB.`,
  close: "Close",
  cancel: "Cancel",
  home: "Home",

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
