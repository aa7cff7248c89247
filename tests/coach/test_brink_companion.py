"""On the Brink at a real table: its instructions, its corrections, and its deck alone."""

from collections import Counter
from pathlib import Path

import explorer
import matches
import pytest

import vallum
from vallum.coach.companion.deck import Deck, new_deck
from vallum.coach.companion.entries import enter_certain_cards
from vallum.coach.companion.instructions import instructions_since
from vallum.coach.companion.positions import with_piles_of
from vallum.engine.correcting import board_of, correct

INFECTED = {"cubes": {"lima": {"yellow": 3}}, "virulent_strain": True}


def brink(*moves, roles=("medic", "scientist"), hand=(), **fields):
    seats = [{"role": roles[0], "hand": list(hand)}, {"role": roles[1]}]
    position = {"game": "pandemic", "on_the_brink": True, "seats": seats, "difficulty": "standard"}
    game = matches.from_position(position | fields, manual=True)
    for move in moves:
        game.play(move)
    return game


def to_do(game):
    words = game.rules.catalogue.extended("vallum.coach")
    return [each.text(game.name, words) for each in instructions_since(game, 0)]


def pieces(position):
    cubes = {(city, colour): n for city, counts in position["cubes"].items() for colour, n in counts.items()}
    return Counter(cubes | {(None, colour): n for seat in position["seats"] for colour, n in seat["samples"].items()})


def test_a_board_that_follows_the_instructions_matches_the_game():
    for playthrough in explorer.playthroughs("on-the-brink"):
        start, game = playthrough.start, playthrough.end()
        board, outbreaks = pieces(start.position()), start.position()["outbreaks"]
        words = game.rules.catalogue.extended("vallum.coach")
        for each in instructions_since(game, len(start.steps)):
            assert each.text(game.name, words) != each.reversed().text(game.name, words)
            if each.kind in ("cubes", "samples"):
                board[each.subject.get("city"), each.subject["colour"]] += each.count
            elif each.kind == "damage":
                assert each.path[0] == outbreaks
                outbreaks = each.path[1]
        assert (board, outbreaks) == (pieces(game.position()), game.position()["outbreaks"])


def test_the_travel_ban_stays_on_the_table_and_the_last_epidemic_leaves_the_marker():
    game = brink("play commercial-travel-ban", hand=["commercial-travel-ban"])
    assert to_do(game) == ["p1: leave Commercial Travel Ban face up on the table."]
    game = brink("end", "draw epidemic", "draw lima", epidemics=6, difficulty="legendary")
    assert to_do(game) == ["Leave the rate marker on its last space."]


def test_cards_that_the_troubleshooter_is_sure_to_see_stay_in_the_deck():
    layers = {"quiet_night": True, "infection_deck": [["lima"], ["cairo"]]}
    game = brink("end", "draw tokyo", "draw osaka", roles=("medic", "troubleshooter"), **layers)
    assert enter_certain_cards(game) == []
    assert game.position()["step"] == "actions"


def test_a_correction_can_break_the_tie_for_the_strain():
    game = brink("end", "draw epidemic", "draw osaka", "virulent slippery-slope", "bottom paris", **INFECTED)
    assert set(game.chances()) == {"strain blue", "strain yellow"}
    board, piles = board_of(game), game.position()["piles"]
    board["cubes"]["paris"]["blue"] = 2
    correct(game, with_piles_of(game, board, 4))
    position = game.position()
    assert [position[each] for each in ("strain", "epidemics", "piles")] == ["yellow", 1, piles]
    assert position["strain_cards"] == ["slippery-slope"]


def test_a_correction_that_ends_the_infect_step_begins_the_next_turn_in_full():
    game = brink("end", "draw tokyo", "draw osaka", "infect cairo", roles=("medic", "generalist"))
    board = board_of(game)
    board["unseen_events"].remove("commercial-travel-ban")
    told = correct(game, board | {"travel_ban": "p1"})
    assert "Player card: Commercial Travel Ban is in force." in map(str, told)
    assert (game.position()["active"], game.position()["actions"]) == ("p2", 5)


@pytest.mark.parametrize(("role", "step"), [("troubleshooter", "look"), ("archivist", "actions")])
def test_a_correction_keeps_the_look_of_a_troubleshooter_only(role, step):
    game = brink("end", "draw tokyo", "draw osaka", "reveal lima", roles=("medic", "troubleshooter"), quiet_night=True)
    board = board_of(game)
    board["seats"][1] |= {"role": role, "city": "paris"}
    correct(game, board)
    assert (game.position()["step"], game.state.ordered) == (step, step == "look")


@pytest.mark.parametrize("fields", [{"mutation": True}, {"hand_limit": 9}, {"events": []}, {"strict_events": True}])
def test_a_correction_changes_no_challenge_or_house_rule(fields):
    with pytest.raises(vallum.PositionError, match="other rules"):
        correct(brink(), fields)


def followed(*entries):
    deck = new_deck("on-the-brink")
    for entry in entries:
        deck.enter(entry)
    return deck


def test_a_followed_deck_has_the_mutation_cards_and_counts_their_bottom_card():
    deck = followed("Mutation on", "top lima", "bottom paris", "top mutation 1")
    assert deck.next_kind == "mutate"
    deck.enter("mutate cairo")
    chances = {each.card: each.next_step for each in Deck.read(deck.record()).chances()}
    assert [chances[card] for card in ("lima", "cairo", "tokyo")] == pytest.approx([2 / 3, 0, 2 / 3 / 45])
    for entry, cause in [("mutation off", "first Epidemic"), ("remove mutation-1", "never"), ("travel-ban x", "off")]:
        with pytest.raises(vallum.IllegalMoveError, match=cause):
            deck.enter(entry)
    deck.undo()
    assert "cairo" in deck.possible("mutate")


def test_a_deck_file_of_version_1_with_the_expansion_s_entries_opens():
    text = (Path(__file__).parents[1] / "samples" / "deck-1-on-the-brink.txt").read_text("utf-8")
    deck = Deck.read(text)
    assert (deck.record(), deck.rate, len(deck.entries)) == (text, 1, 8)


def test_a_followed_deck_minds_the_travel_ban_and_rate_effect():
    deck = followed("top lima", "top cairo", "bottom paris", "travel ban on", "rate-effect blue")
    chances = {each.card: each.next_step for each in deck.chances()}
    assert (deck.rate, chances["paris"], chances["lima"]) == pytest.approx((1, 1 / 3, 1 / 3 + 1 / 6))
    assert "mutation-1" not in chances


def test_the_terminal_follows_a_deck_with_the_mutation(command):
    shown = command("play pandemic --deck-only --mutation", "lima\nbottom paris\nmutation 2\ncairo\ntravel-ban on")
    assert "No:" not in shown
    entries = Deck.read(Path(shown.split()[-1]).read_text("utf-8")).entries
    assert entries == ["mutation on", "top lima", "bottom paris", "top mutation-2", "mutate cairo", "travel-ban on"]
