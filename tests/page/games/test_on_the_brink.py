"""The expansion and the house rules, by pointing."""

import re

import matches
import pytest
from explorer import family, moments
from playwright.sync_api import expect

from page.test_for_everyone import boxes
from vallum.engine.registry import rules_of

LASTING = ["chronic-effect", "complex-molecular-structure", "government-interference", "slippery-slope"]


def crowded():
    """Five players, late in a game with both challenges."""
    hand = ["tokyo", "osaka", "seoul", "manila", "beijing", "paris", "new-assignment"]
    seats = [
        {"role": "field-operative", "samples": {"red": 3, "purple": 1}, "hand": hand},
        {"role": "containment-specialist", "hand": ["remote-treatment"]},
        *({"role": role, "city": "lima"} for role in ("troubleshooter", "archivist", "epidemiologist")),
    ]
    strain = {"strain": "blue", "strain_cards": [*LASTING, "unacceptable-loss"], "strain_cubes_lost": 4}
    position = {
        "game": "pandemic",
        "virulent_strain": True,
        "mutation": True,
        "seats": seats,
        "epidemics": 5,
        **strain,
        "cubes": {"tokyo": {"red": 2, "purple": 1}, "paris": {"purple": 3}},
        "infection_deck": [["paris"], ["mutation-1"], ["lima"]],
        "travel_ban": "p3",
    }
    return matches.from_position(position, seed=1)


def verbs_of(name):
    return {form.words for form in rules_of(name).notation.forms.values()}


@pytest.mark.long
def test_every_new_kind_of_move_is_made_by_clicking(player):
    new, made = verbs_of("on-the-brink") - verbs_of("pandemic"), set()
    for game, move in moments("on-the-brink"):
        if game.awaiting != "decision":
            continue
        verb = family(move)
        kind = (verb, game.prompt.key if verb == "remove" else "")
        if (verb in new or verb == "cure samples") and kind not in made:
            made.add(kind)
            player.open(game)
            player.make(game, move)
            assert player.game.history[len(game.history)].notation == move
    assert {verb for verb, _ in made} >= {"cure samples", *(verb for verb in new if verb.startswith("play"))}
    assert {verb for verb, _ in made} >= {"recover", "obtain", "sample", "release", "resolve", "remove", "done"}


def test_the_form_starts_five_players_with_a_challenge_and_house_rules(sit_down):
    player = sit_down(phone=True)
    player.page.goto(player.server.url)
    player.click('[data-game="pandemic"]')
    form = player.page.get_by_role("dialog")
    expect(form.get_by_role("checkbox")).to_have_count(1)
    for name in ("Expansion: On the Brink", "Mutation"):
        form.get_by_role("checkbox", name=name).check()
    form.get_by_role("radio", name="5", exact=True).check()
    form.get_by_text("House rules").click()
    form.get_by_role("combobox", name="Epidemics").select_option("3")
    expect(form.get_by_role("radio", name="Legendary")).to_have_count(0)
    form.get_by_role("combobox", name="Hand limit").select_option("6")
    for name in ("Strict Events", "Events in the deck", "Borrowed Time", "Airlift"):
        form.get_by_role("checkbox", name=name).check()
    player.press("Start")
    expect(player.page.locator(".goals li")).to_have_count(5)
    options = dict(player.server.scene(player.table)["summary"]["options"])
    assert sorted(options.pop("events")) == ["airlift", "borrowed-time"]
    assert options == {"on_the_brink": True, "mutation": True, "epidemics": 3, "hand_limit": 6, "strict_events": True}
    assert len(player.game.position()["seats"]) == 5

    player.press("Settings and help")
    player.sees(".options-in-force", "Airlift, Borrowed Time")
    player.page.goto(player.server.url)
    player.sees(".listed strong", "On the Brink")
    player.sees(".listed small", "Mutation")
    player.sees(".listed small", "Hand limit: 6")


def test_what_belongs_to_the_expansion_goes_when_it_is_unticked(player):
    player.page.goto(player.server.url)
    player.click('[data-game="pandemic"]')
    form = player.page.get_by_role("dialog")
    form.get_by_text("House rules").click()
    for name in ("Expansion: On the Brink", "Virulent Strain", "Events in the deck", "Borrowed Time", "Forecast"):
        form.get_by_role("checkbox", name=name).check()
    for name in ("5", "Legendary"):
        form.get_by_role("radio", name=name, exact=True).check()
    form.get_by_role("checkbox", name="Expansion: On the Brink").uncheck()
    player.press("Start")
    summary = player.server.scene(player.table)["summary"]
    assert (summary["game"], summary["difficulty"], len(summary["roles"])) == ("pandemic", "legendary", 4)
    assert summary["options"] == {"events": ["forecast"]}


def test_a_crowded_table_shows_what_is_in_force_and_fits_a_phone(sit_down):
    player = sit_down(phone=True, reduced_motion="reduce")
    player.open(crowded())
    page = player.page
    expect(page.locator('[data-status="next"] .chip')).to_contain_text(["Paris", "Mutation 1", "Lima"])
    expect(page.locator('[data-status="samples"]').get_by_role("img", name="3 red")).to_be_visible()
    expect(page.locator('[data-track="rate"]')).to_have_text("1")
    expect(page.locator('[data-status="strain"] button')).to_have_count(2 + len(LASTING))
    page.get_by_role("button", name="Slippery Slope").tap()
    expect(page.get_by_text("Each outbreak of the strain counts as two.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert all(box["right"] <= 391 for box in boxes(page, ".track, .goals li, .action, .brink-status > div"))
    assert boxes(page, ".map-area")[0]["height"] > 844 / 2
    assert not player.serious_faults()


def test_purple_is_cured_with_a_purple_citys_card_first(player):
    player.open(crowded())
    player.press("Odds")
    player.sees(".odds-key.second", f"Mutation event: {player.game.odds().mutation_event:.0%}")
    player.make(player.game, "cure purple")
    expect(player.page.locator(".choices [data-choice]")).to_have_text([re.compile("Paris"), re.compile("Tokyo")])
    for card in ("paris", "osaka", "seoul", "manila", "beijing"):
        player.make(player.game, f"pay {card}")
    player.sees(".colours tr.purple", "Cured")
    assert player.game.position()["seats"][0]["hand"] == ["tokyo", "new-assignment"]
