"""Nothing is lost: the site's store in a real IndexedDB."""

import json
from pathlib import Path

from playwright.sync_api import expect
from site_player import PATIENCE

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


def arriving_with(visit, store, **options):
    """The store is laid out from a plain file of the site, before the site first runs."""
    player = visit(route="index.html", **options)
    player.page.evaluate(LAY_OUT, store)
    return player


def sample_store():
    return json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))


def saved_file(player):
    with player.page.expect_download() as download:
        player.press("Save all games as a file")
    return Path(download.value.path()).read_bytes()


def move(player):
    """The first button that ends the turn or its set-up would do; this one is in the sample's Pandemic game."""
    before = player.revision
    player.click_city("chicago")
    player.settle(before)
