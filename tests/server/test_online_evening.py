"""An evening goes on: another host, more seats, the next game, and lists that say who is waited for."""

import puzzles
import pytest
from friends import Friend, gather, gather_at, hears

from vallum.service.storage.loading import load
from vallum.service.storage.store import Store
from vallum.tables.online import hosting


def holders(friend):
    room = friend.room
    return [room["people"].get(seat["person"], seat["bot"]) for seat in room["seats"]]


def at_next(friend, route):
    given = friend.does(route)
    return Friend(friend.server, given["id"], given["key"])


def changes_seats(host, route, **body):
    return host.post(route, revision=host.scene["revision"], **body)


def test_a_player_replaces_a_host_who_is_away_and_ends_the_game(server):
    ada, bo = gather(server, patience=0)
    with ada.listening() as socket:
        hears(socket, "here")
        assert "Ada is here" in bo.is_refused("hosting")
    with bo.listening() as socket:
        hears(socket, "here", lambda here: here and here["people"] == [bo.person])
    assert "no seat" in Friend(server, bo.table).joins("Cy").is_refused("hosting")
    assert "host" in bo.is_refused("abandon")
    assert bo.does("hosting")["room"]["host"] == bo.person
    assert bo.get("chat").json()[-1]["text"] == "Bo is now the host."
    assert "host" in ada.is_refused("abandon")
    assert bo.does("abandon")["status"] == "abandoned"


def test_a_host_who_plays_gets_the_tables_patience_and_one_who_left_their_seat_none(server):
    ada, bo = gather(server, patience=3600)
    assert "more seconds" in bo.is_refused("hosting")
    ada.does("seat", seat="p1", to="nobody")
    assert bo.does("hosting")["room"]["host"] == bo.person


def test_the_patience_runs_from_when_the_host_left(server, monkeypatch):
    _, bo = gather(server, patience=60)
    store = Store(server.folder)
    table = load(store, bo.table)
    store.close()
    monkeypatch.setattr(hosting.time, "time", lambda: table.stored.updated + 1000)
    waits = [hosting.takeover_wait(table, bo.person, [], at) for at in (None, table.stored.updated + 980)]
    assert waits == [0, 40]


def test_the_host_hands_the_table_on_and_its_maker_can_take_it_back(server):
    ada, bo = gather(server, start=False)
    assert "host" in bo.is_refused("hosting", to=ada.person)
    assert "nobody at this table" in ada.is_refused("hosting", to="guest-0")
    ada.does("hosting", to=bo.person)
    assert "host" in ada.is_refused("start")
    bo.does("start")
    with bo.listening() as socket:
        hears(socket, "here")
        assert ada.does("hosting")["room"]["host"] == ada.person


def test_a_new_host_has_no_way_to_a_private_hand(server):
    ada, bo = gather(server, patience=0, private_hands=True)
    before = bo.scene["position"]
    assert bo.does("hosting")["position"] == before
    assert "private" in bo.is_refused("seat", seat="p1")
    assert bo.does("seat", seat="p1", to="nobody")["position"] == before
    assert "private" in bo.is_refused("seat", seat="p1")
    ada.does("seat", seat="p1")


@pytest.mark.parametrize(("game", "most"), [("pandemic", 4), ("fall-of-rome", 5)])
def test_the_lobby_gains_and_loses_seats(server, game, most):
    ada, bo = gather(server, start=False, game=game)
    assert changes_seats(bo, "add-seat").status_code == 403
    for _ in range(most - 2):
        changes_seats(ada, "add-seat").raise_for_status()
    assert f"from 2 to {most} seats" in changes_seats(ada, "add-seat").json()["error"]
    cy, role = Friend(server, ada.table).joins("Cy"), "medic" if game == "pandemic" else "consul"
    cy.does("seat", seat="p4")
    cy.does("role", seat="p4", role=role)
    assert "Cy has that seat" in changes_seats(ada, "remove-seat", seat="p4").json()["error"]
    revision = ada.scene["revision"]
    assert [ada.post("remove-seat", seat="p3", revision=revision).status_code for _ in range(2)] == [200, 409]
    assert ada.scene["summary"]["roles"] == []
    assert ada.does("start")["room"]["seats"][2]["role"] == role
    assert holders(ada) == ["Ada", "Bo", "Cy"]
    assert "already started" in changes_seats(ada, "add-seat").json()["error"]


def test_a_seat_that_was_added_and_removed_leaves_the_seeds_deal(server):
    plain, _ = gather(server, seed="5")
    ada, _ = gather(server, seed="5", start=False)
    changes_seats(ada, "add-seat").raise_for_status()
    changes_seats(ada, "remove-seat", seat="p3").raise_for_status()
    assert ada.does("start")["position"] == plain.scene["position"]


def test_everybody_plays_again_in_their_seats_with_a_new_deal(server):
    ada, bo, cy = gather(server, 3, private_hands=True, difficulty="heroic")
    assert "over" in bo.is_refused("again")
    ada.does("seat", seat="p3", to="casual")
    ada.does("abandon")
    assert bo.post("follow").status_code == 404
    watcher = Friend(server, ada.table).joins("Di")
    assert "no seat" in watcher.is_refused("again")
    new_bo, new_cy, new_ada = at_next(bo, "again"), at_next(cy, "again"), at_next(ada, "follow")
    assert new_bo.table == new_cy.table == new_ada.table == ada.room["next_table"] != ada.table
    assert holders(new_ada) == ["Ada", "Bo", "Cy"]
    assert at_next(Friend(server, ada.table).joins("Eve"), "follow").room["you"]
    assert Friend(server, ada.table).post("follow").status_code == 403
    assert Friend(server, new_bo.table, bo.key).get().status_code == 401
    lobby = new_cy.scene
    assert (lobby["settings"]["private_hands"], lobby["summary"]["difficulty"]) == (True, "heroic")
    assert "host_knows_deal" not in lobby["summary"]
    new_bo.does("start")  # the old host was not connected
    assert new_bo.does("abandon")["seed"] != ada.scene["seed"]


def test_a_next_game_that_was_deleted_can_be_made_afresh(server):
    ada, _ = gather(server)
    ada.does("abandon")
    first = at_next(ada, "again")
    first.does("abandon")
    server.api.post(f"tables/{first.table}/delete").raise_for_status()
    assert ada.post("follow").status_code == 404
    assert at_next(ada, "again").table != first.table


def test_a_guest_cannot_make_tables_without_end(public):
    ada, bo = gather(public)
    ada.does("hosting", to=bo.person)
    assert bo.post("host").status_code == 403  # which would give the key of the table's maker
    for _ in range(10):
        bo.does("abandon")
        bo = at_next(bo, "again")
    bo.does("abandon")
    assert "too many new games" in bo.is_refused("again")
    assert bo.room["next_table"] is None


def test_both_lists_say_who_is_waited_for(server):
    ada, bo = gather_at(server, puzzles.needs_a_card())

    def waited_for():
        (row,) = (row for row in server.api.get("tables?playing=true").json()["tables"] if row["id"] == ada.table)
        assert row == bo.get("listing").json()
        assert row["settled"] == 3
        return row["waiting"]

    assert waited_for() == [{"holder": ada.person, "name": "Ada"}]
    ada.plays("drive delhi")
    ada.plays("take delhi p2")
    assert waited_for() == [{"holder": bo.person, "name": "Bo"}]
