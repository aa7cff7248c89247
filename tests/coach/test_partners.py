"""Bots at a table with people, hints, and the worker that thinks for them."""

import json
import time
from contextlib import closing
from itertools import islice, takewhile

import matches
import puzzles
import pytest
from cli.test_cli import moves_of, saved_path
from explorer import varied_moments

import vallum
from vallum.bots.planner import Planner
from vallum.bots.tuning import tuning_of
from vallum.coach.adviser import Adviser
from vallum.coach.talk import Talk
from vallum.engine.registry import searched_games
from vallum.service.storage.store import _row_of
from vallum.tables.advice import chance_for, hints_for, in_words
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.scene import scene, words_of
from vallum.tables.table import HOST, Table


class InProcess:
    """An adviser without the worker."""

    def think(self, game, level, constraints=None, lines=1):
        return Planner.shipped(game.name).think(game.state, level, 0, constraints, lines), False


def seated(game, *bots, level="expert", **settings):
    return Table.around(game, [], Settings(**settings), dict.fromkeys(bots, level))


def bot_step(table):
    table = table.after_bot(table.partners.decide(InProcess(), table.game, table.stored.talk, table.bot_due))
    assert Talk.from_json(json.loads(_row_of(table.stored)["talk"])).asking == table.stored.talk.asking
    return table


def bots_go_on(table):
    while table.bot_due is not None:
        table = bot_step(table)
    return table


def moves(table):
    return [step.notation for step in table.game.history if step.seat]


def question(table):
    return scene(table)["bots"]["asking"]["text"]


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("pandemic", ["researcher", "dispatcher", "scientist"]),
        ("fall-of-rome", ["vestalis", "mercator", "regina-foederata"]),
        ("fall-of-rome", ["consul", "vestalis", "mercator", "praefectus-classis", "magister-militum"]),
    ],
)
def test_bots_touch_nothing_of_a_persons_without_a_yes(name, roles):
    replies, person = [], vallum.bot("casual")
    for seed in takewhile(lambda seed: len(replies) < 4, range(30)):
        table = seated(matches.new_game(name, roles=roles, seed=seed), *range(1, len(roles)))
        while table.playing:
            talk, game = table.stored.talk, table.game
            assert json.dumps(scene(table))
            if talk.asking:
                replies.append("no" if len(replies) % 2 else "yes")
                assert talk.asking.subject not in talk.refused
                table = table.answer(HOST, replies[-1])
            elif table.bot_due is None:
                move = person.choose(game)
                own = [each for each in game.legal_moves() if each.seat == "p1" or str(each) == "continue"]
                table = table.play(HOST, [str(move if move in own else own[0])])
            else:
                table = bot_step(table)
                granted = " ".join(table.stored.talk.granted)
                for step in table.game.history[len(game.history) :]:
                    if step.seat == "p1" or step.notation == "continue":
                        assert step.notation == "continue"
                        assert not any(move.seat == "p1" for move in game.legal_moves()[1:])
                    for each in step.happenings:
                        if each.kind == "pawn-moved" and each.args["seat"] == "p1":
                            assert "p1 pawn" in granted
                        if each.kind == "passed" and "p1" in (each.args["seat"], each.args["receiver"]):
                            assert f"p1 card {each.args['card']}" in granted
    assert len(replies) >= 4


def test_a_bot_asks_before_it_sets_out_and_plans_again_after_a_no():
    table = bots_go_on(seated(puzzles.needs_a_card(), 0))
    assert (question(table), moves(table)) == ("Dispatcher, may Medic take Delhi from your hand?", [])
    assert bots_go_on(table.answer(HOST, "yes")).game.outcome.won
    refused = bots_go_on(table.answer(HOST, "no"))
    assert refused.game.outcome.reason == "cards"
    assert refused.game.position()["seats"][1]["hand"] == ["delhi"]
    with pytest.raises(RefusedError, match="nobody is waiting for your answer"):
        table.answer(HOST, "yes").answer(HOST, "yes")


def test_a_bot_asks_before_it_gives_a_person_special_orders():
    seats = [
        {"role": "medic", "city": "cairo", "hand": [*(c for c in puzzles.BLACK if c != "cairo"), "special-orders"]},
        {"role": "scientist", "city": "khartoum", "hand": ["cairo"]},
    ]
    table = bots_go_on(seated(puzzles.last_turn(seats, on_the_brink=True, stations=["cairo"], actions=3), 0))
    assert question(table).startswith("Scientist, Medic would play Special Orders.")
    assert moves(table) == []
    refused = bots_go_on(table.answer(HOST, "no"))
    assert refused.game.position()["seats"][1]["city"] == "khartoum"
    while table.playing:
        table = bots_go_on(table.answer(HOST, "yes"))
    assert table.game.outcome.won


