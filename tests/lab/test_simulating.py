"""`vallum.simulate`: its tables, sweeps over house rules, positions, and bots by seat, by parameter and as objects."""

import json
import os
import pickle
import random
import re
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import matches
import numpy as np
import pandas
import pytest

import vallum
from vallum.lab.players import read_lineup
from vallum.lab.seating import Seating

ROOT = Path(__file__).parents[2]


def counts_in(position):
    if position["game"] == "rome-must-fall":
        lost = sum(position["lost"].values())
        return {"fires": position["fires"], "circles_lost": lost, "cubes_left": position["cubes"]}
    placed = pandas.DataFrame(position["cubes"]).T.sum()
    cards = sum(pile["cards"] for pile in position["piles"]) + bool(position.get("top"))
    if position["game"] == "pandemic":
        counts = {"cures": len(position["cured"]), "outbreaks": position["outbreaks"], "cubes_left": 24 - placed.max()}
    else:
        enemies = len(set(placed.index) - set(position["allies"]))
        counts = {"alliances": len(position["allies"]), "enemies": enemies, "decline": position["decline"]}
    return counts | {"cards_left": cards}


@pytest.mark.parametrize("game", ["pandemic", "fall-of-rome", "rome-must-fall"])
def test_rows_say_how_close_each_game_came(game, tmp_path):
    for bot in ("casual", "random"):
        run = vallum.simulate(game, bot, games=3, records=tmp_path)
        for row in run.rows:
            (path,) = tmp_path.glob(f"*-{row.number}.txt")
            assert counts_in(matches.load(path).position()).items() <= vars(row).items()
    assert vallum.simulate(game, games=3).rows == run.rows  # compiled, this time


def test_a_result_is_the_commands_and_goes_into_a_data_frame(command, tmp_path):
    told = []
    options = {"hand_limit": np.arange(6, 8), "events": [[], ["airlift"]], "strict_events": [False, True]}
    run = vallum.simulate("pandemic", games=5, **options, progress=lambda *done: told.append(done))
    line = "--hand-limit 6,7 --events none --events airlift --vary strict-events --games 5 --rows rows.csv --json"
    printed = json.loads(command(f"simulate pandemic {line} --records games --chart wins.svg"))
    frame, stored = pandas.DataFrame(run.rows), pandas.read_csv("rows.csv", keep_default_na=False)
    assert frame.astype(str).to_dict() == stored.drop(columns="format").astype({"won": bool}).astype(str).to_dict()
    assert frame.groupby([*options]).size().to_dict() == {
        (limit, events, strict): 5 for limit in (6, 7) for events in ("none", "airlift") for strict in (False, True)
    }
    assert pandas.DataFrame(run.settings).by_cubes.tolist() == [
        each["reasons"]["cubes"] for each in printed["settings"]
    ]
    assert (len(list(Path("games").iterdir())), told[-1]) == (40, (40, 40))
    assert "hand limit 6, events airlift, strict events yes" in Path("wins.svg").read_text()
    assert pickle.loads(pickle.dumps(run)) == run
    assert isinstance(run.rows[0], vallum.GameRow)


def test_a_sweep_may_cross_into_a_variant():
    run = vallum.simulate("pandemic", mutation=[False, True], on_the_brink=[False, True], games=1, private_hands=True)
    games = [(row.game, row.mutation) for row in run.rows]
    assert games == [("pandemic", False), ("on-the-brink", False), ("on-the-brink", True)]
    start = matches.new_game("on-the-brink", seed=1)
    assert start.rules.closeness(start.state)["cubes_left"] > 0  # though there are no purple cubes


def test_resumed_rows_of_version_1_lack_only_the_counts(tmp_path):
    path = shutil.copy(ROOT / "tests" / "samples" / "rows-1.csv", tmp_path)
    resumed, fresh = vallum.simulate("pandemic", games=4, rows=path, resume=True), vallum.simulate("pandemic", games=4)
    lacking = dict.fromkeys(("cures", "outbreaks", "cubes_left", "cards_left"))
    assert [*map(vars, resumed.rows)] == [vars(row) | (lacking if row.number < 3 else {}) for row in fresh.rows]


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome", "rome-must-fall"])
def test_games_from_a_position_share_its_past_and_not_its_seed(name, command, tmp_path):
    game = vallum.new_game(name, seed=5)
    for _ in range(17):
        game.play(vallum.bot("random").choose(game))
    game.save("stärt.txt")
    past, run = game.history, vallum.simulate(position=game, games=6, records="games")
    ends = [matches.load(path) for path in sorted(Path("games").iterdir())]
    assert all(end.history[: len(past)] == past for end in ends)
    assert len({end.record(with_seed=False) for end in ends}) == 6
    begun = matches.load("stärt.txt").state.turn
    assert [row.turns for row in run.rows] == [end.state.turn - begun + 1 for end in ends]
    assert vallum.simulate(position=game.copy(seed=6), games=6).rows == run.rows
    line = "simulate --position stärt.txt --json --rows rows.csv --resume --games"
    command(f"{line} 2")
    printed = json.loads(command(f"{line} 6"))
    assert (printed["resumed"], printed["turns"], printed["decisions"]) == (2, run.turns, run.decisions)
    game.play(game.legal_moves()[0])
    game.save("stärt.txt")
    assert "other options" in command(f"{line} 6", status=2)


