"""A correction of the board is a step in the same game, at any moment of a turn."""

import json
import random
import subprocess
import sys
from functools import cache

import explorer
import matches
import pytest

import vallum
from vallum.coach.explanations import why
from vallum.engine.correcting import board_of, correct
from vallum.engine.starting import from_record

GAMES = [*explorer.GAMES, "on-the-brink"]
SEATS = [{"role": "medic", "hand": ["paris"]}, {"role": "scientist"}]


def pandemic(*moves, **fields):
    position = {"game": "pandemic", "seats": SEATS, "cubes": {"lima": {"yellow": 1}}, "difficulty": "standard"}
    return after(matches.from_position(position | fields, manual=True), *moves)


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def with_card(game, card, seat):
    """The fields that move a card from the deck to a hand, in place of its last card."""
    board = board_of(game)
    board["unseen"].remove(card)
    board["unseen"].append(board["seats"][seat]["hand"].pop())
    board["seats"][seat]["hand"].append(card)
    return board


@cache
def _moments(name):
    """The first moment of each kind that the explorer meets."""
    met = {}
    for playthrough in explorer.playthroughs(name):
        for game, _ in playthrough.moments():
            state = game.state
            kind = state.phase, getattr(state, "task", 0), getattr(state, "pending", 0) & 255
            if state.turn and not game.outcome and kind not in met:
                met[kind] = game.copy().start(manual=True)
    return list(met.values())


def in_play(name):
    return [game.copy() for game in _moments(name)]


@pytest.mark.parametrize("name", GAMES)
def test_a_correction_keeps_all_that_it_does_not_name(name):
    field = {"fall-of-rome": "decline", "rome-must-fall": "fires"}.get(name, "outbreaks")
    steps = set()
    for game in in_play(name):
        state, position = game.state.snapshot(), game.position()
        assert correct(game, board_of(game)) == ()
        wrong = (position[field] + 1) % 3
        told = correct(game, {field: wrong})
        assert [each.as_json() for each in told[1:]] == [
            {"kind": f"corrected-{field}", "was": position[field], "now": wrong}
        ]
        assert game.position() == position | {field: wrong}
        correct(game, {field: position[field]})
        assert game.state.snapshot() == state
        steps.add(position["step"])
    assert len(steps) >= 7


def drifted(board, rng):
    """One thing different, which may well be impossible."""
    if "seats" not in board:
        field = rng.choice(["cubes", "red_dice", "turn", "lost", "abilities"])
        return {field: {"lost": {"huns": 2}, "abilities": []}.get(field, rng.randint(1, 3) - (field != "turn"))}
    threat, seat = "infection" if "stations" in board else "barbarian", rng.choice(board["seats"])
    discards, layers = board[f"{threat}_discard"], board[f"{threat}_deck"]
    match rng.randrange(9):
        case 0:
            board["discard"] += [seat["hand"].pop() for _ in range(rng.randint(0, len(seat["hand"])))]
        case 1:
            seat["hand"] += [board["discard"].pop() for _ in board["discard"][:3]]
        case 2:
            board["seats"][int(board["active"][1]) - 1]["city"] = rng.choice(list(board["cubes"]) or [seat["city"]])
        case 3:
            board["cubes"].pop(seat["city"], None)
        case 4:
            board |= {"legions": {}, "forts": []} if "legions" in board else {"stations": []}
        case 5:
            discards += layers.pop(0) if layers else []
        case 6:
            board["active"], board["actions"] = "p2", rng.choice([0, 2])
        case 7:
            board["epidemics" if "stations" in board else "revolts"] = rng.randrange(5)
        case 8:
            board |= {"discard": board["discard"] + board["unseen"], "unseen": [], "piles": []}
    return board


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_any_correction_is_refused_whole_or_plays_on_and_replays(name):
    rng, made = random.Random(1), 0
    for game in in_play(name):
        for _ in range(2):
            trial = game.copy()
            try:
                told = correct(trial, drifted(board_of(game), rng))
            except vallum.PositionError:
                told = ()
            if not told:
                assert (trial.state.snapshot(), trial.history) == (game.state.snapshot(), game.history)
                continue
            made += 1
            assert len([str(each) for each in told]) > 1
            for _step in range(6):
                if not trial.outcome:
                    trial.play(rng.choice(trial.legal_moves() or list(trial.chances())))
            history, words = (
                trial.history,
                game.rules.catalogue.extended("vallum.coach").extended("vallum.coach.explanations"),
            )
            for step in range(len(game.history), len(history)):
                assert all(why(trial, history, step, n, words).text for n in range(len(history[step].happenings)))
            assert from_record(trial.record(), manual=True).history == history
            while len(trial.history) > len(game.history):
                trial.undo()
            assert trial.state.snapshot() == game.state.snapshot()
    assert made > 10


