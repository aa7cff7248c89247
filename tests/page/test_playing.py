"""Whole games, and every kind of move, by clicking."""

import json
import random

import matches
import pytest
from explorer import GAMES, family, moments
from playwright.sync_api import expect

from vallum.engine.registry import rules_of
from vallum.games.rome_must_fall.rules.sheet import built_in_text

ROLE_VERBS = ("battle", "build", "treat", "cure", "ally", "give", "take")


def kind_of_moment(game, move):
    """A kind of move; by role where a role changes it, and by Event for the follow-ups of one."""
    position = game.position()
    role = position["seats"][int(position["active"][1]) - 1]["role"] if move.split()[0] in ROLE_VERBS else ""
    begun = position.get("pending", {}).get("move", "")
    return family(move), role, begun and family(begun)


def play_out(player, choose):
    while not (game := player.game).outcome:
        moves = [str(move) for move in game.legal_moves()]
        player.make(game, choose(game, moves))
    return game


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.long
def test_every_kind_of_move_is_made_by_clicking(name, player):
    made, met = set(), set()
    for game, move in moments(name):
        if game.awaiting != "decision":
            continue
        kind = kind_of_moment(game, move)
        met.add(family(move))
        if kind in made:
            continue
        made.add(kind)
        player.open(game)
        player.make(game, move)
        assert player.game.history[len(game.history)].notation == move
    assert {kind[0] for kind in made} == met
    forms = rules_of(name).notation.forms.values()
    assert {form.words for form in forms if form.words.startswith("play")} <= met


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.long
def test_a_game_starts_in_two_clicks_and_is_played_to_its_end(name, player):
    player.page.goto(player.server.url)
    player.click(f'[data-game="{name}"]')
    player.press("Start")
    expect(player.page.locator(".dock")).to_be_visible()
    assert (player.clicks, player.game.name) == (2, name)

    player.visit(player.server.new(name, seed="5"))
    rng = random.Random(0)

    def any_kind_of_move(game, moves):
        kind = rng.choice(sorted({family(move) for move in moves}))
        return rng.choice([move for move in moves if family(move) == kind])

    game = play_out(player, any_kind_of_move)
    player.sees(".ending h2", "Defeat")
    player.sees(".ending .reason", game.rules.catalogue.name(game.outcome.reason, "reason")[1:])


def test_pandemic_is_won(player):
    hand = ["paris", "essen", "milan", "london", "madrid", "chicago"]
    seats = [{"role": "medic", "city": "new-york", "hand": hand}, {"role": "scientist"}]
    settled = {"cured": ["yellow", "black", "red"], "eradicated": ["yellow", "black", "red"]}
    player.open(matches.from_position({"game": "pandemic", "seats": seats, **settled}))
    player.click_city("atlanta")
    player.sees(".prompt", "2 actions left")
    for move in ["cure blue", *(f"pay {card}" for card in hand[:5])]:
        player.make(player.game, move)
    player.sees(".ending", "Victory")
    player.sees(".ending .reason", "All four diseases are cured.")


def test_fall_of_rome_is_won_on_a_phone(sit_down):
    player = sit_down(phone=True)
    seats = [{"role": "consul", "hand": ["roma/blue", "sinope/blue", "aquileia/blue"]}, {"role": "vestalis"}]
    position = {"game": "fall-of-rome", "seats": seats, "cubes": {"ravenna": {"blue": 2}}, "legions": {"roma": 2}}
    player.open(matches.from_position(position))
    for move in ("march ravenna 1", "ally blue"):
        player.make(player.game, move)
    player.sees(".ending", "Victory")


def test_rome_must_fall_is_won_on_ones_own_sheet(player, tmp_path):
    sheet = json.loads(built_in_text()) | {"name": "Gentle"}
    for tracker in sheet["trackers"]:
        tracker["timeline"] = [0] * 12
        if "path" in tracker:
            tracker["path"] = [f"Town {number}" for number in range(9)]
    (tmp_path / "sheet.json").write_text(json.dumps(sheet), "utf-16")
    player.page.goto(player.server.url)
    player.click('[data-game="rome-must-fall"]')
    player.click("dialog summary")
    player.page.get_by_label("Sheet file").set_input_files(tmp_path / "sheet.json")
    player.page.get_by_label("Seed").fill("1")
    player.press("Start")
    player.sees(".sheet-map", "Your own sheet: Gentle")
    game = play_out(player, lambda game, moves: "hold" if "hold" in moves else moves[-1])
    assert game.outcome.won
    player.sees(".ending", "Victory")
