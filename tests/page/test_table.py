"""The table's comforts: travel, pauses, undo, odds, private hands, the end screen, and never losing a game."""

import re

import matches
import pytest
from engine.test_files import SAMPLES
from playwright.sync_api import expect
from servers import Server


def pandemic(first_hand=(), second_hand=(), **fields):
    seats = [{"role": "scientist", "hand": list(first_hand)}, {"role": "researcher", "hand": list(second_hand)}]
    return matches.from_position({"game": "pandemic", "seats": seats, **fields}, seed=1)


def moves_made(player):
    return [step.notation for step in player.game.history if step.seat]


def test_a_walk_is_one_click_and_one_undo(player):
    player.open(pandemic())
    player.page.hover('[data-city="madrid"] .target')
    player.sees(".cost", "3 actions")
    expect(player.page.locator('.lit[data-city="moscow"]')).to_have_count(0)
    player.click_city("madrid")
    player.sees(".prompt", "1 action left")
    assert moves_made(player) == ["drive washington", "drive new-york", "drive madrid"]
    player.press("Undo")
    player.sees(".prompt", "4 actions left")


def test_no_card_is_spent_without_being_shown(player):
    player.open(pandemic(["madrid", "atlanta"]))
    player.point_at("madrid")
    expect(player.page.locator(".choices [data-choice]")).to_have_count(3)
    assert moves_made(player) == []
    player.click('[data-choice="charter atlanta"]')
    player.sees(".prompt", "3 actions left")
    assert moves_made(player) == ["charter madrid"]


def test_an_action_that_is_not_available_says_why_and_texts_are_a_tap_away(sit_down):
    player = sit_down(phone=True)
    player.open(pandemic(["paris", "essen"]))
    player.page.locator('[data-action="cure"]').tap(force=True)
    player.sees(".toast", "A cure needs 4 blue cards; you hold 2.")
    player.press("Team and log")
    player.click(".seat-head")
    player.sees(".tooltip", "A cure costs four cards")


def test_ending_a_turn_with_actions_left_asks_first(player):
    player.open(pandemic())
    player.click('[data-move="end"]')
    player.sees("dialog", "You still have 4 actions")
    player.press("Keep playing")
    assert moves_made(player) == []


QUIET = {"actions": 0, "unseen": ["tokyo", "osaka", "seoul", "lima"], "infection_deck": [["paris"], ["essen"]]}


@pytest.mark.parametrize(("pauses", "clicks"), [("none", 0), ("matters", 1), ("all", 2)])
def test_the_game_pauses_for_events_as_the_player_prefers(sit_down, pauses, clicks):
    player = sit_down(pauses=pauses)
    player.open(pandemic(second_hand=["airlift"], **QUIET))
    player.make(player.game, "end")
    for _ in range(clicks):
        player.make(player.game, "continue")
    player.sees(".prompt", "Researcher has 4 actions left")
    assert moves_made(player) == ["end", "continue", "continue"]


@pytest.mark.parametrize("stopper", [".wait", '[data-event="airlift"]'])
def test_a_player_can_always_stop_the_page_from_hurrying_on(sit_down, stopper):
    player = sit_down(pauses="matters", speed="slow")
    player.open(pandemic(second_hand=["airlift"], **QUIET))
    player.make(player.game, "end")
    with player.in_no_time():
        player.click('[data-move="continue"]')
        player.sees(".prompt", "Infection card: Paris")
        player.click(stopper)
    player.page.locator('[data-move="continue"], [data-asks="event"]').wait_for()
    player.page.wait_for_timeout(2000)
    assert player.game.position()["infection_discard"] == ["paris"]


def test_an_outbreak_or_a_reload_pauses_between_cards(sit_down):
    player = sit_down(pauses="matters")
    player.open(pandemic(second_hand=["airlift"], cubes={"paris": {"blue": 3}}, **QUIET))
    for move in ("end", "continue"):
        player.make(player.game, move)
    player.page.reload()
    player.page.wait_for_timeout(1500)
    player.sees(".prompt", "1 Infection card is still to come")


