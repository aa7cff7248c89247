"""What must hold in every game, at every moment."""

import json
import math
import random
from collections import Counter
from functools import cache

import matches
import pytest
from explorer import GAMES, family, moments, playthroughs, varied_moments

import vallum
from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, kind_of, unpack
from vallum.engine.registry import is_game, rules_of
from vallum.engine.starting import from_record
from vallum.i18n.vocabulary import NUMBER
from vallum.jit.compiler import compiled
from vallum.jit.structs import leading
from vallum.lab.playouts import Tally, play_games

pytestmark = pytest.mark.slow


@pytest.fixture(params=[*GAMES, "on-the-brink", "pig", "field-trials"])
def name(request):
    return request.param if is_game(request.param) else request.getfixturevalue(request.param.replace("-", "_")).name


@cache
def writable_moves(name):
    """Every move that can be written, with numbers up to 7."""
    notation = rules_of(name).notation

    def modest(move):
        slots = zip(notation.forms[kind_of(move)].slots, unpack(move)[1:], strict=False)
        return all(slot is not NUMBER or value <= 7 for slot, value in slots)

    return list(filter(modest, notation.every_move()))


def test_the_playthroughs_reach_every_move_happening_and_ending(name):
    rules = rules_of(name)
    steps = [step for playthrough in playthroughs(name) for step in playthrough.end().history]
    families = {family(rules.notation.write(move)) for move in writable_moves(name)}
    assert {family(step.notation) for step in steps} == families
    assert {each.kind for step in steps for each in step.happenings} == {*rules.happening_reader.fields, "won", "lost"}
    assert {each.end().outcome.reason for each in playthroughs(name)} == set(rules.reasons.names.values())


def test_no_dead_ends_and_chances_sum_to_one(name):
    for game, move in moments(name):
        moves, chances = game.legal_moves(), game.chances()
        assert (bool(moves), bool(chances)) == (game.awaiting == "decision", game.awaiting == "chance")
        assert (game.awaiting is None) == (game.outcome is not None) == (move is None)
        assert len(set(map(str, moves))) == len(moves)
        assert not chances or (sum(chances.values()) == pytest.approx(1) and min(chances.values()) > 0)


def player_cards(position):
    cards = [card for seat in position["seats"] for card in [*seat["hand"], seat.get("stored")]]
    cards += [*position["discard"], *position["unseen"], *position.get("unseen_events", [])]
    cards += [
        *(position.get("treasury") or []),
        position.get("top"),
        position.get("travel_ban") and "commercial-travel-ban",
    ]
    cards += position.get("pending", {}).get("mutation_events", [])
    return Counter(card for card in cards if card not in (None, "revolt"))


def threat_cards(position, threat):
    cards = [card for group in position[f"{threat}_deck"] for card in group]
    cards += position[f"{threat}_discard"] + position[f"{threat}_removed"]
    return Counter(cards + position.get("pending", {}).get("revealed", []))


def census(game):
    """What no move may change. The supplies are the state's own counters, so they are checked against the board."""
    position, state = game.position(), game.state
    if game.name == "pig":
        assert 2 * position["throws"] <= position["pot"] <= 6 * position["throws"]
        return position["target"]
    if game.name == "rome-must-fall":
        dice = sum(map(len, position["dice"].values())) + len(position["assigned"]) + bool(position["rerolling"])
        assert dice == 6 or position["step"] == "roll"
        assert 0 <= position["cubes"] <= 5
        assert 0 <= position["red_dice"] <= 3
        return None
    words = rules_of(game.name).words
    threat, crisis = ("infection", "epidemic") if game.spec.base_name == "pandemic" else ("barbarian", "revolt")
    cubes = {colour: state.supply[number] for number, colour in words.colour.names.items()}
    assert min(cubes.values()) >= 0
    for seat in position["seats"]:
        cubes = Counter(cubes) + Counter(seat.get("samples", {}))
    cubes = Counter(cubes) + Counter({position.get("strain"): position.get("strain_cubes_lost", 0)})
    for counts in position["cubes"].values():
        assert set(counts.values()) <= {1, 2, 3}
        cubes = Counter(cubes) + Counter(counts)
    assert len(position.get("stations") or position.get("forts") or []) <= 6
    in_piles = sum(pile["cards"] - pile[crisis] for pile in position["piles"])
    if position["step"] not in ("opening", "deal"):
        assert in_piles == len(position["unseen"]) + position.get("hidden_events", 0)
    crises = position[f"{crisis}s"] + sum(pile[crisis] for pile in position["piles"])
    crises += position.get("pending", {}).get("crises", 0) + (position.get("top") == crisis)
    legions = position.get("legions", {})
    if game.name == "fall-of-rome":
        assert min([state.legion_supply, *legions.values()]) >= 0
        assert sum(legions.values()) + state.legion_supply == 16
        assert not (position["caput_mundi"] and "roma" in legions)
    in_game = [card for card in words.threat.names.values() if position.get("mutation") or "mutation" not in card]
    assert threat_cards(position, threat) == Counter(in_game)
    return dict(cubes), crises, player_cards(position)


