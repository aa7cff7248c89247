import type { teammatesWords as english } from "../en/teammates";

export const teammatesWords: typeof english = {
  hint: "ヒント",
  hints: "おすすめの手番",
  thinking: "考え中…",
  toWin: "勝率",
  nextStep: "1手進める",
  playAll: "すべて実行",
  afterDice: (moves) => `ダイスのあとは、おそらく：${moves}`,
  untrained: "ボットはこのハウスルールで学習していないため、勝率はおおよその目安です。",
  shallow: "簡易探索です。本来の探索はコンパイル中です。",
  chanceBar: "勝率",
  shown: "バーを表示",
  hidden: "非表示",
  pause: "一時停止",
  resume: "再開",
  paused: "一時停止中です。イベントを使えます。",
  allow: "はい",
  refuse: "いいえ",
  alwaysAllow: "常に許可",
  alwaysAbout: {
    pawn: "このポーンは、確認なしで動かせます。",
    card: "このプレイヤーとは、確認なしでカードを受け渡せます。",
  },
  askAgain: "ボットにまた確認させる",
};
