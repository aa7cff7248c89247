/** The page's words for the guided games and the rules. */

export const learningWords = {
  lesson: {
    learn: "Learn to play",
    learnAbout: (challenge: string) => `Learn ${challenge}`,
    title: "Guided game",
    place: (beat: number, beats: number) => `${beat} of ${beats}`,
  },
  rules: {
    open: "Rules",
    title: (game: string) => `The rules of ${game}`,
    search: "Search the rules",
    contents: "Contents",
    nothing: "No rule has those words.",
    logHint: "Choose a line to learn why it happened. The arrow keys move between lines.",
    readMore: "Read the rule",
  },
};
