/** The static site: starting, updating and installing. */
export const site = {
  downloading: (received: string, total: string) => `Downloading: ${received} of ${total} MB`,
  starting: "Starting…",
  failures: {
    interrupted: "The download did not finish. Check your connection.",
    gone: "A file is missing from the site, which may just have been updated.",
    crashed: "Vallum could not run in this browser. It may be short of memory, so close other tabs first.",
  },
  tryAgain: "Try again",
  update: "A new version of Vallum is ready. You can finish your game first.",
  later: "Later",
  reload: "Update now",
  worksOffline: "Vallum now works offline on this device.",
  install: "Install as an app",
};
