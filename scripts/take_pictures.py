"""Retakes the pictures of the page in the README and the manual, from seeded games."""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import Browser, sync_playwright

import vallum

IMAGES = Path(__file__).parents[1] / "docs" / "images"
LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "device_scale_factor": 2}
COMPILING_MS = 600_000
DOUBLE_CLICK_MS = 600
"""The page ignores a click that comes sooner than this on something that has just appeared."""

POSITIONS: dict[str, dict[str, Any]] = {
    "pandemic": {
        "seats": [
            {"role": "medic", "city": "cairo", "hand": ["paris", "lima", "delhi", "tehran", "osaka", "airlift"]},
            {"role": "scientist", "city": "hong-kong", "hand": ["tokyo", "manila", "seoul", "bogota"]},
            {"role": "dispatcher", "city": "atlanta", "hand": ["lagos", "miami", "santiago", "forecast"]},
            {"role": "researcher", "city": "sao-paulo", "hand": ["moscow", "karachi", "mumbai", "essen"]},
        ],
        "cubes": {
            **{city: {"blue": count} for city, count in {"chicago": 1, "london": 2, "madrid": 1, "milan": 1}.items()},
            **{city: {"yellow": count} for city, count in {"lagos": 3, "kinshasa": 2, "lima": 3, "bogota": 1}.items()},
            **{city: {"black": count} for city, count in {"baghdad": 3, "tehran": 1, "cairo": 2, "chennai": 1}.items()},
            **{city: {"red": count} for city, count in {"shanghai": 3, "osaka": 2, "jakarta": 1, "sydney": 2}.items()},
            "istanbul": {"black": 2, "blue": 1},
            "khartoum": {"yellow": 1, "black": 1},
            "mexico-city": {"yellow": 2},
        },
        "stations": ["atlanta", "cairo", "hong-kong"],
        "cured": ["blue"],
        "outbreaks": 5,
        "epidemics": 3,
        "turn": 13,
        "actions": 3,
        "piles": [{"cards": 6, "epidemic": True}, {"cards": 10, "epidemic": True}],
        "infection_deck": [["lagos", "baghdad", "osaka", "london", "mexico-city"]],
        "infection_discard": ["lima", "shanghai", "istanbul", "sydney"],
    },
    "fall-of-rome": {
        "seats": [
            {
                "role": "magister-militum",
                "city": "aquileia",
                "hand": ["tingi/black", "genua/white", "patrae/green", "narbo/white", "sinope/blue", "carpe-diem"],
            },
            {"role": "consul", "city": "lugdunum", "hand": ["corduba/black", "cesarea/black", "athenae/black"]},
            {"role": "regina-foederata", "city": "constantinopolis", "hand": ["tyras/white", "carnuntum/blue"]},
            {"role": "praefectus-classis", "city": "carthago", "hand": ["lutetia/green", "iuvavum/green"]},
        ],
        "cubes": {
            **{city: {"orange": count} for city, count in {"gesoriacum": 3, "londinium": 1, "lutetia": 2}.items()},
            **{city: {"black": count} for city, count in {"burdigala": 1, "caesaraugusta": 2, "corduba": 3}.items()},
            **{city: {"white": count} for city, count in {"tyras": 3, "narona": 2, "patrae": 1}.items()},
            **{city: {"blue": count} for city, count in {"chersonesus": 2, "sinope": 1, "aquileia": 1}.items()},
            "mogontiacum": {"orange": 1, "black": 2},
            "carnuntum": {"green": 3, "blue": 2},
            "philippopolis": {"green": 1, "white": 2},
            "iuvavum": {"green": 2},
        },
        "legions": {"aquileia": 3, "roma": 2, "lugdunum": 1, "constantinopolis": 2, "ravenna": 1},
        "forts": ["roma", "lugdunum", "constantinopolis"],
        "allies": ["orange"],
        "decline": 5,
        "revolts": 3,
        "turn": 13,
        "actions": 3,
        "piles": [{"cards": 7, "revolt": True}, {"cards": 9, "revolt": True}],
        "barbarian_deck": [["tyras/white", "carnuntum/green", "lutetia/orange", "iuvavum/green", "sinope/blue"]],
    },
    "rome-must-fall": {
        "turn": 8,
        "fires": 2,
        "red_dice": 1,
        "lost": {"vandals": 4, "visigoths": 3, "franks": 1, "war-at-sea": 3, "huns": 2, "ostrogoths": 1},
    },
}


