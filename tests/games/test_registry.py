"""A game is one package that describes itself, and registering it is all that the rest needs."""

import csv
import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from graphlib import TopologicalSorter
from importlib import resources
from pathlib import Path

import grimp
import pytest
import tiny_game
from servers import Server
from tiny_game.rules import Pig

import vallum
from vallum.engine.correcting import correct
from vallum.engine.game import match_of
from vallum.engine.options import Options, OptionSpec
from vallum.engine.registry import game_names, register, rules_of, specs
from vallum.tables.presenting.setups import setups


@pytest.mark.parametrize("spec", specs(), ids=game_names())
def test_all_that_a_spec_names_is_there(spec):
    assert all(spec.load(adapter) is not None for adapter in spec.adapters)
    assert rules_of(spec.name).spec is spec
    assert spec.variant_of or (resources.files(spec.package) / spec.tutorial).is_file()
    assert (spec.has_search, spec.has_solver) == ("search" in spec.adapters, "solver" in spec.adapters)


def test_reading_the_specs_imports_no_game_and_no_heavy_library():
    script = "import sys, vallum; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    of_games = {name for name in loaded if name.startswith("vallum.games.")}
    assert of_games == {name for spec in specs() for name in (spec.package, f"{spec.package}.spec")}
    assert not {"numpy", "numba", "pydantic"} & {*loaded}


def test_a_game_is_unknown_until_it_is_registered():
    with pytest.raises(vallum.OptionError, match="'pig'"):
        vallum.new_game("pig")
    with pytest.raises(vallum.OptionError, match="not an option of a new game"):
        vallum.new_game("pandemic", head_start=3)


def test_a_name_or_an_option_cannot_be_given_a_second_meaning():
    with pytest.raises(ValueError, match="already a game"):
        register(replace(tiny_game.SPEC, name="Fall of Rome"))
    with pytest.raises(ValueError, match="'sheet' is already of another kind"):
        register(replace(tiny_game.SPEC, options=(OptionSpec("sheet", "number", ""),)))
    assert len(specs()) == 4


def test_a_fourth_game_gets_keyword_arguments_and_records(pig, tmp_path):
    game, bot = vallum.new_game("Pig", difficulty="hard", head_start=3, seed=1), vallum.bot("random")
    while not game.outcome:
        game.play(bot.choose(game))
    game.save(tmp_path / "pig.txt")
    assert "game: pig\nrules: 1\ndifficulty: hard\nhead-start: 3\nseed: 1\n" in game.record()
    assert vallum.load(tmp_path / "pig.txt").history == game.history
    assert "target: 30" in game._repr_svg_()
    for name, option in (("pig", "caput_mundi"), ("pandemic", "head_start")):
        with pytest.raises(vallum.OptionError, match=f"{name} has no such option"):
            vallum.new_game(name, **{option: 1})


def test_a_fourth_game_is_played_and_replayed_in_the_terminal(pig, command):
    assert "Pig: points to begin with." in command("play --help")
    typed = "help\nhelp bank\nhint\nchance\nodds\nmap\npiles\nthrow\nundo\nsave pig.txt\n" + "bank\n" * 6
    printed = command("play pig --head-start 4 --seed 1", typed)
    for said in ("score: 4", "Score the pot", "This game has no hints.", "The die shows", "the turns have run out"):
        assert said in printed
    assert command("replay pig.txt").count("p1> bank") == 6
    assert tiny_game.SPEC.summary in command("play", "")


def test_a_fourth_game_is_simulated(pig, command, tmp_path):
    def run(options):
        return json.loads(command(f"simulate pig --games 200 --workers 1 --json {options}"))

    plain, helped = run("--rows rows.csv"), run("--head-start 14")
    assert 0 < plain["wins"] < helped["wins"] < 200
    assert len(list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))) == 200
    assert run("--records records")["reasons"] == plain["reasons"]  # which are played uncompiled


