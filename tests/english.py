"""Finding English in what should be Japanese. Any word in Latin letters counts, unless there is a reason for it."""

import re

UNTRANSLATED = {"Vallum", "JSON", "MiB", "GB", "QR", "AI", "HTTP", "Tab", "Escape", "English", "localhost"}
"""Names, units and keys that Japanese writes so too, and the language switch's name for English."""
CITED = ["GeoNames", "ORBIS", "CC BY", "Erase One"]
"""By the rules: their sources, a licence, and a reward as the English sheet prints it."""

_ADDRESS = re.compile(r"https?://[!-~]+")
_FIELD = re.compile(r"(?<=[^ -/:-~])（[\w.-]+）：", re.ASCII)
_QUOTED = re.compile(r"'([^']*)'")
_WORD = re.compile(r"[A-Za-z]{2,}")


def english_in(text, typed=()):
    """A file's own words may be quoted singly, and a field's path may follow its name. `typed` is the user's."""

    def unless_literal(quoted):
        return quoted[0] if re.search(r"[A-Za-z]{2}\W* +\W*[A-Za-z]{2}", quoted[1]) else ""

    for each in sorted([*typed, *CITED], key=len, reverse=True):
        text = text.replace(each, "")
    text = _QUOTED.sub(unless_literal, _FIELD.sub("", _ADDRESS.sub("", text)))
    return [word for word in _WORD.findall(text) if word not in UNTRANSLATED]
