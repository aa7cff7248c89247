/** The rules reference. tools/rules.js makes its pages from docs/rules/. */

import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { browserStore } from "../../api/browserStore";
import type { GameName } from "../../api/types";
import { fileUrl } from "../../browser/files";
import { gameUi, themeOf, titleOf } from "../../games/registry";
import { Dialog } from "../../ui/Dialog";
import { notify } from "../../ui/notices";
import { folded, language, say } from "../../words";

interface Section {
  id: string;
  title: string;
  /** Of its heading: 1 begins the rules or the rulings. */
  level: number;
  html: string;
}

const reading = signal<{ game: GameName; topic?: string } | null>(null);

export function openRules(game: GameName, topic?: string) {
  if (gameUi(game).hasRulesPage) reading.value = { game, topic };
}

function closeRules() {
  reading.value = null;
}

addEventListener("hashchange", closeRules);

/** The sections that have every word, those that have them in their heading first. */
function search(sections: Section[], typed: string): Section[] {
  const wanted = typed.split(/\s+/).map(folded).filter(Boolean);
  const has = (text: string) => wanted.every((word) => folded(text).includes(word));
  const found = sections.filter(({ title, html }) => has(title + html.replace(/<[^>]*>|&\S+?;/g, "")));
  return found.toSorted((a, b) => Number(has(b.title)) - Number(has(a.title)));
}

function highlight(within: Element, typed: string) {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const [texts, ranges] = [document.createTreeWalker(within, NodeFilter.SHOW_TEXT), [] as StaticRange[]];
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const text = node.textContent?.toLowerCase() ?? "";
    for (const word of words) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length))
        ranges.push(
          new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length }),
        );
    }
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
}

function Reference({ game, topic }: { game: GameName; topic?: string }) {
  const [sections, typed, place] = [useSignal<Section[]>([]), useSignal(""), useSignal({ topic })];
  const pages = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const keep = (loaded: Section[]) => {
      sections.value = loaded;
    };
    fetch(fileUrl(`rules/${language}/${game}.json`))
      .then((response) => response.json())
      .then(keep, () => notify(browserStore.isUsed ? say.storage.notFetched : say.offline));
  }, []);
  useEffect(() => {
    if (!pages.current) return;
    highlight(pages.current, typed.value);
    const wanted = typed.value ? null : pages.current.querySelector(`[data-section="${place.value.topic}"]`);
    if (wanted) wanted.scrollIntoView();
    else pages.current.scrollTo(0, 0);
  }, [sections.value, typed.value, place.value]);

  function turnTo(topic?: string) {
    if (topic) [typed.value, place.value] = ["", { topic }];
  }
  const shown = search(sections.value, typed.value);
  return (
    <Dialog title={say.rules.title(titleOf(game))} kind={`rules ${themeOf(game)}`} onClose={closeRules}>
      <div class="rules-finder">
        <input
          type="search"
          maxLength={100}
          aria-label={say.rules.search}
          placeholder={say.rules.search}
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
        <select aria-label={say.rules.contents} value="" onChange={(event) => turnTo(event.currentTarget.value)}>
          <option value="">{say.rules.contents}</option>
          {sections.value.map(({ id, title, level }) => (
            <option key={id} value={id}>
              {"\u2003".repeat(level - 1) + title}
            </option>
          ))}
        </select>
      </div>
      {/* biome-ignore-start lint/a11y: it hears the clicks of the buttons in the text, and a keyboard must scroll it */}
      <div
        ref={pages}
        class="rules-pages"
        tabIndex={0}
        onClick={({ target }) => turnTo((target as HTMLElement).dataset.topic)}
      >
        {shown.map(({ id, title, level, html }) => (
          <section key={id} data-section={id} class={`level-${level}`}>
            <h3>{title}</h3>
            {/* Our own manual, rendered when the page is built. */}
            <div dangerouslySetInnerHTML={{ __html: html }} />
          </section>
        ))}
        {sections.value.length > 0 && !shown.length && <p role="status">{say.rules.nothing}</p>}
      </div>
      {/* biome-ignore-end lint/a11y: as above */}
    </Dialog>
  );
}

export function Rules() {
  return reading.value && <Reference {...reading.value} />;
}
