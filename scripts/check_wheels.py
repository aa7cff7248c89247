"""Checks that the README's install needs no compiler wherever it says so, and that every package in it is pinned."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = {
    "x86_64-manylinux_2_28": range(11, 16),
    "aarch64-manylinux_2_28": range(11, 16),
    "aarch64-apple-darwin": range(11, 16),
    "x86_64-apple-darwin": range(11, 14),
    "x86_64-pc-windows-msvc": range(11, 16),
    "aarch64-pc-windows-msvc": range(12, 15),
}


def pins(text: str) -> set[str]:
    return {re.sub("[-_]", "-", pin.lower()) for pin in re.findall(r"^[\w.-]+==[\w.]+", text, re.MULTILINE)}


def problem(platform: str, python: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", "-c", "constraints.txt"]
    command += ["--extra=rl", "--extra=plot", "--extra=cluster", "--only-binary=:all:"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        return done.stderr.strip()
    loose = pins(done.stdout) - pins((ROOT / "constraints.txt").read_text("utf-8"))
    return f"not in constraints.txt: {', '.join(sorted(loose))}" if loose else ""


def main() -> int:
    places = [(platform, f"3.{minor}") for platform, minors in PYTHONS.items() for minor in minors]
    with ThreadPoolExecutor(4) as pool:
        problems = list(pool.map(problem, *zip(*places, strict=True)))
    for (platform, python), found in zip(places, problems, strict=True):
        print(f"{platform}, Python {python}: {found or 'ok'}")
    return int(any(problems))


if __name__ == "__main__":
    sys.exit(main())
