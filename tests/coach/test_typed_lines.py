"""Lines as people type them."""

import matches
import pytest

import vallum
from vallum.coach.analysis.typed import read_lines

WALK = ("drive chicago", "treat blue", "treat blue", "direct st-petersburg")


def position():
    seats = [{"role": "scientist", "hand": ["st-petersburg", "atlanta", "paris"]}, {"role": "medic", "hand": []}]
    return matches.from_position({"game": "pandemic", "seats": seats, "cubes": {"chicago": {"blue": 3}}}, seed=1)


@pytest.mark.parametrize(
    "typed",
    [
        WALK,
        "; ".join(WALK),
        ",".join(WALK),
        " ".join(WALK),
        "\t".join(WALK),
        " / ".join(WALK),
        " -> ".join(WALK) + ";",
        str(list(WALK)),
        "\ufeff" + "\r\n".join(WALK) + "\r\n",
        "1. Drive Chicago\n2. Treat blue  # twice, in fact\n3) TREAT BLUE\n- direct St. Petersburg",
        "1. drive chicago 2. treat blue 3. treat blue 4. direct st petersburg",
        "Drive to Chicago, treat blue twice, and then direct flight to St. Petersburg.",
        "drive chicago and treat blue x2 then direct st petersburg",
        "\u201cdr chi, tr, tr, peters\u201d",
        "drive\u00a0シカゴ、treat blue\uff1btreat blue→direct st-petersburg",
    ],
)
def test_a_line_may_be_typed_loosely(typed):
    assert read_lines(position(), [typed])[0].moves == WALK


def test_moves_whose_words_look_like_separators_stay_whole():
    seats = [{"role": "consul", "city": "roma", "hand": []}, {"role": "mercator", "city": "roma", "hand": []}]
    rome = matches.from_position(
        {"game": "fall-of-rome", "seats": seats, "legions": {"roma": 3}, "cubes": {"tingi": {"black": 1}}}, seed=1
    )
    assert read_lines(rome, ["march ravenna, 2. march roma 1. end"])[0].moves == (
        "march ravenna 2",
        "march roma 1",
        "end",
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("drive chicago; drive paris", "your line: move 2, 'drive paris': .*Paris"),
        ("drive chicgo", "move 1, 'drive chicgo': .*'drive chicago'"),
        ("drive", "could be any of these: drive .*, drive "),
        ("drive miami paris", "move 2, 'paris'"),
        ("end; draw paris", "move 2, 'draw paris': the line has ended before that"),
        ("drive chicago; treat blue x4", "move 5"),
        (" ; ", "it has no move"),
        ("end;" * 1000, "too long"),
        ([1, 2], "neither text nor a list of moves"),
    ],
)
def test_a_line_that_cannot_be_played_says_where_and_why(typed, words):
    with pytest.raises(vallum.IllegalMoveError, match=words):
        read_lines(position(), [typed])


def test_an_error_says_which_of_several_lines_it_is_in():
    with pytest.raises(vallum.MalformedMoveError, match="your line 2: move 1"):
        read_lines(position(), ["end", "dance"])