def late_game(name: str) -> vallum.Game:
    position = {"game": name, **POSITIONS[name]}
    if "piles" in position:
        cards = vallum.from_position(position).position()["unseen"]
        random.Random(1).shuffle(cards)
        left = sum(pile["cards"] - 1 for pile in position["piles"])
        position |= {"unseen": cards[:left], "discard": cards[left:]}
    return vallum.from_position(position, seed=1)


def first_turn(name: str) -> vallum.Game:
    return vallum.new_game(name, seed=2)


def lost_game(name: str) -> vallum.Game:
    game, bot = vallum.new_game(name, seed=2), vallum.bot("random")
    while not game.outcome:
        game.play(bot.choose(game))
    return game


@dataclass(frozen=True)
class Picture:
    game: str
    phone: bool = False
    clicks: tuple[str, ...] = ()
    awaited: str = ".dock"
    set_up: Callable[[str], vallum.Game] = late_game


HINT = ('.tool:has-text("Hint")',)
PICTURES = {
    "fall-of-rome": Picture("fall-of-rome"),
    "fall-of-rome-phone": Picture("fall-of-rome", phone=True),
    "pandemic": Picture("pandemic", clicks=('.tool:has-text("Odds")',), awaited=".odds-tag"),
    "pandemic-phone": Picture("pandemic", phone=True),
    "rome-must-fall": Picture("rome-must-fall"),
    "rome-must-fall-phone": Picture("rome-must-fall", phone=True),
    "hint": Picture("pandemic", clicks=HINT, awaited=".table:has(.hint-choice) .chance-bar", set_up=first_turn),
    "survival": Picture("rome-must-fall", clicks=HINT, awaited=".after"),
    "review": Picture(
        "pandemic",
        clicks=('dialog button:has-text("Review")', ".moments button"),
        awaited=".table:has(.better) .hint-badge",
        set_up=lost_game,
    ),
}


@contextmanager
def served() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "vallum", "serve", "--no-browser", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield server.stdout.readline().split()[-1]
            finally:
                server.terminate()


def take(browser: Browser, url: str, picture: Picture, path: Path) -> None:
    record = picture.set_up(picture.game).record()
    table = httpx.post(f"{url}api/records", content=record, trust_env=False, timeout=60).raise_for_status().json()
    with browser.new_context(**(PHONE if picture.phone else LAPTOP), reduced_motion="reduce") as context:
        context.add_init_script(f"localStorage['vallum.chance'] = '{str(picture.clicks == HINT).lower()}'")
        page = context.new_page()
        page.set_default_timeout(COMPILING_MS)
        page.goto(f"{url}#/table/{table['id']}")
        for selector in picture.clicks:
            page.locator(selector).first.wait_for()
            page.wait_for_timeout(DOUBLE_CLICK_MS)
            page.locator(selector).first.click()
        page.mouse.move(0, 0)
        page.locator(picture.awaited).first.wait_for()
        page.screenshot(path=path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default, all of: {', '.join(PICTURES)}")
    parser.add_argument("--to", type=Path, default=IMAGES, help="the folder for the pictures")
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser's path")
    options = parser.parse_args()
    if unknown := set(options.names) - set(PICTURES):
        parser.error(f"no such picture: {', '.join(sorted(unknown))}")
    with served() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=options.chromium)
        for name in options.names or PICTURES:
            take(browser, url, PICTURES[name], options.to / f"{name}.png")


if __name__ == "__main__":
    main()
