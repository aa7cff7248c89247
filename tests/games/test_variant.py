"""A variant is a package too, with its own roles, Events and as many Player cards as it needs."""

import json
from pathlib import Path

import pytest
import tiny_variant
from servers import Server

import vallum

POSITION = {
    "game": "pandemic",
    "Field Trials": True,
    "seats": [{"role": "prodigy", "hand": ["paris", "essen", "milan", "reprieve-17"]}, {"role": "medic"}],
    "cubes": {"paris": {"blue": 1}},
    "outbreaks": 2,
}


def test_its_role_and_its_last_card_play(field_trials):
    game = vallum.from_position(POSITION, manual=True)
    game.play("Play Reprieve 17")
    game.play("cure blue")
    position = game.position()
    assert (position["outbreaks"], position["cured"], position["discard"][-1]) == (1, ["blue"], "reprieve-17")
    assert len(position["unseen"]) == 70 - 4


def test_a_switch_selects_it_and_its_records_keep_the_name_of_the_game(field_trials, tmp_path):
    game = vallum.new_game("pandemic", field_trials=True, roles=["prodigy", None], seed=1)
    assert (game.name, game.position()["game"], game.position()["field_trials"]) == ("pandemic", "pandemic", True)
    assert "game: pandemic\n" in game.record()
    assert "field-trials: yes\n" in game.record()
    assert vallum.new_game("field-trials", roles=["prodigy", None], seed=1).record() == game.record()
    game.save(tmp_path / "game.txt")
    assert vallum.load(tmp_path / "game.txt").position() == game.position()


def test_the_game_itself_knows_nothing_of_it(field_trials):
    plain = vallum.new_game("pandemic", seed=1)
    assert vallum.new_game("pandemic", field_trials=False, seed=1).record() == plain.record()
    assert vallum.from_position(plain.position() | {"field_trials": False}).position() == plain.position()
    with pytest.raises(vallum.OptionError, match="'prodigy'"):
        vallum.new_game("pandemic", roles=["prodigy", None])
    with pytest.raises(vallum.OptionError, match="fall-of-rome has no such option"):
        vallum.new_game("fall-of-rome", field_trials=True)


@pytest.mark.slow
def test_it_is_played_in_the_terminal_and_simulated(field_trials, command):
    assert "Prodigy" in command("play pandemic --field-trials --roles prodigy,medic --seed 1", "end\n")
    run = "simulate pandemic --field-trials --roles prodigy,medic --games 50 --workers 1 --json"
    assert json.loads(command(run))["reasons"] == json.loads(command(f"{run} --records records"))["reasons"]


def test_it_is_served_and_stored(tmp_path):
    script = "import tiny_variant, vallum.cli; vallum.engine.registry.register(tiny_variant.SPEC); vallum.cli.main()"
    serve = {"program": ("-c", script), "cwd": Path(tiny_variant.__file__).parents[1]}
    with Server(tmp_path, **serve) as server:
        table = server.new("pandemic", field_trials=True, roles=["prodigy", "medic"], first="p1")
        board = server.play(table, "drive chicago")["board"]
        assert (board["deck"], board["seats"][0]["role"]) == (70 - 8 + 4, "prodigy")
    with Server(tmp_path, **serve) as server:
        assert server.scene(table)["board"] == board
