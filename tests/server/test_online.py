"""Online tables: seats, consent, windows and talk, through the public protocol."""

import os
import subprocess
import sys
from pathlib import Path

import matches
import pytest
from friends import Friend, gather, gather_at, hears
from pydantic import TypeAdapter

from vallum.tables.types.online import Scene


def at(*seats, **fields):
    return matches.from_position({"game": "pandemic", "seats": list(seats), **fields}, seed=1)


def with_events(*hands):
    return at(
        *({"role": role, "hand": hand} for role, hand in zip(["medic", "scientist", "researcher"], hands, strict=False))
    )


def test_the_lobby_seats_people_and_bots_with_the_roles_that_they_pick(server):
    ada, bo = gather(server, players=4, start=False, seed=None, first=None)
    assert not {"position", "news", "seed", "moves"} & bo.scene.keys()
    assert bo.get("odds").status_code == bo.get("record").status_code == 400
    assert "already called 'BO'" in Friend(server, ada.table).is_refused("join", name=" BO ")
    assert "it is empty" in Friend(server, ada.table).is_refused("join", name=" \n")
    assert "somebody else" in bo.is_refused("seat", seat="p1")
    assert "host" in bo.is_refused("seat", seat="p3", to="master")
    assert "host" in bo.is_refused("start")
    assert "not started" in ada.is_refused("moves", moves=["end"])
    bo.does("role", seat="P2", role="Operations Expert")
    assert "another seat" in ada.is_refused("role", seat="p1", role="operations-expert")
    assert "another player's" in ada.is_refused("role", seat="p2", role="medic")
    bo.does("seat", seat="p4")
    bo.does("role", seat="p4", role="medic")
    seats = ada.does("start")["room"]["seats"]
    assert [(seat["seat"], seat["person"]) for seat in seats] == [("p1", "host"), ("p2", bo.person), ("p3", bo.person)]
    assert [seat["role"] for seat in seats[1:]] == ["operations-expert", "medic"]
    assert bo.scene["seed"] is None
    assert "host" in bo.is_refused("abandon")
    assert int(ada.does("abandon")["seed"]).bit_length() > 100
    assert "seed" in Friend(server, ada.table).get("record").text


@pytest.mark.parametrize("options", [{"game": "rome-must-fall"}, {"game": "fall-of-rome", "players": 1}])
def test_solo_games_are_not_played_online(server, options):
    assert "by two or more" in server.api.post("v1/tables", json={"name": "Ada", **options}).json()["error"]


def test_only_a_seats_owner_makes_its_moves(server):
    ada, bo = gather_at(server, with_events([], ["airlift"]))
    onlooker = Friend(server, ada.table).joins("Cy")
    assert "another player's" in bo.is_refused("moves", moves=["drive miami"])
    assert "another player's" in ada.is_refused("moves", moves=["play airlift p1 lima"])
    assert "no seat" in onlooker.is_refused("moves", moves=["drive miami"])
    assert "join the table" in Friend(server, ada.table).is_refused("moves", moves=["drive miami"])
    assert ada.is_refused("moves", moves=["drive atlanta"]) == "Ada is already in Atlanta"
    for wrong in (gather(server)[0].key, f"host.{bo.key.partition('.')[2]}", "é".encode().hex()):
        assert Friend(server, ada.table, wrong).get().status_code == 401
    assert "played online" in server.api.get(f"tables/{ada.table}").json()["error"]
    assert server.api.post(f"tables/{ada.table}/moves", json={"revision": 2, "moves": ["end"]}).status_code == 400
    assert server.api.get(f"v1/tables/{server.new('pandemic')}").status_code == 404
    assert ada.plays("Drive  MIAMI")["position"]["seats"][0]["city"] == "miami"
    assert bo.plays("play airlift p2 lima")["position"]["seats"][1]["city"] == "lima"