def test_always_is_remembered_until_it_is_taken_back():
    start = seated(puzzles.needs_dispatching(), 0)
    asked = bots_go_on(start)
    assert question(asked).startswith("Medic, may Dispatcher move your pawn to")
    allowed = start.saying(Talk(always=asked.answer(HOST, "always").stored.talk.always))
    done = bots_go_on(allowed)
    assert (done.stored.talk.asking, done.deciding) == (None, "p2")
    assert done.game.position()["seats"][1]["city"] != "santiago"
    assert question(bots_go_on(allowed.ask_again())) == question(asked)


def test_a_bot_plays_its_own_event_and_waits_for_a_persons():
    table = bots_go_on(seated(puzzles.on_the_brink(1), 1).play(HOST, ["end"]))
    assert (table.playing, moves(table)[1]) == (True, "play one-quiet-night")
    table = bots_go_on(seated(puzzles.on_the_brink(1), 0))
    assert moves(table) == ["end"]
    controls = scene(table)["controls"]
    assert controls["window"]
    assert controls["events"]["one-quiet-night"]["options"]


def test_a_bot_plays_its_event_between_two_cards():
    table = bots_go_on(seated(puzzles.between_two_cards(holder=1), 1))
    assert moves(table)[2] in ("play airlift p2 santiago", "play airlift p2 lima")


def test_a_bot_does_without_a_persons_event_but_a_hint_suggests_it():
    table = seated(puzzles.needs_a_lift(1), 0)
    assert not bots_go_on(table).game.outcome.won
    best = hints_for(InProcess(), table)["hints"][0]
    assert (best["chance"], best["summary"].split("; ")[0]) == (1, "winning the game")
    assert best["steps"][0]["text"] == "Researcher plays Airlift on Tokyo for Medic"
    assert best["steps"][0]["marks"] == [{"origin": "santiago", "city": "tokyo"}]
    assert table.play(HOST, [move for step in best["steps"] for move in step["moves"]]).game.outcome.won
    assert chance_for(InProcess(), table)["chance"] == 1


def test_a_bot_says_what_it_collects_and_where_it_waits():
    seats = [
        {"role": "medic", "city": "cairo", "hand": ["algiers", "baghdad", "chennai", "delhi"]},
        {"role": "dispatcher", "city": "madrid", "hand": ["cairo"]},
    ]
    table = bot_step(seated(puzzles.pandemic(seats, actions=0), 0))
    assert scene(table)["bots"]["intent"] == "collecting black; Dispatcher, meet me in Cairo for the card"


def test_undo_takes_back_a_persons_move_and_never_just_a_bots():
    table = seated(matches.new_game("pandemic", first="p2", seed=5), 1, take_backs=True)
    assert bot_step(table).undo_kind() is None
    table = seated(puzzles.needs_dispatching(), 1, take_backs=True)
    ended = table.play(HOST, ["end"])
    assert bot_step(ended).undo().game.position() == table.game.position()


def test_a_bots_private_hand_and_events_stay_face_down():
    shown = scene(seated(puzzles.on_the_brink(0), 0, private_hands=True))
    assert [seat["hand"] for seat in shown["board"]["seats"]] == [None, []]
    assert "one-quiet-night" not in json.dumps(shown)


@pytest.mark.parametrize("name", searched_games())
def test_all_sorts_of_moments_have_hints_that_can_be_played(name):
    for game, _ in islice(varied_moments(name, each=1), 0, None, 3):
        if game.awaiting == "decision":
            table = seated(game.copy().start(manual=False))
            hints = hints_for(InProcess(), table)["hints"]
            assert 1 <= len(hints) <= 3
            assert [hint["chance"] for hint in hints] == sorted((hint["chance"] for hint in hints), reverse=True)
            for hint in hints:
                assert hint["summary"]
                assert all(step["text"] for step in hint["steps"])
                table.play(HOST, [move for step in hint["steps"] for move in step["moves"]])


def wait_for_full_search(adviser, game):
    deadline = time.monotonic() + 300
    while "pandemic" not in adviser._ready and time.monotonic() < deadline:
        time.sleep(0.1)
    thought, shallow = adviser.think(game, tuning_of(game.name).levels["expert"])
    assert not shallow
    return thought


