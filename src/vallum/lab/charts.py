"""A run as a chart: the wins in each setting, and how its games ended."""

import io

from vallum.core.errors import OptionError
from vallum.core.extras import require_extra
from vallum.core.files import FilePath, shown, typed_path, write_file
from vallum.engine.registry import rules_of
from vallum.i18n.quoting import quoted
from vallum.lab.results import Simulation, ending_column, setting_of
from vallum.lab.settings import labels

_WINS = ("#2b7a4b", "#7fbf8f")
_LOSSES = ("#c8442f", "#e9a23b", "#5b7fb5", "#8d6bb0")


def check_chart(name: FilePath) -> None:
    """Before the games are played."""
    path = typed_path(name)
    require_extra("plot", "--chart", "matplotlib")
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise OptionError(f"chart: the name must end in .png, .svg or .pdf, not {quoted(path.name)}")
    if not path.parent.is_dir():
        raise OptionError(f"chart: there is no folder {shown(path.parent)}")


def draw_chart(result: Simulation, file: FilePath) -> None:
    from matplotlib.figure import Figure

    rules, settings, path = rules_of(result.game), result.settings, typed_path(file)
    if len({each.team for each in settings}) > 1:
        settings = sorted(settings, key=lambda each: -each.win_rate)
    figure = Figure((8, 1.5 + 0.27 * len(settings)), layout="constrained")
    axes, rows, left = figure.subplots(), range(len(settings)), [0.0] * len(settings)
    wins, losses = iter(_WINS), iter(_LOSSES)
    for reason, name in sorted(rules.reasons.names.items(), key=lambda each: each[0] not in rules.winning_reasons):
        shares, is_win = (
            [100 * getattr(each, ending_column(name)) / each.games for each in settings],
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
        axes.plot([100 * edge for edge in (each.low, each.high)], [row, row], color="black", linewidth=1.4)
        axes.text(101, row, f"{each.win_rate:.0%}", va="center")
    axes.set_yticks(
        rows, [label.replace("+", " + ") for label in labels([*map(setting_of, settings)])], parse_math=False
    )
    axes.set(
        xlim=(0, 100), ylim=(len(settings) - 0.4, -0.6), xlabel="Percent of games; the line is the wins' 95% interval"
    )
    axes.spines[["top", "right"]].set_visible(False)
    title = f"{rules.catalogue.say('title')}: {result.games:,} games by {result.bot} ({result.bot_version})"
    axes.set_title(title, loc="left", fontsize=11, parse_math=False)
    figure.legend(loc="outside lower center", ncols=5, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    write_file(path, picture.getvalue(), OptionError)
