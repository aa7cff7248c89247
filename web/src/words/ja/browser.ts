import type { browser as english } from "../en/browser";

export const browser: typeof english = {
  required: "ここに入力してください。",
  invalid: "この値は使えません。",
  chooseFile: "ファイルを選ぶ",
  failed: "ブラウザーで処理できませんでした。",
  colon: "：",
};
