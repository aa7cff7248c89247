import type { homeWords as english } from "../en/home";

export const homeWords: typeof english = {
  tagline: "3つのボードゲームを、正確なルールで。",
  unofficial: "非公式です。各ゲームの出版社はVallumに関わっていません。",
  credits: "クレジット",
  shortTitle: {
    "fall-of-rome": "ローマの落日",
    pandemic: "パンデミック",
    "on-the-brink": "緊急事態宣言",
    "rome-must-fall": "ローマ・マスト・フォール",
  },
  pitch: {
    "fall-of-rome": "5つの部族が迫っています。帝国が倒れる前に、戦うか、味方につけましょう。",
    pandemic: "4つの病気が広がっています。アウトブレイクを抑えながら、治療薬を見つけましょう。",
    "rome-must-fall": "ダイス6個、敵6つ、12ターン。何を捨てるかを選び、ローマを守り抜きましょう。",
  },
  who: { "fall-of-rome": "1〜5人 · 1時間", pandemic: "2〜4人 · 30分", "rome-must-fall": "1人 · 15分" },
  play: "遊ぶ",
  continueHeading: "続きから",
  pastHeading: "過去のゲーム",
  noPast: "終わったゲームがここに並びます。",
  showMore: "もっと見る",
  openRecord: "記録を開く",
  turn: (turn) => (turn ? `手番 ${turn}` : "準備"),
  wins: (won, played) => `${played}戦${won}勝`,
  won: "勝利",
  lost: "敗北",
  abandoned: "中止",
  takenBack: "待ったあり",
  imported: "ファイルから",
};