def test_a_fourth_games_option_is_a_column_and_part_of_the_key(pig, command, tmp_path):
    run = "simulate pig --workers 1 --rows rows.csv --records records"
    command(f"{run} --games 2 --head-start 4")
    command(f"{run} --games 3 --head-start 4 --resume")
    rows = csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines())
    assert [(row["number"], row["head_start"]) for row in rows] == [("0", "4"), ("1", "4"), ("2", "4")]
    assert "other options" in command(f"{run} --games 3 --head-start 5 --resume", status=2)


def test_a_child_process_knows_the_games_of_its_parent(pig, command, tmp_path, monkeypatch):
    (tmp_path / "banker.py").write_text("class Banker:\n    def choose(self, game):\n        return 'bank'\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert json.loads(command("simulate pig --bot banker:Banker --games 4 --workers 2 --json"))["reasons"]["time"] == 4


def test_switches_imply_and_reveal_each_other(monkeypatch):
    switches = (
        OptionSpec("big", "switch", ""),
        OptionSpec("bigger", "switch", "", implies=("big",)),
        OptionSpec("odd", "switch", "", shown_with=("big",)),
        OptionSpec("strict", "switch", "", is_house_rule=True),
    )

    class Echo(Pig):
        def lay_out(self, options):
            return super().lay_out(options)[0], options

    rules = Echo(replace(tiny_game.SPEC, options=(*tiny_game.SPEC.options, *switches)))
    monkeypatch.setattr("vallum.tables.presenting.setups.rules_for", lambda name, options: rules)
    assert rules.set_up(Options.of(bigger=True))[1].given() == {"bigger": True, "big": True}
    assert {" ".join(each["switches"]): [option["name"] for option in each["options"]] for each in setups(rules)} == {
        "": ["head_start", "big", "bigger", "strict"],
        **{
            on: ["head_start", "big", "bigger", "odd", "strict"]
            for on in ("big", "big bigger", "big odd", "big bigger odd")
        },
    }
    with pytest.raises(vallum.OptionError, match=r"head.start.*0 to 29"):
        rules.set_up(Options.of(head_start=30))


def test_a_fourth_game_is_served_and_stored(tmp_path):
    script = "import tiny_game, vallum.cli; vallum.engine.registry.register(tiny_game.SPEC); vallum.cli.main()"
    serve = partial(Server, tmp_path, program=("-c", script), cwd=Path(tiny_game.__file__).parents[1])
    with serve() as server:
        assert server.api.get("games").json()["pig"]["difficulties"] == ["easy", "hard"]
        table = server.new("pig", head_start=4)
        scene = server.scene(table)
        assert scene["board"]["score"] == 4
        assert [option["moves"] for option in scene["controls"]["options"]] == [["throw"], ["bank"]]
        assert server.play(table, "throw")["news"][0]["text"].startswith("The die shows")
        assert server.post(table, "moves", moves=["roll 6"]).is_client_error
        assert "no such option" in server.api.post("tables", json={"game": "pandemic", "head_start": 4}).json()["error"]
    with serve() as server:
        while not (scene := server.scene(table))["outcome"]:
            server.play(table, "bank")
        assert scene["outcome"] == {"won": False, "reason": "time"}
        assert server.api.get(f"tables/{table}/replay/1").json()["replay"]["caption"] == "throw"


def test_no_module_imports_itself_in_a_circle():
    graph = grimp.build_graph("vallum", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # it raises with any circle


def test_what_a_game_leaves_out_is_refused_in_words(pig, command):
    game = vallum.new_game("pig", seed=1)
    game.save("pig.txt")
    assert "no review" in command("review pig.txt", status=2)
    assert "no network" in command("train pig", status=2)
    assert "no expert bot" in command("simulate pig --bot expert", status=2)
    with pytest.raises(vallum.PositionError, match="cannot be corrected"):
        correct(match_of(game), {"score": 3})
