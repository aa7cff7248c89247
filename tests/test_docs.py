"""Every link, anchor and source path that the docs name exists."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = (
    "src",
    "web/src",
    "web/site",
    "web/tools",
    "tests",
    "benchmarks",
    "examples",
    "scripts",
    "docs",
    ".ci",
)
# A folder, a file of code or text, or any file in a folder. This leaves out a user's files, such as `sheet.json`.
SOURCE_PATH = re.compile(r"[\w.][\w./-]*(/|\.(py|tsx?|js|css|toml|md)|/[\w-]+\.\w+)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    def exists(link: str) -> bool:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page))
    return [link for link in links if "://" not in link and not exists(link)]


@cache
def sources() -> list[str]:
    """Every file and its folders. A folder that holds only bytecode has been moved away."""
    files = [
        *ROOT.glob("*"),
        *ROOT.glob("web/*"),
        *(path for name in SOURCE_FOLDERS for path in ROOT.glob(f"{name}/**/*")),
    ]
    return [f"/{path.relative_to(ROOT).as_posix()}" for path in files if path.is_file() and path.suffix != ".pyc"]


def missing_paths(page: Path) -> list[str]:
    """A path may leave out its first folders. One with NAME in it stands for a file that the reader is to write."""

    def exists(path: str) -> bool:
        return any(f"/{path}" in source if path.endswith("/") else source.endswith(f"/{path}") for source in sources())

    paths = [code for code in re.findall(r"`([^`\s]+)[^`]*`", prose(page)) if SOURCE_PATH.fullmatch(code)]
    return [path for path in paths if "NAME" not in path and not exists(path)]


@each_page
def test_links_and_anchors_exist(page: Path) -> None:
    assert broken_links(page) == []


@each_page
def test_source_paths_exist(page: Path) -> None:
    assert missing_paths(page) == []


def test_what_is_broken_is_found(tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text(
        '# A bot\'s turn\n[a](#a-bots-turn) [b](#gone) [c](page.md#a-bots-turn) [d](gone.md) <img src="gone.png">\n'
        "`engine/game.py`, `engine/`, `engine/gone.py`, `gone/`, `benchmarks/gone.py --games 2`, `mine.json`\n",
        encoding="utf-8",
    )
    assert broken_links(page) == ["#gone", "gone.md", "gone.png"]
    assert missing_paths(page) == ["engine/gone.py", "gone/", "benchmarks/gone.py"]
