"""Worked examples of the rules. Each is a position, played by hand, and steps of these kinds:

"drive chicago"                    play it
{legal = [..]}, {illegal = [..]}   these are, or are not, on offer now
{chances = {..}}                   these probabilities
{expect = {..}}                    these values of the position by dotted path, or of `awaiting` and `outcome`
{refused = {move = "words"}}       that move is refused, with these words in the reason
{seat = {move = "p2"}}             that move is on offer, and is this seat's
"""

import tomllib
from pathlib import Path

import pytest

import vallum

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def look_up(game, path):
    if path == "awaiting":
        return game.awaiting
    if path == "outcome":
        return game.outcome.reason if game.outcome else "none"
    first, *rest = path.split(".")
    value = game.position()[first]
    for key in rest:
        value = value[int(key)] if isinstance(value, list) else (value or {}).get(key, 0)
    return "none" if value is None else value  # TOML has no null


def as_set(value):
    return sorted(value) if isinstance(value, list) and all(isinstance(item, str) for item in value) else value


def check(game, step):
    seats = {str(move): move.seat for move in game.legal_moves()}
    on_offer = {*seats, *game.chances()}
    assert set(step) <= {"legal", "illegal", "chances", "expect", "refused", "seat"}
    assert set(step.get("legal", [])) <= on_offer
    for move, words in {**dict.fromkeys(step.get("illegal", []), ""), **step.get("refused", {})}.items():
        assert move not in on_offer
        with pytest.raises(vallum.IllegalMoveError) as refusal:
            game.play(move)
        assert words in str(refusal.value)
    for outcome, chance in step.get("chances", {}).items():
        assert game.chances()[outcome] == pytest.approx(chance, abs=1e-4)
    for path, value in step.get("expect", {}).items():
        assert as_set(look_up(game, path)) == as_set(value), path
    for move, seat in step.get("seat", {}).items():
        assert seats[move] == seat


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    game = vallum.from_position(case["position"], manual=True)
    for step in case["steps"]:
        if isinstance(step, str):
            game.play(step)
        else:
            check(game, step)