def test_moving_a_pawn_and_passing_a_card_need_a_yes(server):
    game = at({"role": "dispatcher", "hand": ["atlanta"]}, {"role": "medic"})
    ada, bo = gather_at(server, game)
    before = ada.scene["position"]
    assert ada.post("moves", moves=["drive miami p2"]).status_code == 202
    (question,) = bo.room["questions"]
    assert (question["text"], bo.room["waiting_for"]) == ("Bo, may Ada move your pawn to Miami?", ["p2"])
    assert Friend(server, ada.table).room["questions"][0]["text"] is None
    assert ada.post("reply", question=question["id"], reply="yes").status_code == 403
    ada.plays("drive chicago p2")
    assert bo.post("reply", question=question["id"], reply="yes").status_code == 409
    assert bo.replies("no")["position"] == before

    ada.plays("give atlanta p2")
    assert bo.replies("yes")["position"]["seats"][1]["hand"] == ["atlanta"]
    assert ada.post("moves", moves=["take atlanta p2"]).status_code == 202
    ada.replies("no")
    ada.plays("drive miami p2")
    assert bo.replies("always")["position"]["seats"][1]["city"] == "miami"
    assert ada.post("moves", moves=["drive bogota p2"]).status_code == 200
    bo.does("preferences", always_allow=[])
    assert ada.post("moves", moves=["drive lima p2"]).status_code == 202


def test_an_undo_of_another_players_move_needs_theirs(server):
    ada, bo = gather_at(server, with_events([], ["airlift"]))
    ada.plays("drive miami")
    assert ada.post("undo").status_code == 200
    bo.plays("play airlift p2 lima")
    assert ada.post("undo").status_code == 202
    assert bo.replies("no")["position"]["seats"][1]["city"] == "lima"
    ada.does("undo")
    assert bo.replies("yes")["position"]["seats"][1]["hand"] == ["airlift"]


def test_each_seat_chooses_where_the_game_waits_for_it(server):
    ada, bo, cy = gather_at(server, with_events([], ["airlift"], ["forecast"]), 3)
    cy.does("preferences", pauses="all")
    assert ada.plays("end")["room"]["waiting_for"] == ["p2", "p3"]
    revision = ada.plays("continue")["revision"]
    assert cy.plays("continue")["room"]["waiting_for"] == ["p2"]
    assert "give them" in ada.is_refused("go-on")
    after = bo.does("moves", revision=revision, moves=["continue"])
    assert (after["revision"], after["room"]["waiting_for"]) == (revision + 1, ["p3"])
    cy.does("preferences", pauses="none")
    bo.waits_until(lambda scene: scene["position"]["active"] == "p2")


def test_hold_on_stops_the_table_but_not_for_good(server):
    ada, bo = gather_at(server, with_events([], ["airlift"]), patience=0)
    bo.does("hold")
    assert ada.is_refused("moves", moves=["end"]) == "Bo asked everybody to hold on"
    bo.plays("play airlift p2 lima")
    ada.plays("drive miami")
    bo.does("hold")
    assert ada.does("go-on")["room"]["holding"] == []
    assert "already waited" in bo.is_refused("hold")
    ada.plays("drive bogota")

    ada, bo = gather_at(server, with_events([], ["airlift"]), patience=0)
    assert ada.plays("end")["room"]["waiting_for"] == ["p2"]
    ada.does("go-on")
    ada.waits_until(lambda scene: scene["position"]["active"] == "p2")


def test_an_abandoned_seat_goes_to_a_bot_or_a_newcomer(server):
    ada, bo = gather(server)
    for each in (ada, bo):
        each.does("preferences", pauses="none", always_allow=["pawn", "card"])
    with bo.listening() as socket:
        assert hears(socket, "here")["people"] == [bo.person]
        assert "Bo is here" in ada.is_refused("seat", seat="p2", to="casual")
    cy = Friend(server, ada.table).joins("Cy")
    ada.waits_until(lambda _: ada.post("seat", seat="p2", to=cy.person).is_success)
    assert (cy.room["seats"][1]["person"], cy.room["seats"][1]["always_allow"]) == (cy.person, [])
    ada.does("seat", seat="p2", to="casual")
    ada.plays("end")
    ada.waits_until(lambda scene: scene["position"]["turn"] == 3, 180)
    assert [line["text"] for line in bo.get("chat").json()][-2:] == ["Cy now has seat 2.", "A bot now has seat 2."]