def lifted_ban(game):
    """Whether the last step ended a Travel Ban that was played from the Contingency Planner's card."""
    ended = any(each.kind == "travel-ban-ended" for step in game.steps[-1:] for each in step.caused)
    return ended and game.state_before(len(game.steps) - 1).travel_ban_stored


def test_pieces_and_cards_are_conserved(name):
    for playthrough in playthroughs(name):
        expected = census(playthrough.start)
        for game, move in playthrough.moments():
            if move is None:
                break  # a game may end inside a move
            for step in game.steps[-1:]:
                for each in (each for each in step.caused if each.kind == "mutation-began"):
                    del expected[2][each.args["card"]]  # it leaves the game
            if lifted_ban(game):
                del expected[2]["commercial-travel-ban"]
            assert census(game) == expected
            for seat in game.position().get("seats", []):
                if seat.get("stored") not in (None, "commercial-travel-ban") and move.split()[:2] == [
                    "play",
                    seat["stored"],
                ]:
                    del expected[2][seat["stored"]]  # a stored Event leaves the game


def test_every_listed_move_plays_and_every_other_is_refused_by_a_rule(name):
    rules, rng, writable = rules_of(name), random.Random(1), writable_moves(name)
    by_verb = {}
    for move in writable:
        by_verb.setdefault(kind_of(move), []).append(move)
    for game, played in varied_moments(name):
        listed = [*map(str, game.legal_moves()), *game.chances()]
        before = game.position()
        for notation in listed:
            rules.check(game.state, rules.notation.read(notation))
            game.play(notation)
            game.undo()
        # Near misses are the likeliest to slip through: a listed move with one argument changed.
        near = rules.notation.read(played)
        others = [move for move in by_verb[kind_of(near)] if sum(map(int.__ne__, unpack(move), unpack(near))) == 1]
        others += [move for moves in by_verb.values() for move in rng.sample(moves, min(len(moves), 12))]
        for notation in set(map(rules.notation.write, others)) - set(listed):
            with pytest.raises(vallum.IllegalMoveError) as refusal:
                rules.check(game.state, rules.notation.read(notation))
            with pytest.raises(vallum.IllegalMoveError) as public_refusal:
                game.play(notation)
            assert str(public_refusal.value) == str(refusal.value)
        assert game.position() == before


def test_notation_round_trips_however_it_is_typed(name):
    notation = rules_of(name).notation
    moves = writable_moves(name)
    for move in random.Random(2).sample(moves, min(len(moves), 2500)):
        text = notation.write(move)
        assert text == " ".join(text.lower().split())
        assert notation.read(f"{text} ") == move
        assert notation.read(" \t" + text.title().replace("-", " ").replace(" ", "  ")) == move


def test_positions_round_trip(name):
    restarted = 0
    for game, move in varied_moments(name, each=12):
        position = json.loads(json.dumps(game.position()))
        assert position == game.position()
        if game.spec.has_cards and position["step"] != "actions":
            with pytest.raises(vallum.PositionError, match="only from the actions step"):
                matches.from_position(position)
            continue
        twin, original = matches.from_position(position, manual=True), game.copy()
        assert (twin.position(), twin.legal_moves()) == (position, game.legal_moves())
        assert twin.play(move) == original.play(move)
        assert twin.position() == original.position()
        restarted += 1
    assert restarted > 100


def test_records_round_trip_with_or_without_the_seed(name, tmp_path):
    for playthrough in playthroughs(name):
        game = playthrough.end()
        game.save(tmp_path / "game.txt")
        loaded = matches.load(tmp_path / "game.txt")
        assert (loaded.record(), loaded.position(), loaded.history) == (game.record(), game.position(), game.history)
        assert from_record(game.record(with_seed=False)).history == game.history