def test_a_worker_that_dies_is_replaced_and_meanwhile_the_search_is_shallow():
    game = matches.new_game("pandemic", seed=2)
    expected = InProcess().think(game, tuning_of(game.name).levels["expert"])[0]
    with closing(Adviser(["pandemic"]).start()) as adviser:
        assert wait_for_full_search(adviser, game) == expected
        first = adviser._process
        first.kill()
        thought, shallow = adviser.think(game, tuning_of(game.name).levels["expert"])
        assert shallow
        assert thought.move in game.legal_codes
        assert wait_for_full_search(adviser, game) == expected
        second = adviser._process
    assert second is not first
    assert second.exit_status is not None


def test_the_terminal_does_not_wait_for_the_compiler_and_says_so(command, monkeypatch, tmp_path):
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path / "cold"))
    (tmp_path / "puzzle.json").write_text(json.dumps(puzzles.needs_a_card().position()))
    output = command("play --position puzzle.json --bots P1=Expert", "maybe\nYes\n")
    for words in ("shallower", "p1 (Expert): winning the game.", "p2, may p1 take Delhi from your hand?", "You win"):
        assert words in output


def test_hints_in_the_terminal_are_played_a_step_at_a_time_or_at_once(command, tmp_path):
    (tmp_path / "puzzle.json").write_text(json.dumps(puzzles.needs_a_card().position()))
    output = command("play --position puzzle.json", "hint 1\nchance\nhint\nhint 9\nhint 1 step\nHint  1\n")
    assert output.count("there is no such hint now") == 2
    assert "1  100%  Winning the game; curing black" in output
    assert f"[{'#' * 30}] 100%" in output
    assert moves_of(saved_path(output))[:2] == ["drive delhi", "take delhi p2"]
    assert "You win" in output


def test_the_terminal_leaves_time_for_an_event_and_undo_returns_to_the_person(command, tmp_path):
    (tmp_path / "puzzle.json").write_text(json.dumps(puzzles.on_the_brink(1).position()))
    output = command("play --position puzzle.json --bots 1 --seed 1", "\nplay one-quiet-night\nundo\n\n")
    assert "It is p1's turn. Play an Event first, or press Enter." in output
    assert "The night is quiet" in output
    assert moves_of(saved_path(output)) == ["end", "continue"]


def test_undo_in_the_terminal_passes_over_a_window_that_a_bot_closed(command, tmp_path):
    seats = [{"role": "scientist"}, {"role": "medic", "city": "lima", "hand": ["resilient-population"]}]
    (tmp_path / "calm.json").write_text(json.dumps(puzzles.pandemic(seats).position()))
    output = command("play --position calm.json --bots p2 --seed 1", "end\nundo\n")
    assert "Took back 'end'" in output
    assert moves_of(saved_path(output)) == []


def test_bots_in_every_seat_play_to_the_end_in_the_terminal(command, monkeypatch):
    monkeypatch.setattr(Adviser, "think", InProcess.think)
    output = command("play fall-of-rome --players 1 --bots all --bot casual --seed 3")
    assert matches.load(saved_path(output)).outcome
    assert max(len(line) for line in output.splitlines() if not line.startswith("  vallum ")) <= 100


def test_the_server_refuses_what_no_bot_can_do(server):
    for options, problem in [
        ({"game": "pandemic", "bots": [None, "genius"]}, "'genius' is not a known bot"),
        ({"game": "pandemic", "bots": [None, None, "expert"]}, "no seat p3"),
        ({"game": "rome-must-fall", "bots": ["expert"]}, "has one seat"),
    ]:
        assert problem in server.api.post("tables", json=options).json()["error"]
    table = server.new("pandemic", bots=[None, "casual"], first="p1")
    assert "no bot has anything to decide" in server.post(table, "bot").json()["error"]
    assert server.post(table, "bot", revision=7).status_code == 409
    assert server.api.get(f"tables/{server.new('rome-must-fall')}/hints").status_code == 400


@pytest.mark.parametrize(
    ("move", "text"),
    [
        ("play re-examined-research p2 lima", "Field Operative plays Re-examined Research for Scientist to take Lima"),
        ("play new-assignment p2 medic", "Field Operative plays New Assignment for Scientist to become the Medic"),
        ("cure black samples", "cure black with samples"),
        ("release red", "Field Operative hands back a sample of red"),
    ],
)
def test_a_hint_names_every_part_of_a_move_of_the_expansion(move, text):
    game = matches.new_game("pandemic", on_the_brink=True, roles=["field-operative", "scientist"], seed=1)
    assert in_words(game.rules, words_of(seated(game)), [game.rules.notation.read(move)], "p1") == text
