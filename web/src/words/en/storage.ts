/** The page's words for backups, for the browser's store, and for what needs a server. */

const count = (number: number, one: string, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const storage = {
  heading: "Your games",
  saveAll: "Save all games as a file",
  open: "Open a file of games",
  opening: "Checking each game. Hundreds of them can take a minute…",
  onServer: "One file can take your games to another computer or browser. Online games in progress are left out.",
  inBrowser: "Your games are kept in this browser only. Clearing its data erases them.",
  mayBeErased: "The browser may also erase them by itself, so save a copy now and then.",
  added: (number: number) => `${count(number, "game")} added.`,
  continued: (number: number) => `${count(number, "game")} brought up to date.`,
  present: (number: number) => `${count(number, "game was", "games were")} here already.`,
  damaged: (number: number, first: string[]) =>
    `${count(number, "entry", "entries")} could not be read (${first.join(", ")}${number > first.length ? ", …" : ""}).`,
  results: (number: number) => `${count(number, "daily result")} added.`,
  sheetAdded: "The file's sheet is now yours.",
  sheetKept: "The file's sheet was left out, as you have a different one.",
  nothingNew: "The file has nothing new.",

  notStored: "Not stored",
  title: "Games cannot be stored",
  trouble: {
    full: "This browser has no room left. Free some space on the device, and then try again.",
    refused: "This browser does not let the site store anything. A private window or a setting can be the cause.",
    blocked: "This browser's store is not answering. Close this site's other tabs, and then try again.",
    vanished:
      "This site's data has been erased from the browser, but this tab still has your games. Save them as a file, reload the page, and open the file.",
    newer:
      "A newer version of Vallum has stored games here. They are unharmed. Close this site's tabs and open it again to get that version.",
  },
  canGoOn: "You can play without storing. What you play then lasts only until you close or reload this tab.",
  isOff: "Nothing that you play now is stored. Save your games as a file before you close or reload this tab.",
  goOn: "Play without storing",
  fault: "Vallum could not do that. If it happens again, reload the page.",
  notFetched: "That could not be fetched. Check your connection, and try again.",

  needsServer: {
    online: "Online tables need a server, and this site has none. One player can start one:",
    phone:
      "A phone can join this game only through a server, and this site has none. To move the game, save all games as a file on the home page, and open that on the phone. Or start a server:",
    install: "Get Vallum's source and Python 3.11 or later, and in the source's folder run",
    run: "Start it with",
    share: 'In the page that opens, choose this again. "Open to my network" then gives a link for other devices.',
  },
};