def test_undo_restores_exactly(name):
    for playthrough in playthroughs(name)[::3]:
        seen = [(game.state.snapshot(), game.legal_moves(), game.record()) for game, _ in playthrough.moments()]
        game = playthrough.end()
        for expected in reversed(seen[:-1]):
            game.undo()
            assert (game.state.snapshot(), game.legal_moves(), game.record()) == expected
        with pytest.raises(vallum.VallumError, match="no move to take back"):
            game.undo()


def test_undo_cannot_change_the_deal(name):
    for seed in range(10):
        game, bot = matches.new_game(name, seed=seed), vallum.bot("random", seed=seed)
        while not game.outcome:
            move, before = bot.choose(game), game.position()
            caused = game.play(move)
            game.undo()
            assert game.position() == before
            assert game.play(move) == caused


def test_everything_can_be_put_into_words(name):
    for game, _ in moments(name):
        assert str(game.prompt).endswith((".", "?"))
    for each in {str(each) for play in playthroughs(name) for step in play.end().history for each in step.happenings}:
        assert each.endswith((".", "!"))
        assert "{" not in each


@pytest.mark.long
def test_compiled_and_plain_agree(name):
    # Every step of the playthroughs, rare moves and wins included, with the journal and the list of moves.
    fast_play = compiled(hooks.play, (playthroughs(name)[0].start.state, Journal(), Moves(), 0))
    for playthrough in playthroughs(name):
        sides = [(playthrough.start.state.copy(), Journal(), Moves()) for _ in range(2)]
        for move in playthrough.moves:
            results = []
            for play, (state, journal, moves) in zip((hooks.play, fast_play), sides, strict=True):
                journal.on, journal.count = True, 0
                play(state, journal, moves, rules_of(name).notation.read(move))
                results.append(
                    (state.snapshot(), leading(journal.codes, journal.count), leading(moves.codes, moves.count))
                )
            assert results[0] == results[1], move

    # Whole seeded games, which add the seed's answers and the bot's choices.
    for number, playthrough in enumerate(playthroughs(name)):
        start, results = playthrough.start.state, []
        for fast in (False, True):
            arguments = (start.copy(), start, Moves(), Journal(), Tally(), number, 0, 3)
            (compiled(play_games, arguments) if fast else play_games)(*arguments)
            results.append((arguments[0].snapshot(), arguments[4].snapshot()))
        assert results[0] == results[1]


class Forecast:
    """Counts how often something happened, against how often `chances()` said that it should."""

    def __init__(self):
        self.observed = self.expected = self.variance = 0

    def add(self, chance, happened):
        self.observed += happened
        self.expected += chance
        self.variance += chance * (1 - chance)

    @property
    def deviation(self):
        return abs(self.observed - self.expected) / math.sqrt(self.variance)


def test_seeded_draws_follow_the_chances_after_a_reshuffle_too(name):
    forecasts = {}

    def forecast(key, chance, happened):
        forecasts.setdefault(key, Forecast()).add(chance, happened)

    for seed in range(500):
        game, bot = matches.new_game(name, seed=seed), vallum.bot("random", seed=seed)
        while not game.outcome:
            game.play(bot.choose(game))
        replay, earlier = matches.new_game(name, seed=seed, manual=True), []
        for step in game.history:
            chances = replay.chances()
            for outcome, chance in chances.items():
                forecast(outcome, chance, outcome == step.notation)
            # A reshuffle that kept any of the old order would favour the card that came first, or last, before.
            if repeats := [outcome for outcome in earlier if outcome in chances]:
                forecast("earliest again", chances[repeats[0]], repeats[0] == step.notation)
                forecast("latest again", chances[repeats[-1]], repeats[-1] == step.notation)
            earlier += [step.notation] if chances else []
            replay.play(step.notation)
    telling = {key: each for key, each in forecasts.items() if each.variance > 10}
    assert {"earliest again", "latest again"} < set(telling)
    assert max(each.deviation for each in telling.values()) < 4
    assert sum(each.deviation**2 for each in telling.values()) / len(telling) < 1 + 4 * math.sqrt(2 / len(telling))


def test_the_random_bot_is_fair_and_even(name):
    bot = vallum.bot("random", seed=5)
    for game, _ in varied_moments(name, each=1):
        if game.awaiting == "decision":
            before = game.record()
            assert bot.choose(game) == bot.choose(game.copy(seed=1)) in game.legal_moves()
            assert game.record() == before
    game = matches.new_game(name, seed=1)
    count = len(game.legal_moves())
    chosen = Counter(vallum.bot("random", seed=seed).choose(game) for seed in range(100 * count))
    assert len(chosen) == count
    assert 60 < min(chosen.values()) <= max(chosen.values()) < 140