def test_chat_pings_and_presence_reach_everybody_as_text(server):
    ada, bo = gather(server)
    with Friend(server, ada.table).listening() as watcher, bo.listening() as socket:
        assert hears(watcher, "here", lambda here: here and here["people"]) == {"people": [bo.person], "watchers": 1}
        revision = hears(socket, "scene")["revision"]
        ada.does("chat", text=" <b>{hi}</b>\r\n\u202eこんにちは ")
        assert hears(watcher, "chat", lambda lines: lines and lines[-1]["name"])[-1]["text"] == "<b>{hi}</b> こんにちは"
        ada.does("ping", city="São Paulo")
        assert hears(socket, "ping") == {"name": "Ada", "city": "sao-paulo"}
        ada.does("moves", revision=revision, moves=["drive miami"])
        assert [each["text"] for each in hears(socket, "scene")["news"]] == ["Ada goes from Atlanta to Miami."]
    assert "at most 500" in ada.is_refused("chat", text="x" * 501)
    assert "join the table" in Friend(server, ada.table).is_refused("chat", text="hi")


def test_advice_by_invitation_waits_for_a_goal_and_a_request(server):
    ada, bo = gather(server, advice_by_invitation=True)
    assert "stated a goal" in bo.is_refused("suggest", moves=["drive miami"])
    assert "stated a goal" in bo.get("hints").json()["error"]
    assert "whose turn it is" in bo.is_refused("goal", text="Mine", invites=True)
    assert "it is empty" in ada.is_refused("goal", text="", invites=True)
    ada.does("goal", text="Clean up Asia")
    assert "stated a goal" in bo.is_refused("suggest", moves=["drive miami"])
    ada.does("goal", text="Clean up Asia", invites=True)
    assert bo.does("suggest", moves=["drive miami"])["room"]["goal"] == {"text": "Clean up Asia", "invites": True}


def test_the_openapi_document_describes_the_answers(server):
    document = server.api.get("v1/openapi.json").json()
    assert all(path.startswith("/api/v1/tables") for path in document["paths"])
    assert {"join", "seat", "moves", "reply", "chat"} <= {path.rpartition("/")[2] for path in document["paths"]}
    ada, bo = gather(server, start=False)
    TypeAdapter(Scene).validate_python(bo.scene)
    scene = ada.does("start")
    assert scene.keys() == document["components"]["schemas"]["Scene"]["properties"].keys()
    assert TypeAdapter(Scene).validate_python(scene) == scene


def test_the_example_script_takes_a_seat_and_plays_to_the_end(server):
    (host,) = gather(server, 1, start=False, players=2)
    script = Path(__file__).parents[2] / "examples" / "take_a_seat.py"
    command, direct = [sys.executable, script, f"{server.url}#/online/{host.table}"], os.environ | {"no_proxy": "*"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as guest:
        try:
            host.waits_until(lambda scene: scene["room"]["seats"][1]["person"])
            host.does("start")
            host.does("preferences", always_allow=["pawn", "card"], pauses="none")
            while (scene := host.waits_until(lambda now: now["outcome"] or "p1" in now["room"]["waiting_for"]))[
                "moves"
            ]:
                host.post(
                    "moves", revision=scene["revision"], moves=["end" if "end" in scene["moves"] else scene["moves"][0]]
                )
            assert guest.communicate(timeout=30)[0].strip() == scene["prompt"]
        finally:
            guest.kill()
    assert "p2" in {step.seat for step in server.stored_game(host.table).history}