def test_a_chain_is_shown_city_by_city_and_a_click_skips(sit_down):
    player = sit_down(speed="normal")
    cubes = {"santiago": {"yellow": 3}, "lima": {"yellow": 3}}
    player.open(pandemic(cubes=cubes, **QUIET | {"infection_deck": [["santiago"], ["essen"]]}))
    player.page.evaluate(
        """() => {
          window.shown = [];
          const record = () => shown.push([...document.querySelectorAll('.city')]
            .filter((city) => city.querySelector('.cube')).map((city) => city.dataset.city).sort().join(' ')
            + ' ' + document.querySelector('[data-track=damage] b').textContent);
          new MutationObserver(record).observe(document.body, { childList: true, subtree: true, characterData: true });
        }"""
    )
    player.make(player.game, "end")
    assert list(dict.fromkeys(player.page.evaluate("shown"))) == [
        "lima santiago 0/8",
        "lima santiago 1/8",
        "lima santiago 2/8",
        "bogota lima santiago 2/8",
        "bogota lima mexico-city santiago 2/8",
        "bogota essen lima mexico-city santiago 2/8",
    ]
    player.click('[data-move="end"]')
    with player.in_no_time():
        player.press("End turn")
        player.sees(".prompt", "draws")
        player.page.mouse.click(400, 300)
        player.sees(".prompt", "Scientist has 4 actions left")


def test_undo_stops_at_a_reveal_unless_the_table_allows_take_backs(player):
    player.visit(player.server.new("pandemic", seed="2"))
    player.make(player.game, "end")
    player.page.get_by_role("button", name="Undo").click(force=True)
    player.sees(".toast", "nothing to undo since the last card")
    player.visit(player.server.new("pandemic", seed="2", take_backs=True))
    player.make(player.game, "end")
    player.press("Take back")
    player.press("Take back")
    player.sees(".prompt", "4 actions left")
    assert player.server.scene(player.table)["summary"]["taken_back"]


def test_the_odds_layer_is_off_until_asked_for(player):
    position = {
        "game": "fall-of-rome",
        "seats": [{"role": "consul"}, {"role": "vestalis"}],
        "cubes": {"roma": {"white": 1}, "tyras": {"white": 3}},
        "legions": {"roma": 1},
        "barbarian_deck": [["tyras/white", "genua/white", "genua/orange", "tingi/black"]],
    }
    player.open(matches.from_position(position))
    expect(player.page.locator(".odds-tag")).to_have_count(0)
    player.press("Odds")
    player.sees('[data-city="genua"] .odds-tag', "83%")
    player.sees(".odds-key", "Revolt this turn: 0%")
    assert player.page.locator(".city:has(.danger)").get_attribute("data-city") == "tyras"
    player.click('[data-action="battle"]')
    player.sees(".battle-odds", "Barbarians removed0 33%1 67%")


def test_several_players_set_up_a_table_with_private_hands_and_names_stay_text(player):
    name = "<img src=x> Zoë 山田"
    page = player.page
    page.goto(player.server.url)
    player.click('[data-game="pandemic"]')
    for choice in ("Several of us", "3", "Standard"):
        page.get_by_role("radio", name=choice, exact=True).check()
    private = page.get_by_role("checkbox", name="Private hands")
    for ticked in (False, True):
        private.set_checked(ticked)
        for level in ("Introductory", "Heroic", "Standard"):
            page.get_by_role("radio", name=level, exact=True).check()
            expect(private).to_be_checked(checked=ticked)
    page.get_by_label("Name of player 2").fill(name)
    page.get_by_label("Role of player 2").select_option("medic")
    page.get_by_label("First player").select_option("p2")
    page.get_by_label("Seed").fill("seven")
    player.press("Start")
    player.sees(".problem", "Seed: 'seven' is not a whole number.")
    player.expect_refusals()
    page.get_by_label("Seed").fill("7")
    player.press("Start")
    player.sees(".prompt", f"Over to {name}")
    player.press("Show my hand")
    player.sees(".prompt", f"{name} has 4 actions left")
    assert player.game.position()["seats"][1]["role"] == "medic"
    assert page.locator(".seat:has(.chip)").get_attribute("data-seat") == "p2"
    player.click(".brand")
    expect(page.locator(".listed", has_text=name)).to_have_count(1)
    expect(page.locator('img[src="x"]')).to_have_count(0)


def test_dice_are_dragged_and_lifted_off_again(player):
    dice = {"step": "adjust", "dice": {"white": [1, 3, 4, 5, 6], "red": [2]}}
    player.open(matches.from_position({"game": "rome-must-fall", **dice}))
    for die, tracker in [("white 4", "vandals"), ("red 2", "huns")]:
        before = player.revision
        player.page.locator(f'[data-die="{die}"]').drag_to(player.page.locator(f'[data-tracker="{tracker}"] h2'))
        player.settle(before)
    player.sees('[data-tracker="vandals"] .chance', "33%100% with cubes")
    player.click('[data-tracker="vandals"] .slot')
    expect(player.page.locator("[data-die]")).to_have_count(5)
    assert player.game.position()["assigned"] == {"huns": 2}
    expect(player.page.locator('[data-tracker="huns"] .socket .die.red-die')).to_be_visible()


