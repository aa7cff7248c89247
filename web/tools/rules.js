// Makes the page's rules reference from docs/rules/, so that the two cannot differ.
import { readFileSync } from "node:fs";
import { Marked } from "marked";

// The headings of rulings.md that bear on each game, by their place in it.
const RULINGS = { pandemic: [1, 2], "fall-of-rome": [1, 3], "rome-must-fall": [4] };
// A variant's own rules are followed by those of its game.
const VARIANT_OF = { "on-the-brink": "pandemic" };
export const GAMES = [...Object.keys(RULINGS), ...Object.keys(VARIANT_OF)];

const slug = (title) =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

function sectionsOf(language, file) {
  const text = readFileSync(`../docs/rules/${language === "en" ? "" : `${language}/`}${file}.md`, "utf8");
  const sections = [];
  let chapter = 0;
  for (const token of new Marked().lexer(text)) {
    if (token.type !== "heading") sections.at(-1).tokens.push(token);
    else {
      if (token.depth === 2) chapter++;
      sections.push({ file, chapter, title: token.text, level: token.depth, tokens: [] });
    }
  }
  return sections;
}

/** A section is known in every language by its English heading. */
function named(language, file) {
  const [english, sections] = [sectionsOf("en", file), sectionsOf(language, file)];
  const outline = (each) => each.map(({ level }) => level).join();
  if (outline(english) !== outline(sections)) throw new Error(`${language}/${file}.md has not the English headings`);
  return sections.map((section, place) => ({
    ...section,
    id: (file === "rulings" ? `ruling-${section.chapter}-` : "") + slug(english[place].title),
  }));
}

export function reference(language, game) {
  const base = VARIANT_OF[game] ?? game;
  const rulings = named(language, "rulings").filter(({ chapter }) => !chapter || RULINGS[base].includes(chapter));
  const sections = [...[...new Set([game, base])].flatMap((file) => named(language, file)), ...rulings];
  const repeated = sections.find(({ id }, place) => sections.findIndex((other) => other.id === id) < place);
  if (repeated) throw new Error(`the rules of ${game} have two sections named ${repeated.id}`);
  return sections.map(({ file, id, title, level, tokens }) => {
    // A link that leads out of the reference is left as its words.
    function link({ href, tokens }) {
      const [page, anchor] = decodeURI(href).split("#");
      const inPage = sections.filter((section) => `${section.file}.md` === (page || `${file}.md`));
      const target = inPage.find((section) => !anchor || slug(section.title) === anchor);
      const words = this.parser.parseInline(tokens);
      return target ? `<button type="button" data-topic="${target.id}">${words}</button>` : words;
    }
    const html = new Marked({ renderer: { link } })
      .parser(tokens)
      .replaceAll("<table>", '<div class="scroller" tabindex="0"><table>')
      .replaceAll("</table>", "</table></div>");
    return { id, title, level, html };
  });
}
