"""Correcting the board at a table and in the terminal: the same game goes on, with its log, undo, replay and review."""

import matches
import puzzles
import pytest

import vallum
from vallum.coach.review.report import review
from vallum.coach.review.stretches import follows_seed, stretches
from vallum.engine.correcting import correct

POSITION = {
    "game": "pandemic",
    "seats": [{"role": "medic"}, {"role": "scientist"}],
    "cubes": {"lima": {"yellow": 1}},
    "difficulty": "standard",
}


def companion(server, *moves):
    table = server.api.post("positions", json={"position": POSITION, "purpose": "companion"}).json()["id"]
    for move in moves:
        server.play(table, move)
    return table


def board(server, table):
    return server.api.get(f"tables/{table}/position").raise_for_status().json()


def test_a_companion_game_is_corrected_in_the_middle_of_the_draw(server):
    table = companion(server, "drive chicago", "end", "draw tokyo")
    before, edited = server.scene(table), board(server, table) | {"outbreaks": 3}
    assert edited["seats"][0]["hand"] == ["tokyo"]
    assert server.post(table, "correction/check", position=edited).json() == {"position": None}
    assert server.scene(table) == before
    assert server.post(table, "correction", position=edited).json() == {"id": table}
    scene = server.scene(table)
    assert (scene["status"], scene["board"]["damage"], scene["entry"]) == ("playing", 3, before["entry"])
    assert "practice" not in scene["summary"]
    assert scene["news"][:-2] == before["news"]
    assert scene["news"][-1]["text"] == "Outbreaks: 3, not 0."
    assert "editor" in server.api.get(f"tables/{table}/why/3/1").json()["text"]
    assert server.stored_game(table, manual=True).position()["outbreaks"] == 3
    assert server.post(table, "undo").json()["board"] == before["board"]
    assert server.post(table, "undo").json()["board"]["seats"][0]["hand"] == []


def test_a_stale_or_impossible_correction_changes_nothing(server):
    table = companion(server)
    edited, revision = board(server, table) | {"outbreaks": 3}, server.scene(table)["revision"]
    news = server.play(table, "drive chicago")["news"]
    assert server.post(table, "correction", position=edited, revision=revision).status_code == 409
    assert "outbreaks" in server.post(table, "correction", position=edited | {"outbreaks": 8}).json()["error"]
    assert server.post(table, "correction", position=board(server, table)).status_code == 200
    assert server.scene(table)["news"] == news


def test_a_card_corrected_during_an_epidemic_keeps_the_piles(server):
    table = companion(server, "end", "draw epidemic")
    edited, piles = board(server, table), board(server, table)["piles"]
    edited["unseen"].remove("osaka")
    edited["seats"][1]["hand"].append("osaka")
    server.post(table, "correction", position=edited, crises_left=4).raise_for_status()
    assert board(server, table)["piles"] == [piles[0] | {"cards": piles[0]["cards"] - 1}, *piles[1:]]
    edited["seats"][1]["hand"].clear()
    edited["unseen"].append("osaka")
    server.post(table, "correction", position=edited, crises_left=4).raise_for_status()
    assert sum(pile["cards"] for pile in board(server, table)["piles"]) == sum(pile["cards"] for pile in piles)
    assert server.play(table, "draw tokyo")["board"]["crises"] == 1


def test_a_game_on_one_screen_becomes_practice_and_replays_its_correction(server):
    table = server.new("pandemic")
    server.play(table, "drive chicago")
    server.post(table, "correction", position=board(server, table) | {"outbreaks": 3}).raise_for_status()
    assert server.play(table, "drive atlanta")["summary"]["practice"] == "play"
    server.post(table, "abandon")
    stops = [server.api.get(f"tables/{table}/replay/{stop}").json() for stop in range(4)]
    assert [scene["board"]["damage"] for scene in stops] == [0, 0, 3, 3]
    assert stops[2]["replay"]["caption"] == "The board is corrected."
    assert stops[3]["replay"]["caption"].endswith("drive to Atlanta")
    assert server.post(table, "correction", position=board(server, table)).status_code == 400


def test_private_hands_keep_the_editor_closed_until_the_game_is_over(server):
    table, position = server.new("pandemic", private_hands=True), matches.new_game("pandemic").position()
    answers = [server.post(table, route, position=position) for route in ("correction", "correction/check")]
    for answer in [server.api.get(f"tables/{table}/position"), *answers]:
        assert answer.status_code == 400
        assert "private hands" in answer.json()["error"]
    server.post(table, "abandon")
    assert board(server, table)["seats"][1]["hand"]


@pytest.mark.parametrize(("name", "harm"), [("pandemic", {"outbreaks": 7}), ("rome-must-fall", {"fires": 3})])
@pytest.mark.slow
def test_the_review_counts_a_correction_as_neither_play_nor_luck(name, harm):
    game, bot = matches.new_game(name, seed=2), vallum.bot("casual", seed=1)
    while game.position()["turn"] < 2:
        game.play(bot.choose(game))
    plain = review(game).turns[0]
    correct(game, harm)
    (turn,) = review(game).turns
    assert turn.corrected < -0.01
    assert (turn.loss, turn.luck) == pytest.approx((plain.loss, plain.luck))
    assert turn.chance - turn.loss + turn.luck + turn.corrected == pytest.approx(turn.chance_after)


def test_no_stretch_of_the_review_spans_a_correction():
    game = puzzles.needs_a_card()
    game.play(next(move for move in game.legal_moves() if str(move).startswith("drive")))
    correct(game, {"outbreaks": 5})
    game.play("end")
    first, second, *_ = stretches(game)
    assert (len(first.codes), first.is_whole, second.before.damage, second.opens_turn) == (1, False, 5, False)
    assert follows_seed(game)
