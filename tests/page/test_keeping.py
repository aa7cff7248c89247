"""What is kept, and for whom: deleted and damaged games, decks on two screens, phones, and servers under sub-paths."""

import json
import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import matches
import pytest
from friends import gather
from playwright.sync_api import expect
from server.test_storage import DECK, played_to_the_end, sql
from servers import PUBLIC_URL

COMPILING = {"timeout": 300_000}


def as_host(player):
    player.page.goto(f"{player.server.url}#/host/{player.server.host_key}")
    player.page.locator(".boxes").wait_for()
    return player


def with_storage(player, items):
    """As the first release left it."""
    once = f"if (!localStorage.visited) Object.assign(localStorage, {json.dumps(items | {'visited': 1})})"
    player.page.add_init_script(f"if (location.protocol === 'http:') {once}")
    return player


def scan(laptop, phone):
    laptop.press("Use on my phone")
    expect(link := laptop.page.get_by_label("Your own link")).not_to_have_value("")
    phone.page.goto(f"{phone.server.url}#{link.input_value().partition('#')[2]}")
    laptop.press("Close")


def turn(player, card):
    player.click(f'[data-pick="{card}"]')


def has_entries(player, count):
    player.page.locator(f'[data-entries="{count}"]').wait_for()


@pytest.mark.parametrize("phone", [False, True])
def test_a_past_game_is_deleted_and_brought_back_even_after_a_reload(phone, server, sit_down):
    player, playing = sit_down(phone=phone), server.new("fall-of-rome")
    _, table = played_to_the_end(server.folder), played_to_the_end(server.folder)
    page, row = player.page, player.page.locator(f'[data-listed="{table}"]')
    page.goto(server.url)
    player.sees(".progress caption", "won of 2")
    expect(page.locator(f'[data-listed="{playing}"] button')).to_have_count(0)
    with player.in_haste():
        row.get_by_role("button", name="Delete").dblclick(delay=100)
    player.sees(".progress caption", "won of 1")
    assert player.serious_faults() == []
    player.press("Undo")
    player.sees(".progress caption", "won of 2")
    row.get_by_role("button", name="Delete").click()
    expect(row).to_contain_text("Deleted")
    page.reload()
    player.click(".recently-deleted summary")
    expect(row).to_have_count(0)
    player.press("Restore")
    row.get_by_role("link").click()
    page.locator("dialog.ending").wait_for()


def test_a_damaged_game_is_named_as_such_and_the_others_are_listed(server, sit_down):
    player, (sound, broken) = sit_down(), (played_to_the_end(server.folder) for _ in range(2))
    sql(server.folder, "UPDATE tables SET summary = '{' WHERE id = ?", broken)
    player.page.goto(server.url)
    player.sees(f'[data-listed="{sound}"]', "Pandemic")
    player.sees(f'[data-listed="{broken}"]', "Damaged")
    player.sees(".progress", "Not counted: 1 game whose result is damaged.")
    assert player.serious_faults() == []
    player.click(f'[data-listed="{broken}"] a')
    player.sees(".missing", "is damaged; no other game is affected.")
    player.press("Delete")
    player.sees(".missing", "Deleted")
    player.click(".missing a")
    expect(player.page.locator("[data-listed]")).to_have_count(1)
    player.expect_refusals()


def test_a_deck_is_one_and_the_same_in_two_tabs_and_on_a_phone(public, sit_down):
    first, second, phone = as_host(sit_down(at=public)), as_host(sit_down(at=public)), sit_down(at=public, phone=True)
    for player in (first, second):
        player.page.goto(f"{public.url}#/deck/pandemic")
        has_entries(player, 0)
    turn(first, "paris")
    has_entries(second, 1)
    scan(first, phone)
    has_entries(phone, 1)
    turn(phone, "tokyo")
    for player in (first, second, phone):
        has_entries(player, 2)
    expect(phone.page.get_by_role("button", name="Use on my phone", include_hidden=True)).to_have_count(0)
    for player in (first, phone):
        player.click(".brand")
        player.sees(".listed", "Only the Infection deck2 cards")
    expect(phone.page.locator(".boxes")).to_have_count(0)


def test_an_entry_from_a_screen_that_is_behind_is_refused_and_shown_the_deck(server, sit_down):
    player = sit_down()
    player.page.route("**/decks/*?after=1", lambda route: route.fulfill(body="null"))
    player.page.goto(f"{server.url}#/deck/pandemic")
    has_entries(player, 0)
    deck = f"decks/{player.page.url.rpartition('/')[2]}"
    server.api.post(f"{deck}/enter", json={"revision": 1, "entry": "top lima"}).raise_for_status()
    turn(player, "paris")
    player.sees(".toast", "had already changed on another screen")
    player.page.unroute_all()
    has_entries(player, 1)
    turn(player, "paris")
    has_entries(player, 2)
    assert server.api.get(deck).json()["entries"] == ["top lima", "top paris"]
    player.expect_refusals()


