/** The page's words for the daily deal, and for links to deals and games. */

export const daily = {
  heading: "Daily deal",
  of: (game: string) => `${game}: daily deal`,
  label: (date: string) => `daily deal of ${date}`,
  state: { new: "Not begun", playing: "Continue", won: "Won", lost: "Lost", abandoned: "Abandoned" },
  aboutCards: "Everybody gets these roles and the same cards on this date. You play both roles.",
  aboutDice: "Everybody gets the built-in sheet and the same dice on this date.",
  oneGo:
    "You have one go, which you may finish on a later day. Hints and undo are allowed, and your result notes them. Afterwards you see how a bot did.",
  chanceCounts: "The bar with your chance of winning is on, and counts as a hint.",
  chanceIsHint: "In a daily deal, the bar counts as a hint.",
  hideChance: "Hide it",
  begin: "Start",
  abandonQuestion:
    "This is your one go at this daily deal. It will be kept as abandoned, and will not count towards your streak.",
  next: "The next deal comes at midnight.",
  deleted: "The game has been deleted, but its result stays.",
  yourGame: "Look at your game",
  title: (game: string, day: string) => `Vallum daily ${day} · ${game}`,
  me: "Me",
  by: (player: string, outcome: string) => `${player}: ${outcome}`,
  ended: {
    won: (turn: number) => `won on turn ${turn}`,
    lost: (turn: number) => `lost on turn ${turn}`,
    abandoned: (turn: number) => (turn ? `abandoned on turn ${turn}` : "abandoned in the set-up"),
  },
  hints: (turns: number) => (turns ? `Hints in ${turns} ${turns === 1 ? "turn" : "turns"}` : "No hints"),
  undos: (count: number) => (count ? `${count} ${count === 1 ? "undo" : "undos"}` : "no undo"),
  seen: "deal opened before",
  streak: (days: number) => `Streak: ${days} ${days === 1 ? "day" : "days"} played`,
  botPreparing: "A bot is getting ready to play the same deal…",
  botPlaying: (bot: string) => `The ${bot} is playing the same deal…`,
  botProgress: "The bot’s game",
  notSolved: "Expert stands in for Master, which needs the sheet to be solved first.",
  cannotSolve: "Expert stands in for Master, which needs the installed program to solve the sheet.",
  tryAgain: "Try again",
  copy: "Copy the result",
  watchBot: "Watch the bot",
};

export const sharing = {
  share: "Share a link",
  shareDeal: "Share this deal",
  deal: "The deal",
  dealAbout: "The same set-up and the same cards or dice, with none of your moves.",
  game: "The whole game",
  gameAbout: "Your friend chooses whether to play the deal unspoiled or to watch your game.",
  onlyGame: "It can only be watched, as its cards or dice did not all come from one seed.",
  nothing:
    "This game has no result, and its cards or dice did not all come from one seed, so there is nothing to share.",
  whoCanOpen: {
    anybody: "Anybody who can reach this site can open these links. They hold no names.",
    computer:
      "These addresses work only on this computer. A friend can paste one into “Open a link” on the home page of their own Vallum.",
    host: "Only this server’s host can play from these addresses. Anybody else can paste one into “Open a link” on the home page of their own Vallum.",
  },
  notCopied: "The browser would not copy it. The text is selected, so that you can copy it yourself.",
  open: "Open a link",
  paste: "Paste a link to a deal or a game. It may point at any computer, since the game is in the link itself.",
  field: "Link",
  go: "Open",
  reading: "Reading the link…",
  holds: {
    deal: "This link holds a deal. You get the same set-up, and the same cards or dice, as whoever sent it.",
    both: "This link holds a finished game. You can play the same deal knowing nothing of it, or watch the game, which gives the deal away.",
    game: "This link holds a finished game. It can be watched but not played, as its cards or dice did not all come from one seed.",
  },
  isDaily: "It is today’s daily deal, so playing it opens your one go at that.",
  watchingIsNoted: "If you watch first, your result notes it.",
  ownSheet: "with its own sheet",
  play: "Play the deal",
  watch: "Watch the game",
  notHost:
    "Only this server’s host can begin games here. Paste this link into “Open a link” on the home page of your own Vallum.",
  source: { link: "from a link", bot: "a bot’s daily deal" },
};
