"""The daily deal and links on a real server. The dates are fixed, as the page names them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from friends import gather

from vallum.service.storage.store import Store
from vallum.tables.links import read_link

DAY, NEXT_DAY, LATER = "2027-01-01", "2027-01-02", "2027-01-04"
DICE = "rome-must-fall"


def begin(server, day=DAY, game=DICE):
    return server.api.post(f"daily/{day}/{game}", json={}).raise_for_status().json()["id"]


def deal(server, day=DAY, game=DICE):
    return server.api.get(f"daily/{day}/{game}").raise_for_status().json()


def move(server, table):
    return server.play(table, str(server.stored_game(table).legal_moves()[-1]))


def finish(server, table):
    game = server.stored_game(table)
    while not game.outcome:
        game.play(last := str(game.legal_moves()[-1]))
        server.play(table, last)
    return table


def refusal(answer):
    assert answer.is_client_error
    return answer.json()["error"]


def test_two_servers_and_many_tabs_make_one_table(server, start_server):
    servers = [server, start_server(server.folder)] * 4
    assert [each["result"] for each in server.api.get(f"daily/{DAY}").json()] == [None] * 3
    with ThreadPoolExecutor(len(servers)) as tabs:
        (table,) = set(tabs.map(begin, servers))
    assert [row["id"] for row in server.api.get("tables?playing=true").json()["tables"]] == [table]
    assert deal(server)["result"]["state"] == "playing"
    assert server.scene(table)["seed"] is None
    assert "once yours is over" in refusal(server.api.post(f"daily/{DAY}/{DICE}/bot", json={}))
    assert "once yours is over" in refusal(server.api.post(f"daily/{DAY}/{DICE}/watch", json={}))
    assert "daily deal cannot be corrected" in refusal(server.api.get(f"tables/{table}/position"))
    assert refusal(server.api.get("daily/2027-02-30")).startswith("day:")
    assert "no daily deal" in refusal(server.api.post(f"daily/{DAY}/chess", json={}))


def test_a_result_notes_help_and_outlives_its_game(server, start_server):
    table = begin(server)
    for _ in range(2):
        server.api.get(f"tables/{table}/survival").raise_for_status()
    move(server, table)
    server.post(table, "undo").raise_for_status()
    tomorrows = finish(server, begin(server, NEXT_DAY))
    assert deal(server, NEXT_DAY)["streak"] == 1
    finish(server, table)
    result = deal(server)["result"]
    assert (result["state"], result["hints"], result["undos"], result["seen"]) == ("lost", 1, 1, False)
    assert [deal(server, day)["streak"] for day in (DAY, NEXT_DAY, "2027-01-03", LATER)] == [1, 2, 2, 0]

    again = server.api.post(f"tables/{table}/again", json={}).json()["id"]
    server.post(again, "abandon").raise_for_status()
    assert begin(server) == table
    for each in (table, tomorrows):
        server.api.post(f"tables/{each}/delete", json={}).raise_for_status()
    restarted = start_server(server.folder)
    assert deal(restarted)["result"] == result | {"table": None}
    assert deal(restarted, NEXT_DAY)["streak"] == 2
    assert "had your go" in refusal(restarted.api.post(f"daily/{DAY}/{DICE}", json={}))


def test_a_hint_and_a_chance_of_winning_are_noted_but_odds_are_not(server):
    for day, route, hints in ((DAY, "hints", 1), (NEXT_DAY, "chance", 1), (LATER, "odds", 0)):
        table = begin(server, day, "pandemic")
        revision = server.scene(table)["revision"]
        server.api.get(f"tables/{table}/{route}").raise_for_status()
        assert (deal(server, day, "pandemic")["result"]["hints"], server.scene(table)["revision"]) == (hints, revision)


def test_a_deal_that_was_opened_by_a_link_is_noted_and_abandoning_is_no_streak(server):
    table = begin(server)
    link = server.api.get(f"tables/{table}/share").json()["deal"]
    assert server.api.post("links/read", json={"link": link, "day": DAY}).json()["is_daily"]
    server.api.post("links/open", json={"link": link}).raise_for_status()
    server.post(table, "abandon").raise_for_status()
    found = deal(server)
    assert (found["result"]["state"], found["result"]["seen"], found["streak"]) == ("abandoned", True, 0)
    assert not server.api.post("links/read", json={"link": link, "day": DAY}).json()["is_daily"]
    assert begin(server) == table


def test_a_damaged_game_can_be_deleted_and_begun_again(server):
    table = begin(server)
    with closing(Store(server.folder)) as store:
        store.write("UPDATE tables SET record = 'torn'")
    server.api.post(f"tables/{table}/delete", json={}).raise_for_status()
    assert begin(server) != table
    assert deal(server)["result"]["seen"]


def test_an_online_game_has_no_link_until_it_is_over(public):
    host, guest = gather(public)
    for asker in (host, guest):
        assert "give away" in refusal(asker.get("share"))
    assert "online" in refusal(public.api.get(f"tables/{host.table}/share"))
    host.does("abandon")
    assert read_link(guest.get("share").json()["deal"]).seed == 1