@pytest.mark.parametrize("game", ["pandemic", "fall-of-rome"])
def test_each_bot_makes_only_its_own_seats_moves(game, tmp_path):
    class Passer:
        def choose(self, game):
            moves = game.legal_moves()
            assert all(move.seat != "p1" for move in moves if str(move) != "continue")
            return next((move for move in moves if str(move) == "end"), moves[0])

    run = vallum.simulate(game, ["casual", Passer], players=3, games=4, records=tmp_path)
    steps = [step for path in tmp_path.glob("*.txt") for step in matches.load(path).history]
    assert {step.seat for step in steps if step.notation.startswith("play")} == {"p1"}
    assert {step.seat for step in steps if step.notation.startswith(("drive", "march"))} == {"p1"}
    assert run.bot == "casual+Passer"


def test_a_bot_may_play_its_event_on_another_bots_turn(tmp_path):
    class Eager:
        def choose(self, game):
            is_own_turn, moves = game.position()["active"] == "p2", game.legal_moves()
            return moves[0] if is_own_turn else moves[-1]

    position = vallum.new_game("pandemic", seed=1, first="p1").position()
    position["seats"][0]["hand"], position["seats"][1]["hand"] = [], ["one-quiet-night"]
    del position["unseen"], position["piles"]
    vallum.simulate(position=position, bot=["random", Eager], games=1, records=tmp_path)
    steps = [step.notation for step in matches.load(next(tmp_path.glob("*.txt"))).history]
    assert steps.index("play one-quiet-night") < next(n for n, step in enumerate(steps) if step.startswith("infect"))


def test_seats_with_the_same_bot_are_one_player():
    one, two = (vallum.simulate("pandemic", bot, games=2) for bot in ("casual", ["casual", vallum.bot("casual")]))
    assert (one.decisions, one.reasons) == (two.decisions, two.reasons)


class Peeker:
    def choose(self, game):
        moves = game.legal_moves()
        return moves[len(str(game.position()["seats"])) % len(moves)]


@pytest.mark.parametrize("bot", ["casual", Peeker])
def test_with_private_hands_a_bot_cannot_tell_what_its_partner_holds(bot):
    def first_move(seed, private_hands, swapped):
        position = vallum.new_game("pandemic", seed=seed, first="p1").position()
        hand, unseen = position["seats"][1]["hand"], position["unseen"]
        if swapped:
            hand[:], unseen[:4] = unseen[:4], hand[:]
        game = matches.from_position(position, seed=0)
        seating = Seating(game, read_lineup(bot), 0, (), private_hands=private_hands, remembers=False)
        return seating._decide(game)

    def is_swayed(private_hands):
        return any(first_move(n, private_hands, False) != first_move(n, private_hands, True) for n in range(20))

    assert is_swayed(False)
    assert not is_swayed(True)


def test_private_hands_are_played_to_the_end():
    run = vallum.simulate("pandemic", ["casual", "random", Peeker], players=4, games=3, private_hands=[False, True])
    assert [row.decisions for row in run.rows[:3]] != [row.decisions for row in run.rows[3:]]


def test_parameters_change_a_search_and_are_part_of_its_name_and_version():
    usual, noisy = (vallum.simulate("pandemic", bot, games=2) for bot in ("casual", "Casual(Width=1,noise=9)"))
    assert noisy.bot == "casual(noise=9.0, width=1)"
    assert noisy.bot_version != usual.bot_version
    assert sum(row.cures for row in noisy.rows) < sum(row.cures for row in usual.rows)


def test_parameters_reach_a_bot_of_ones_own(command, tmp_path, monkeypatch):
    source = "class Bot:\n    def __init__(self, at, note):\n        self.at, self.version = at, note\n"
    Path("picker.py").write_text(source + "    def choose(self, game):\n        return game.legal_moves()[self.at]\n")
    monkeypatch.setattr(sys, "path", list(sys.path))
    line = ["simulate", "pandemic", "--games", "2", "--json", "--workers", "1", "--bot"]
    first = json.loads(command([*line, "picker:Bot(at=0, note=bold)"]))
    for resumed in (0, 2):
        last = json.loads(command([*line, "picker:Bot(at=-1, note='a, (b'),random", "--rows", "r.csv", "--resume"]))
        assert (last["bot_version"], last["resumed"]) == ("a, (b+1", resumed)
    assert (first["bot_version"], first["decisions"] != last["decisions"]) == ("bold", True)
    assert "unexpected keyword argument 'depth'" in command([*line, "picker:Bot(depth=1)"], status=2)
    del sys.modules["picker"]


