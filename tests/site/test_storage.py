"""Nothing is lost: the site's store in a real IndexedDB."""

import json
from pathlib import Path

from playwright.sync_api import expect
from site_player import PATIENCE
from static_host import PATH, SITE

SAMPLES = Path(__file__).parents[1] / "samples"
NAME = "`vallum:${new URL('.', location.href).pathname}`"
LAY_OUT = f"""({{ version, head, items }}) => new Promise((resolve) => {{
    const request = indexedDB.open({NAME}, version);
    request.onupgradeneeded = () => {{
        const store = request.result.createObjectStore("items", {{ keyPath: "key" }});
        store.createIndex("change", "change");
        for (const item of items) store.put(item);
        request.result.createObjectStore("head").put(head, "head");
    }};
    request.onsuccess = () => resolve(request.result.close());
}})"""
READ = f"""() => new Promise((resolve) => {{
    indexedDB.open({NAME}).onsuccess = ({{ target: {{ result: database }} }}) => {{
        database.transaction("items").objectStore("items").getAll().onsuccess = ({{ target }}) => {{
            database.close();
            resolve({{ version: database.version, items: target.result }});
        }};
    }};
}})"""
ERASE = f"() => new Promise((resolve) => {{ indexedDB.deleteDatabase({NAME}).onsuccess = resolve; }}).then(() => {{}})"


WATCH_WRITES = """() => {
    const [{ transaction }, { put }] = [IDBDatabase.prototype, IDBObjectStore.prototype];
    Object.assign(self, { durabilities: [], isFull: false, isRefused: false });
    IDBDatabase.prototype.transaction = function (...given) {
        if (isRefused) throw new DOMException("", "SecurityError");
        const begun = transaction.apply(this, given);
        if (begun.mode === "readwrite") durabilities.push(begun.durability);
        return begun;
    };
    IDBObjectStore.prototype.put = function (...given) {
        if (isFull && this.name === "head") throw new DOMException("", "QuotaExceededError");
        return put.apply(this, given);
    };
}"""
SAMPLE = json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))


def arriving_with(visit, host, tmp_path, store, **options):
    """The store is laid out by an empty page at the site's address, before the site first runs."""
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">')
    host.folders[PATH] = tmp_path
    player = visit(**options)
    player.page.evaluate(LAY_OUT, store)
    host.folders[PATH] = SITE
    player.page.add_init_script("navigator.storage.persist = async () => (window.hasAskedToPersist = true)")
    player.page.reload()
    player.wait_for_python()
    return player


def shows(player, selector, text):
    expect(player.page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def saved_games(player):
    with player.page.expect_download() as download:
        player.press("Save all games as a file")
    return {game["id"]: game for game in json.loads(Path(download.value.path()).read_bytes())["games"]}


def test_every_move_is_stored_and_seen_by_another_tab_and_one_that_cannot_be_is_not_made(visit, host, tmp_path):
    player = arriving_with(visit, host, tmp_path, SAMPLE)
    page = player.page
    other = visit(beside=player)
    for each in (player, other):
        expect(each.page.locator(".in-progress [data-listed]")).to_have_count(3, timeout=PATIENCE)
    worker = next(each for each in page.workers if "service" in each.url)
    worker.evaluate(WATCH_WRITES)

    player.start("pandemic", seed=1)
    table, first = player.table, player.revision
    other.click(f'[data-listed="{table}"] a')
    other.settle(None)
    player.click_city("chicago")
    player.settle(first)
    stored = page.evaluate(READ)
    assert "drive chicago" in next(item["text"] for item in stored["items"] if item["key"] == f"saved/{table}")
    other.settle(first)
    assert other.revision == player.revision == first + 1
    assert set(worker.evaluate("durabilities")) == {"strict"}
    assert page.evaluate("window.hasAskedToPersist")

    worker.evaluate("isFull = true")
    player.click_city("montreal")
    shows(player, "dialog", "no room left")
    assert (player.revision, page.evaluate(READ)) == (first + 1, stored)
    assert saved_games(player)[table]["record"].rstrip().endswith("drive chicago")
    player.press("Close")
    worker.evaluate("isFull = false")
    player.click_city("montreal")
    player.settle(first + 1)
    expect(page.locator(".not-stored")).to_have_count(0, timeout=PATIENCE)
    other.settle(first + 1)

    worker.evaluate("isRefused = true")
    page.go_back()
    shows(player, "dialog", "does not let the site store")
    player.press("Close")
    worker.evaluate("isRefused = false")
    player.click(f'[data-listed="{table}"] a')
    player.settle(None)
    expect(page.locator(".not-stored")).to_have_count(0, timeout=PATIENCE)

    host.folders["/other/"] = SITE
    other.page.goto("about:blank")
    other.is_own = lambda url: host.origin in url
    other.page.goto(f"{host.origin}/other/")
    other.wait_for_python()
    assert saved_games(other) == {}

    page.evaluate(ERASE)
    player.click_city("chicago")
    shows(player, "dialog", "has been erased")
    games = saved_games(player)
    assert len(games) == 5
    assert games[table]["record"].rstrip().endswith("drive montreal")


def test_a_newer_store_is_left_alone_and_one_can_play_without_it(visit, host, tmp_path):
    player = arriving_with(visit, host, tmp_path, SAMPLE | {"version": 99}, phone=True)
    page = player.page
    before = page.evaluate(READ)
    shows(player, "dialog", "A newer version of Vallum")
    player.press("Play without storing")
    page.get_by_label("Open a file of games").set_input_files(SAMPLES / "backup-1.json")
    shows(player, ".backups", "6 games added.")
    expect(page.locator(".in-progress [data-listed]")).to_have_count(4, timeout=PATIENCE)

    player.click('[data-game="pandemic"]')
    player.click('label:has(input[value="online"])')
    shows(player, "dialog", "python -m vallum")
    player.click('label:has(input[value="alone"])')
    player.press("Start")
    player.settle(None)
    player.click(".not-stored")
    shows(player, "dialog", "Nothing that you play now is stored")
    assert len(saved_games(player)) == 6
    assert page.evaluate(READ) == before