def test_a_record_is_opened_replayed_saved_and_dealt_again(player):
    path, page = SAMPLES / "record-1-pandemic.txt", player.page
    page.goto(player.server.url)
    page.get_by_label("Open a record").set_input_files(SAMPLES / "sheet-1.json")
    player.sees(".toast", "line 1: not a Vallum record")
    player.expect_refusals()
    page.get_by_label("Open a record").set_input_files(path)
    with page.expect_download() as download:
        page.locator("dialog").get_by_role("button", name="Save the record").click()
    assert download.value.path().read_text() == path.read_text()

    moves = [step for step in matches.load(path).history if step.seat]
    player.press("Replay")
    player.sees(".replay", "Move 0 of")
    player.press("One move on")
    player.sees(".log-lines p:last-child", str(moves[0].happenings[-1])[3:])
    player.press("To the end")
    player.sees(".prompt", "You lose")
    player.press("Leave the replay")
    finished = player.table
    player.press("Same deal again")
    expect(page.locator(".table")).not_to_have_attribute("data-table", finished)
    assert path.read_text().startswith(player.game.record())
    assert moves_made(player) == []


def test_an_abandoned_game_has_no_result(player):
    table = player.visit(player.server.new("fall-of-rome"))
    player.press("Settings and help")
    player.press("Abandon this game")
    player.sees("dialog", "with no result")
    player.press("Abandon this game")
    player.sees(".ending h2", "Abandoned")
    player.page.get_by_role("link", name="Home").last.click()
    player.sees(f'a[href$="{table}"]', "Abandoned")


def test_a_second_tab_follows_and_a_doubled_click_moves_once(sit_down):
    first, second = sit_down(), sit_down()
    second.visit(first.open(pandemic(cubes={"atlanta": {"blue": 3}})))
    with first.in_haste():
        first.page.locator('[data-action="treat"]').dblclick(delay=300)
    second.sees(".prompt", "3 actions left")
    assert moves_made(first) == ["treat blue"]
    second.press("Undo")
    first.sees(".prompt", "4 actions left")
    expect(first.page.locator(".log-lines p")).to_have_count(0)


def test_separate_taps_in_one_place_each_move(sit_down):
    player = sit_down(phone=True)
    player.open(pandemic(cubes={"atlanta": {"blue": 3}}))
    with player.in_haste(200):
        for _ in range(3):
            before = player.revision
            player.click('[data-action="treat"]')
            player.settle(before)
    assert moves_made(player) == ["treat blue"] * 3


def test_a_stale_click_is_refused_and_the_page_catches_up(player):
    player.page.route_web_socket(re.compile("live"), lambda socket: None)
    table = player.open(pandemic())
    player.server.play(table, "drive miami")
    player.click_city("chicago")
    player.sees(".toast", "already moved on")
    player.sees(".prompt", "3 actions left")
    assert moves_made(player) == ["drive miami"]
    player.expect_refusals()


def test_a_question_goes_away_when_the_game_moves_on_in_another_tab(player):
    table = player.open(pandemic(**QUIET | {"actions": 4}))
    player.click('[data-move="end"]')
    player.sees("dialog", "You still have 4 actions")
    player.server.play(table, "end")
    player.sees(".prompt", "Researcher has 4 actions left")
    expect(player.page.locator("dialog")).to_have_count(0)


def test_an_event_chosen_at_the_hand_limit_can_be_played_rather_than_lost(player):
    player.open(pandemic(["forecast", "lima", "cairo", "delhi", "essen", "milan", "miami", "lagos"]))
    player.click('[data-choice="forecast"]')
    player.click('[data-choice="standard"]')
    player.sees(".prompt", "topmost first")
    first = player.page.locator("[data-choice]").first.get_attribute("data-choice")
    player.make(player.game, f"order {first}")
    player.sees(".stage .place", "1")
    assert moves_made(player) == ["play forecast", f"order {first}"]


def test_the_page_outlives_a_killed_server(sit_down, tmp_path):
    with Server(tmp_path) as doomed:
        player = sit_down(at=doomed)
        player.open(pandemic())
        player.make(player.game, "drive miami")
    player.sees(".offline", "not answering")
    with Server(tmp_path, doomed.port):
        expect(player.page.locator(".offline p")).to_have_count(0)
        player.make(player.game, "drive bogota")
        assert moves_made(player) == ["drive miami", "drive bogota"]
        player.page.context.close()
    player.expect_refusals()
