import { useSignal } from "@preact/signals";
import { BookOpen, GraduationCap } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { openTable } from "../../api/client";
import { serverInfo } from "../../api/serverInfo";
import type { Facts, GameName } from "../../api/types";
import { allGames, emblemOf } from "../../games/registry";
import { Emblem } from "../../ui/art";
import { FileButton } from "../../ui/FileButton";
import { LanguageSwitch } from "../../ui/LanguageSwitch";
import { Coastlines, Vignette } from "../../ui/map/Terrain";
import { notify } from "../../ui/notices";
import { AppOffer } from "../../ui/SiteStatus";
import { say } from "../../words";
import { DailyDeals } from "../daily/DailyDeals";
import { OpenLink } from "../daily/LinkPage";
import { Lessons } from "../learning/Lessons";
import { openRules } from "../learning/Rules";
import { NewGame } from "../new-game/NewGame";
import { LanAccess } from "../online/Invite";
import { GameLists, JoinedTables } from "./GameList";

export function Home({ facts }: { facts: Record<GameName, Facts> }) {
  const chosen = useSignal<GameName | null>(null);
  const choose = (game: GameName | null) => {
    chosen.value = game;
  };
  const boxes = allGames().filter(({ name }) => !facts[name].variant_of);
  useEffect(() => {
    document.title = "Vallum";
  }, []);
  return (
    <div class="home">
      <Coastlines />
      <header>
        <h1>Vallum</h1>
        <p>{say.tagline}</p>
      </header>
      {!serverInfo.value.host ? (
        <main>
          <JoinedTables facts={facts} />
        </main>
      ) : (
        <main>
          <DailyDeals games={boxes.map(({ name }) => name)} facts={facts} />
          <div class="boxes">
            {boxes.map(({ name: game, cover, tutorialTargets, hasRulesPage }) => (
              <div key={game} class="shelf">
                <button type="button" class={`box ${game}`} data-game={game} onClick={() => choose(game)}>
                  <span class="box-art">
                    {cover && <Vignette region={cover.region} box={cover.viewBox} kind="box-map" />}
                    <Emblem of={emblemOf(game)} />
                  </span>
                  <span class="box-text">
                    <strong>{facts[game].title}</strong>
                    <span class="pitch">{say.pitch[game] ?? facts[game].words.about.goal}</span>
                    <span class="box-foot">
                      <small>{say.who[game]}</small>
                      <span class="button primary">{say.play}</span>
                    </span>
                  </span>
                </button>
                <div class="ways-in">
                  {tutorialTargets && (
                    <button
                      type="button"
                      class="tool"
                      data-learn={game}
                      onClick={() => openTable(`lessons/${game}`, {}).catch(notify)}
                    >
                      <GraduationCap /> {say.lesson.learn}
                    </button>
                  )}
                  {hasRulesPage && (
                    <button type="button" class="tool" data-rules={game} onClick={() => openRules(game)}>
                      <BookOpen /> {say.rules.open}
                    </button>
                  )}
                </div>
                <Lessons game={game} facts={facts} />
              </div>
            ))}
          </div>
          <GameLists facts={facts}>
            <OpenLink />
            <FileButton label={say.openRecord} onFile={(file) => openTable("records", file)} />
          </GameLists>
          {serverInfo.value.shared && <LanAccess />}
        </main>
      )}
      <footer>
        <AppOffer />
        <LanguageSwitch />
        {say.unofficial} {say.translated} <a href="credits.txt">{say.credits}</a>
      </footer>
      {chosen.value && <NewGame game={chosen.value} facts={facts[chosen.value]} onClose={() => choose(null)} />}
    </div>
  );
}
