"""A run as a chart: the wins in each setting, and how its games ended."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vallum.core.errors import OptionError
from vallum.core.extras import require_extra
from vallum.core.files import shown, write_file
from vallum.engine.registry import rules_of
from vallum.i18n.quoting import quoted

_WINS = ("#2b7a4b", "#7fbf8f")
_LOSSES = ("#c8442f", "#e9a23b", "#5b7fb5", "#8d6bb0")


def check_chart(path: Path) -> None:
    """Before the games are played."""
    require_extra("plot", "--chart", "matplotlib")
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise OptionError(f"chart: the name must end in .png, .svg or .pdf, not {quoted(path.name)}")
    if not path.parent.is_dir():
        raise OptionError(f"chart: there is no folder {shown(path.parent)}")


def labels(settings: list[dict[str, Any]]) -> list[str]:
    """By what differs between them."""
    forms = {"difficulty": "{}", "players": "{} players", "team": "{}"}
    usual = "difficulty" if settings[0]["difficulty"] else "players"  # a house rule may stand in for a difficulty
    varied = [key for key in forms if len({each[key] for each in settings}) > 1] or [usual]
    return [", ".join(forms[key].format(each[key] or "drawn roles") for key in varied) for each in settings]


def draw_chart(results: Mapping[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    rules, settings = rules_of(results["game"]), results["settings"]
    if len({each["team"] for each in settings}) > 1:
        settings = sorted(settings, key=lambda each: -each["win_rate"])
    figure = Figure((8, 1.5 + 0.27 * len(settings)), layout="constrained")
    axes, rows, left = figure.subplots(), range(len(settings)), [0.0] * len(settings)
    wins, losses = iter(_WINS), iter(_LOSSES)
    for reason, name in sorted(rules.reasons.names.items(), key=lambda each: each[0] not in rules.winning_reasons):
        shares, is_win = (
            [100 * each["reasons"][name] / each["games"] for each in settings],
            reason in rules.winning_reasons,
        )
        axes.barh(
            rows,
            shares,
            left=left,
            color=next(wins if is_win else losses),
            label=f"{'won' if is_win else 'lost'}: {name}",
        )
        left = [start + share for start, share in zip(left, shares, strict=True)]
    for row, each in enumerate(settings):
        axes.plot([100 * edge for edge in each["interval"]], [row, row], color="black", linewidth=1.4)
        axes.text(101, row, f"{each['win_rate']:.0%}", va="center")
    axes.set_yticks(rows, [label.replace("+", " + ") for label in labels(settings)])
    axes.set(
        xlim=(0, 100), ylim=(len(settings) - 0.4, -0.6), xlabel="Percent of games; the line is the wins' 95% interval"
    )
    axes.spines[["top", "right"]].set_visible(False)
    title = f"{rules.catalogue.say('title')}: {results['games']:,} games by {results['bot']} ({results['bot_version']})"
    axes.set_title(title, loc="left", fontsize=11, parse_math=False)
    figure.legend(loc="outside lower center", ncols=5, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    write_file(path, picture.getvalue(), OptionError)
