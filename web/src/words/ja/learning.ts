import type { learningWords as english } from "../en/learning";

export const learningWords: typeof english = {
  lesson: {
    learn: "遊び方を学ぶ",
    learnAbout: (challenge) => `「${challenge}」を学ぶ`,
    title: "チュートリアル",
    place: (beat, beats) => `${beat} / ${beats}`,
  },
  rules: {
    open: "ルール",
    title: (game) => `${game}のルール`,
    search: "ルールを検索",
    contents: "目次",
    nothing: "その言葉を含むルールはありません。",
    logHint: "行を選ぶと、その理由がわかります。矢印キーで行を移動できます。",
    readMore: "ルールを読む",
  },
};
