"""The service worker: playing with no connection, and an update under an open game."""

import io
import json
import shutil
import subprocess

from PIL import Image
from playwright.sync_api import expect
from static_host import PATH, SITE

from vallum.engine.registry import base_games, specs

HINT = ".hint-choice, .counsel-chance"


def caches(player):
    return set(player.page.evaluate("caches.keys()"))


def version(player):
    return player.page.locator("html").get_attribute("data-version")


def wait_until_kept(player):
    """Installing the app has the rest fetched at once, which otherwise waits for a move or for some seconds."""
    player.page.evaluate("dispatchEvent(new Event('appinstalled'))")
    player.sees("[data-offline]", "works offline")


def next_version(folder):
    """The same site, but each part has another date in its gzip header, and so another address."""
    parts = shutil.copytree(SITE.with_name("site-parts"), folder / "parts")
    for part in parts.rglob("*.gz"):
        content = part.read_bytes()
        part.write_bytes(content[:4] + b"\1" + content[5:])
    subprocess.run(["node", "tools/site.js", parts, folder / "site"], cwd=SITE.parents[1] / "web", check=True)
    return folder / "site"


def test_after_one_visit_every_game_has_its_bots_and_hints_offline(host, visit):
    first = visit(offline=True, pauses="none")
    wait_until_kept(first)
    parts = [path for path, _ in host.asked if path.endswith(".bin")]
    assert len(parts) == len(set(parts))
    manifest = first.page.context.new_cdp_session(first.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    assert "maskable" in [icon.get("purpose") for icon in icons]
    for icon in icons:
        picture = Image.open(io.BytesIO((SITE / icon["src"]).read_bytes()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]

    host.is_down = True
    first.page.close()
    player = visit(beside=first, route="?from=a-friend")
    for name in base_games():
        player.click(f'[data-rules="{name}"]')
        expect(player.find("[data-section]")).not_to_have_count(0)
        player.press("Close")
    for spec in (each for each in specs() if each.has_search or each.has_solver):
        player.deal(spec, seed="3")
        player.press("Hint")
        player.sees(HINT, "%")
    player.see_a_teammate_move()
    player.expect_refusals()  # of the search for an update


def test_an_update_leaves_an_open_game_its_own_files_and_other_sites_their_caches(host, visit, tmp_path):
    player = visit(offline=True)
    wait_until_kept(player)
    old = version(player)
    neighbours = {f"vallum:{path}:{old}" for path in ("/games/", f"{PATH}beta/")}
    player.page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name))).then(() => {})", [*neighbours])
    player.start("rome-must-fall", seed=3)

    host.folders[PATH] = next_version(tmp_path)
    player.page.evaluate("dispatchEvent(new Event('online'))")
    player.sees(".site-status", "A new version of Vallum is ready")
    other = visit(beside=player)
    other.sees("[data-offline]", "works offline")
    new = version(other)
    assert new != old
    assert caches(other) == {f"vallum:{PATH}:{old}", f"vallum:{PATH}:{new}", *neighbours}
    other.page.close()

    # NumPy is first needed now, and the host has only the new version's.
    player.press("Hint")
    player.sees(".counsel-chance", "%")
    before = player.revision
    player.page.locator(".counsel:not(.stale) > .button").click()
    player.settle(before)
    table, revision = player.table, player.revision

    with player.page.expect_navigation():
        player.press("Update now")
    player.settle(None)
    assert (version(player), player.table, player.revision) == (new, table, revision)
    player.go("")
    player.sees("[data-offline]", "works offline")
    assert caches(player) == {f"vallum:{PATH}:{new}", *neighbours}

    # A site in a folder of this one is not answered for by this one's service worker.
    host.folders[f"{PATH}beta/"] = SITE
    player.page.goto(f"{host.url}beta/")
    assert version(player) == old
