"""Holds every clause of a review's reasons to the replayed positions. It shares no code with the reasons."""

from collections import Counter
from contextvars import copy_context

from review_truth.cards import CardClauses
from review_truth.dice import DiceClauses
from review_truth.lines import lines_of
from review_truth.on_the_brink import BrinkClauses
from vallum.coach.remarks import spoken
from vallum.i18n.catalogue import LANGUAGES, speak

VAGUE = "fault.move"  # it names the move, but not what was wrong with it


def clauses_of(name, played, better):
    return {"rome-must-fall": DiceClauses, "on-the-brink": BrinkClauses}.get(name, CardClauses)(name, played, better)


def check(found):
    """For a `Review`: how many clauses of each kind its reasons have, and every one that is false."""
    game, kinds, false = found.game, Counter(), []
    words, turns = game.rules.catalogue.extended("vallum.coach"), {turn.number: turn for turn in found.turns}
    for turn, played, better in lines_of(game, found.as_json(words)["turns"]):
        clauses = clauses_of(game.name, played, better)
        reasons = turns[turn["turn"]].reasons
        assert reasons
        for remark in reasons:
            kinds[remark.key] += 1
            texts = [copy_context().run(_said, language, words, remark) for language in LANGUAGES]
            if not clauses.holds_good(remark) or texts[0] not in turn["reason"] or texts[1].isascii():
                false.append(f"seed {game.seed}, turn {turn['turn']}: {texts[0]} ({turn['played']}, {turn['best']})")
    return kinds, false


def _said(language, words, remark):
    speak(language)
    return spoken(words, [remark])
