import type { site as english } from "../en/site";

export const site: typeof english = {
  downloading: (received, total) => `ダウンロード中：${received} / ${total} MB`,
  starting: "起動中…",
  failures: {
    interrupted: "ダウンロードが完了しませんでした。接続を確認してください。",
    gone: "サイトにファイルが見つかりません。更新された直後かもしれません。",
    crashed: "このブラウザでVallumを実行できませんでした。メモリ不足かもしれないので、ほかのタブを閉じてください。",
  },
  tryAgain: "再試行",
  update: "Vallumの新しいバージョンがあります。ゲームを終えてから更新してもかまいません。",
  later: "あとで",
  reload: "今すぐ更新",
  worksOffline: "この端末ではオフラインでも遊べます。",
  install: "アプリとしてインストール",
};