SCRIPT = """
import random, sys, vallum
AVOIDED = {"end", "continue", "give", "take"}
def liked(move):
    return str(move) not in AVOIDED
class Mine:
    def __init__(self, share):
        self.share = share
    def choose(self, game):
        moves = game.legal_moves()
        return random.choice([*filter(liked, moves)] or moves) if random.random() < self.share else moves[0]
run = vallum.simulate("pandemic", Mine(0.5), games=int(sys.argv[1]), workers=int(sys.argv[2]),
                      rows="r.csv", resume=True)
print(run.resumed, [row.decisions for row in run.rows])
"""


def test_a_script_without_a_guard_sends_its_bot_to_other_processes_and_resumes(tmp_path):
    def run(script, games, workers):
        (tmp_path / "study.py").write_text(script)
        command, hashing = [sys.executable, "study.py", str(games), str(workers)], {"PYTHONHASHSEED": str(games)}
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | hashing, capture_output=True, text=True, check=False
        )
        return done.stdout.strip() or done.stderr

    whole = run(SCRIPT, 4, 1)
    (tmp_path / "r.csv").unlink()
    assert run(SCRIPT, 2, 2).startswith("0 [")
    assert run(f"# A comment\n{SCRIPT}", 4, 1) == f"2{whole[1:]}"


def test_an_objects_version_follows_its_code_and_its_data():
    def version(script):
        exec(script.partition("run =")[0] + "bot = Mine(0.5)", cell := {"__name__": "__main__"})
        return read_lineup(cell["bot"]).version("pandemic")

    changes = [("= share", "= share / 2"), ('"give", ', ""), ("not in", "in"), ("moves[0]", "moves[1]")]
    assert version(SCRIPT) == version(SCRIPT)
    assert len({version(SCRIPT), *(version(SCRIPT.replace(*change)) for change in changes)}) == 5


def test_an_object_plays_as_itself_and_leaves_the_callers_random_numbers_alone():
    class Counter:
        calls = 0

        def __init__(self):
            self.lock = threading.Lock()

        def choose(self, game):
            self.calls += 1
            return random.choice(game.legal_moves())

    bot, before = Counter(), random.getstate()
    assert vallum.simulate("pandemic", bot, games=2).decisions == bot.calls
    assert random.getstate() == before
    with pytest.raises(vallum.OptionError, match="Counter cannot be sent to another process"):
        vallum.simulate("pandemic", bot, games=2, workers=2)


def test_the_failure_of_an_object_keeps_its_cause():
    class Broken:
        def choose(self, game):
            return 1 / 0

    with pytest.raises(vallum.BotError, match="the bot 'Broken' raised ZeroDivisionError") as caught:
        vallum.simulate("pandemic", Broken())
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": None}, "give a game, or a position"),
        ({"bot": 3}, "must be a name, or an object"),
        ({"bot": []}, "one for each seat"),
        ({"bot": "random,random,random"}, "3 bots are too many for 2 players"),
        ({"bot": "expert(width=999)"}, "width: must be a whole number from 1 to 64"),
        ({"bot": "expert(widht=2)"}, "width"),
        ({"bot": "expert(width=2"}, "cannot read the parameters"),
        ({"bot": "expert(width=print())"}, "cannot read the parameters"),
        ({"bot": "random(width=2)"}, "random has no parameters"),
        ({"bot": "casual(width=2)", "game": "rome-must-fall"}, "has no parameter 'width'"),
        ({"hand_limt": 6}, "hand-limit"),
        ({"hand_limit": []}, "give a value"),
        ({"hand_limit": range(5, 10**12)}, "too many settings"),
        ({"games": 10**7}, "keep_rows=False"),
        ({"private_hands": 1}, "True or False"),
        ({"position": 5}, "must be a game, a position or the name of a file"),
        ({"position": "nowhere.json"}, "nowhere.json"),
        ({"position": {"game": "rome-must-fall"}}, "it is of rome-must-fall, not of pandemic"),
        ({"position": {"game": "rome-must-fall"}, "game": None, "difficulty": "easy"}, "has its own options"),
        ({"suite": "v1", "blank": "airlift"}, "it fixes the games"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(vallum.VallumError, match=re.escape(cause)):
        vallum.simulate(**{"game": "pandemic"} | arguments)


def commands_in(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [line for line in lines if re.match("vallum (simulate|compare)", line)]


@pytest.mark.parametrize("line", [*commands_in("research.md"), *commands_in("studies.md")])
def test_the_commands_in_the_docs_run(line, command, tmp_path, monkeypatch):
    shutil.copy(ROOT / "examples" / "greedy.py", tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for seed, name in enumerate(("start.json", "other.json")):
        Path(name).write_text(json.dumps(vallum.new_game("pandemic", seed=seed).position()))
    assert "95% interval" in command([*shlex.split(line)[1:], "--games", "1", "--workers", "1"])
    sys.modules.pop("greedy", None)