@pytest.mark.parametrize("is_host", [True, False], ids=["the host", "a phone whose host's key was retired"])
def test_a_deck_that_the_browser_kept_opens_and_goes_on(is_host, public, sit_down):
    kept = {"vallum.deck.pandemic": DECK, "vallum.key.server": public.host_key if is_host else "host.retired"}
    player = with_storage(sit_down(at=public), kept)
    player.page.goto(f"{public.url}#/deck/pandemic")
    has_entries(player, 7)
    player.press("Undo")
    has_entries(player, 6)
    player.page.goto(f"{public.url}?again#/deck/pandemic")
    has_entries(player, 6)
    player.click(".brand")
    player.sees(".listed", "6 cards")
    expect(player.page.locator(".boxes")).to_have_count(int(is_host))
    deck = player.page.locator(".listed").first.get_attribute("href")
    expect(as_host(player).page.locator(f'.listed[href="{deck}"]')).to_have_count(1)


@pytest.mark.parametrize("name", ["pandemic", "rome-must-fall"])
def test_a_phone_does_all_that_its_game_offers_and_is_offered_no_more(name, public, sit_down):
    """A refused request would be an error on the console."""
    game = matches.new_game(name, seed=1)
    body = {"position": game.position(), "purpose": "companion"}
    table = public.api.post("positions", json=body).raise_for_status().json()["id"]
    laptop, phone = as_host(sit_down(at=public)), sit_down(at=public, phone=True)
    laptop.visit(table)
    scan(laptop, phone)
    page = phone.page
    phone.press("Hint")
    expect(page.locator(".hint-choice, .counsel-plan li").first).to_be_visible(**COMPILING)
    expect(page.locator(".solve")).to_have_count(0)
    if name == "pandemic":
        with page.expect_response("**/odds") as odds:
            page.keyboard.press("o")
        assert odds.value.ok
    phone.press("Settings and help")
    page.get_by_role("link", name="Edit this position").click()
    if name == "pandemic":
        page.get_by_role("radio", name="Tracks").check()
    field = "outbreaks" if name == "pandemic" else "fires"
    phone.press(f"{field.capitalize()}: one more")
    expect(page.locator("footer button")).to_have_count(1)
    expect(page.get_by_role("button", name="Share as a link")).to_have_count(0)
    expect(page.locator("footer button")).to_have_attribute("aria-disabled", "false")
    phone.click("footer button")
    for player in (phone, laptop):
        player.page.locator(f'[data-table="{table}"][data-revision="2"]').wait_for()
    assert public.stored_game(table).position()[field] == 1
    public.post(table, "abandon").raise_for_status()
    phone.press("Review")
    expect(page.locator(".review > p, .reviewed")).to_be_visible(**COMPILING)
    expect(page.locator(".again")).to_have_count(0)
    phone.click(".brand")
    expect(page.locator(".listed")).to_have_count(1)
    page.goto(f"{public.url}#/editor/{name}")
    phone.sees(".missing", "Only this server's host")


class SubPaths(BaseHTTPRequestHandler):
    """A proxy on loopback, with one server under `/1/` and another under `/2/`."""

    def do_GET(self):
        _, name, path = self.path.split("/", 2)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection("127.0.0.1", self.server.ports[name])) as upstream:
            upstream.request(self.command, f"/{path}", body, dict(self.headers))
            answer = upstream.getresponse()
            self.send_response(answer.status)
            for header in ("Content-Type", "Content-Encoding"):
                if answer.getheader(header):
                    self.send_header(header, answer.getheader(header))
            self.end_headers()
            self.wfile.write(answer.read())

    do_POST = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass


def test_two_servers_under_one_origin_keep_their_own_keys_and_drafts(public, start_server, sit_down):
    other = start_server(public_url=PUBLIC_URL)
    with ThreadingHTTPServer(("127.0.0.1", 0), SubPaths) as proxy:
        proxy.ports, origin = {"1": public.port, "2": other.port}, f"http://127.0.0.1:{proxy.server_port}/"
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        player, bo = sit_down(at=SimpleNamespace(url=origin)), gather(other)[1]
        page = player.page
        with_storage(player, {"vallum.key.server": public.host_key, f"vallum.key.{bo.table}": bo.key})
        page.goto(f"{origin}2/")
        player.sees(".listed", "Ada, Bo")
        page.goto(f"{origin}2/#/host/{other.host_key}")
        for name in "212":
            page.goto(f"{origin}{name}/?again")
            page.locator(".boxes").wait_for()
        for name, expected in (("1", 1), ("2", 1), ("2", 2)):
            page.goto(f"{origin}{name}/?{expected}#/editor/rome-must-fall")
            player.press("Fires: one more")
            with page.expect_download() as saved:
                expect(page.get_by_role("button", name="Save a file")).to_have_attribute("aria-disabled", "false")
                player.press("Save a file")
            assert json.loads(saved.value.path().read_text())["fires"] == expected
        proxy.shutdown()


def test_on_a_phone_the_games_in_progress_come_before_the_new_ones_without_hiding_them(server, sit_down):
    for _ in range(8):
        server.new("pandemic")
    page = sit_down(phone=True).page
    page.goto(server.url)
    waiting, box = page.locator(".listed").first, page.locator(".box").first
    expect(waiting).to_be_in_viewport(ratio=1)
    expect(box).to_be_in_viewport(ratio=1)
    assert waiting.bounding_box()["y"] < box.bounding_box()["y"]