def test_a_wrong_card_is_corrected_between_the_two_draws():
    game = pandemic("end", "draw tokyo")
    told = correct(game, with_card(game, "osaka", 0))
    assert list(map(str, told)) == ["The board is corrected.", "p1 holds Osaka.", "Player card: Tokyo is in the deck."]
    assert [each.args.get("card") for each in game.view("p2").log[-2:]] == [None, None]
    after(game, "draw tokyo")
    assert game.position()["seats"][0]["hand"] == ["paris", "osaka", "tokyo"]
    assert game.position()["step"] == "turn-card"


@pytest.mark.parametrize(("was", "now", "left"), [(2, 3, 1), (3, 2, 0)])
def test_the_threat_step_follows_a_corrected_rate(was, now, left):
    game = pandemic("end", "draw tokyo", "draw osaka", "infect cairo", epidemics=was, difficulty="heroic")
    after(game, *["infect milan"] * (was - 2))
    correct(game, {"epidemics": now, "piles": []})
    assert game.position().get("pending", {"cards": 0})["cards"] == left * 2
    assert game.position()["active"] == ("p1" if left else "p2")


def test_a_card_found_while_paying_can_pay():
    hand = ["chicago", "essen", "london", "madrid", "milan", "paris"]
    game = pandemic("cure blue", "pay chicago", seats=[{"role": "medic", "hand": hand}, SEATS[1]])
    correct(game, with_card(game, "montreal", 0))
    assert "pay montreal" in map(str, game.legal_moves())
    game.undo()
    correct(game, with_card(game, "tokyo", 0))
    assert game.position()["cured"] == ["blue"]


def test_a_card_revealed_by_forecast_can_be_exchanged():
    game = pandemic("play forecast", "reveal cairo", seats=[{"role": "medic", "hand": ["forecast"]}, SEATS[1]])
    assert board_of(game)["infection_deck"][0] == ["cairo"]
    with pytest.raises(vallum.PositionError, match="finish or undo the move"):
        correct(game, {"infection_deck": []})
    correct(game, {"infection_deck": [["milan"]]})
    assert game.position()["pending"]["revealed"] == ["milan"]
    assert "reveal cairo" in game.chances()


def test_actions_left_bring_the_turn_back_to_its_actions():
    game = pandemic("end", "draw tokyo")
    correct(game, {"active": "p2", "actions": 3})
    assert str(game.prompt) == "p2 has 3 actions left."


def test_an_attack_that_cubes_can_no_longer_turn_is_lost():
    game = next(game for game in in_play("rome-must-fall") if game.position()["step"] == "hold")
    yielded = after(game.copy(), "yield").position()
    correct(game, {"cubes": 0})
    assert game.position()["lost"] == yielded["lost"]


@pytest.mark.parametrize("name", explorer.GAMES[:2])
def test_a_seed_keeps_its_deal_across_a_correction(name):
    game, bot = matches.new_game(name, seed=5, difficulty="heroic"), vallum.bot("random", seed=1)
    twin = game.copy()
    while not game.outcome:
        if (turn := twin.position()["turn"]) > 1:
            correct(twin, {"turn": turn - 1})
            correct(twin, {"turn": turn})
        twin.play(move := bot.choose(game))
        game.play(move)
    assert [step for step in twin.history if not step.is_correction] == list(game.history)


def test_only_a_corrected_record_needs_the_second_format():
    game = pandemic()
    correct(game, {"outbreaks": 3})
    assert game.record().startswith("vallum-record: 2\n")
    assert game.record().endswith('\n\ncorrect {"outbreaks": 3}\n')
    assert from_record(game.record()).position()["outbreaks"] == 3
    game.undo()
    assert game.record().startswith("vallum-record: 1\n")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"outbreaks": 9}, "outbreaks: must be"),
        ({"outbraeks": 1}, "outbraeks"),
        ({"game": "fall-of-rome"}, "another game"),
        ({"seats": [*SEATS, {"role": "dispatcher"}]}, "other seats"),
    ],
)
def test_a_bad_correction_in_a_record_is_named_by_its_line(fields, cause):
    record = pandemic("end").record()
    with pytest.raises(vallum.RecordError, match=f"line {record.count(chr(10)) + 1}: cannot correct.*{cause}"):
        from_record(f"{record}correct {json.dumps(fields)}\n")


def test_a_correction_is_no_move():
    with pytest.raises(vallum.IllegalMoveError):
        pandemic().play('correct {"outbreaks": 3}')


def test_the_terminal_resumes_a_corrected_record_and_takes_the_correction_back(tmp_path):
    def resume(typed):
        command = [sys.executable, "-m", "vallum", "play", "--resume", str(path), "--companion"]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout

    path = tmp_path / "game.txt"
    path.write_text(pandemic("end").record() + "Correct {outbreaks: 3}\ndraw tokyo  # at last\n", "utf-8")
    assert "Outbreaks: 3, not 0." in resume("log\ndraw osaka\n")
    assert path.read_text("utf-8").endswith("Correct {outbreaks: 3}\ndraw tokyo  # at last\ndraw osaka\n")
    resume("undo\nundo\nundo\n")
    assert [step.notation for step in matches.load(path, manual=True).history] == ["end"]
