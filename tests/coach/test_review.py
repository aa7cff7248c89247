import json
import re
from dataclasses import replace
from types import SimpleNamespace

import matches
import puzzles
import pytest
from explorer import GAMES
from small_sheets import SMALL

import vallum
from vallum.bots.planner import Planner
from vallum.coach.review.cards import judge
from vallum.coach.review.report import Review, Turn, review
from vallum.coach.review.stretches import Verdict, follows_seed, stretches


def reviewed(game, workers=1):
    return review(game, workers).as_json(game.rules.catalogue.extended("vallum.coach"))


def played(name, level="random", turns=99, **options):
    game, bot = matches.new_game(name, **{"seed": 5} | options), vallum.bot(level)
    while not game.outcome and game.position()["turn"] <= turns:
        game.play(bot.choose(game))
    return game


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize("name", GAMES)
def test_play_and_luck_add_up_to_the_result(name, command):
    game = played(name)
    game.save("game.txt")
    found = json.loads(command("review game.txt --json"))
    turns = found["turns"]
    assert [turn["turn"] for turn in turns] == list(range(1, game.position()["turn"] + 1))
    decisions = [
        step.notation for step in game.history if step.seat and not step.notation.startswith(("place", "start"))
    ]
    assert [move for turn in turns for move in turn["played"]] == decisions
    for turn, following in zip(
        turns, [*(each["win_chance"] for each in turns[1:]), float(game.outcome.won)], strict=True
    ):
        assert turn["loss"] >= 0
        assert turn["win_chance"] - turn["loss"] + turn["luck"] == pytest.approx(following)
    assert all(
        turns[number - 1]["reason"] and turns[number - 1]["best"] != turns[number - 1]["played"]
        for number in found["moments"]
    )
    assert f"Turn {found['moments'][0]}, p" in command("review game.txt")


def test_a_turn_is_judged_alike_whatever_came_next_and_on_any_number_of_cores():
    start = matches.new_game("pandemic", roles=["medic", "scientist"], seed=3)
    one, other = (after(start.copy(seed=seed), "drive miami", "end") for seed in (1, 2))
    assert one.position() != other.position()
    first, second = reviewed(one)["turns"][0], reviewed(other, workers=2)["turns"][0]
    assert first.pop("luck") != second.pop("luck")
    assert first == second
    assert first["mistake"]


def test_a_missed_win_costs_everything():
    (turn,) = reviewed(after(puzzles.needs_a_card(), "end"))["turns"]
    assert (turn["win_chance"], turn["loss"], turn["luck"], turn["reason"]) == (
        1,
        1,
        0,
        "passes up a win; leaves 4 actions unused",
    )
    assert after(puzzles.needs_a_card(), *turn["best"]).outcome.won


def test_the_reason_gives_the_city_left_in_danger_and_its_true_odds():
    seats = [{"role": "medic", "city": "lagos"}, {"role": "scientist"}]
    cubes = {city: {"yellow": 3} for city in ("lagos", "kinshasa")}
    deck = [["lagos", "paris", "tokyo", "cairo", "lima"]]
    piles = [{"cards": 10}, *[{"cards": 10, "epidemic": True}] * 4]
    game = puzzles.pandemic(seats, cubes=cubes, infection_deck=deck, outbreaks=5, actions=1, piles=piles)
    (turn, *_) = reviewed(after(game, "drive sao-paulo", "end"))["turns"]
    assert turn["best"][0] == "treat yellow"
    assert turn["reason"].startswith("leaves Lagos open to an outbreak, when its card is 40% likely this turn")


def test_a_wasted_turn_is_marked_even_when_little_depends_on_it():
    game = after(matches.new_game("pandemic", roles=["medic", "scientist"], seed=3), "end")
    (stretch, *_), findings = stretches(game), []
    for unused, loss in ((4, 0.01), (0, 0.01), (4, 0)):
        planner = SimpleNamespace(
            think=Planner.shipped("pandemic").think,
            foresee=lambda state, *_, loss=loss: [0.5 - loss * (state.snapshot() == stretch.after.snapshot())] * 2,
        )
        findings.append(
            judge("pandemic", lambda job, t=planner, n=unused: replace(job, unused_actions=n).answer(t), stretch)
        )
    assert [verdict.is_mistake for verdict in findings] == [True, False, False]


def test_the_costliest_idle_turn_is_among_the_moments():
    def moments(*idle):
        verdicts = [Verdict(loss=loss, is_mistake=True, is_idle=loss in idle) for loss in (0.02, 0.3, 0.01, 0.1, 0.2)]
        return [turn.loss for turn in Review(None, [Turn([(None, each)], 0) for each in verdicts]).moments]

    assert moments() == moments(0.2, 0.01) == [0.3, 0.2, 0.1]
    assert moments(0.01, 0.02) == [0.3, 0.2, 0.02]


def test_masters_own_turns_are_not_marked():
    found = reviewed(played("pandemic", "master", turns=6, difficulty="heroic"))
    assert (len(found["turns"]), found["moments"], found["won"]) == (6, [], None)


def test_once_solved_the_review_of_the_dice_game_is_exact(tmp_path, command):
    master = vallum.bot("master")
    game = played("rome-must-fall", sheet=SMALL)
    (tmp_path / "sheet.json").write_text(json.dumps(SMALL))
    command("solve --sheet sheet.json")
    found, replay, losses = reviewed(game), matches.new_game("rome-must-fall", sheet=SMALL, manual=True), {}
    for step in game.history:
        turn, before = replay.position()["turn"], master.win_chance(replay) if step.seat else 0
        replay.play(step.notation)
        losses[turn] = losses.get(turn, 0) + (before - master.win_chance(replay) if step.seat else 0)
    assert found["exact"]
    assert [turn["loss"] for turn in found["turns"]] == pytest.approx(list(losses.values()), abs=1e-5)
    assert reviewed(played("rome-must-fall", "master", sheet=SMALL))["loss"] == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("name", GAMES)
def test_a_turn_is_tried_again_with_the_same_cards_or_new_ones(name, command):
    game = played(name)
    game.save("game.txt")
    same, new = (
        matches.load(command(f"review game.txt --retry 2 {option}").split()[-1]) for option in ("", "--new-deal")
    )
    assert same.position() == new.position()
    assert (same.position()["turn"], same.seed, new.seed == game.seed) == (2, game.seed, False)
    assert game.history[: len(same.history)] == same.history
    assert "no turn 99" in command("review game.txt --retry 99", status=2)


def test_the_same_cards_are_not_offered_for_a_game_that_no_seed_dealt(tmp_path, command):
    game = played("pandemic")
    assert follows_seed(game)
    (tmp_path / "real.txt").write_text(re.sub("seed: .*", "seed: 6", game.record()))
    assert "add --new-deal" in command("review real.txt --retry 2", status=2)


def test_progress_counts_only_games_that_people_played_from_the_start(server):
    game = played("pandemic", roles=["medic", "scientist"])
    for _ in range(2):
        table = server.new("pandemic", roles=["medic", "scientist"], seed="5")
        for step in (step for step in game.history if step.seat):
            server.play(table, step.notation)
    again = server.api.post(f"tables/{table}/retry", json={"step": len(game.history) - 1, "new_deal": False})
    last = next(step for step in reversed(game.history) if step.seat)
    assert server.play(again.json()["id"], last.notation)["status"] == "finished"
    server.open(game)
    rows = {(row["by"], row["name"]): (row["played"], row["won"]) for row in server.api.get("progress").json()}
    assert rows == {("difficulty", "introductory"): (2, 0), ("role", "medic"): (2, 0), ("role", "scientist"): (2, 0)}
