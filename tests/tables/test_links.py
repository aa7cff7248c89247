"""Links that carry a deal or a finished game."""

import base64
import zlib
from datetime import date
from pathlib import Path

import pytest
from matches import new_game
from small_sheets import SMALL

import vallum
from vallum.engine.registry import specs
from vallum.engine.starting import from_record
from vallum.tables.daily.deals import daily_match
from vallum.tables.errors import RefusedError
from vallum.tables.links import LONGEST_LINK, contents_of, links_of, read_link, table_from_link, write_link
from vallum.tables.model import Settings
from vallum.tables.table import Table

DAY = date(2027, 1, 1)
SAMPLES = Path(__file__).parents[1] / "samples"
DEAL, GAME, WHOLE = (SAMPLES / "links-1.txt").read_text("utf-8").split()


def finished(game):
    while not game.outcome:
        game.play(vallum.bot("random").choose(game))
    return game


def table_of(game, **settings):
    return Table.around(game, ["Ada"], Settings(**settings), {})


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text)).decode()


def test_every_game_and_variant_survives_a_link(pig, field_trials):
    own = [("rome-must-fall", {"sheet": SMALL}), ("fall-of-rome", {"caput_mundi": True, "players": 1})]
    for name, options in [*((spec.base_name, dict.fromkeys(spec.chosen_by[:1], True)) for spec in specs()), *own]:
        deal = new_game(name, seed=5, **options)
        game = finished(deal.copy())
        links = links_of(table_of(game))
        assert links["deal"] == links_of(table_of(deal))["deal"]
        assert table_from_link(links["game"], watch=True).game.record() == game.record()
        assert {table_from_link(link, watch=False).game.record() for link in links.values()} == {deal.record()}
        held = contents_of(links["game"], DAY)
        assert (held["summary"]["game"], held["own_sheet"]) == (game.name, "sheet" in options)
        assert (held["summary"]["won"], held["summary"]["reason"], held["summary"]["turn"]) == (None, None, 0)
        assert len(links["deal"]) < (700 if "sheet" in options else 250)
        assert len(links["game"]) < 2000


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("record-*.txt")), ids=lambda path: path.stem)
def test_positions_corrections_and_earlier_rules_survive_a_link(path):
    game = from_record(path.read_text("utf-8"))
    assert read_link(write_link(game)).record() == game.record()


def test_the_samples_keep_opening():
    assert read_link(DEAL).record() == daily_match("pandemic", DAY).record()
    assert [contents_of(DEAL, day)["is_daily"] for day in (DAY, date(2027, 1, 2))] == [True, False]
    assert [(read_link(link).outcome.reason, read_link(link).state.turn) for link in (GAME, WHOLE)] == [
        ("cubes", 7),
        ("fallen", 6),
    ]


def test_a_link_may_be_pasted_whole_broken_into_lines_or_with_a_full_stop():
    pasted = f" http://127.0.0.1:8476/#/link/{GAME[:70]}\r\n{GAME[70:]}. "
    assert read_link(pasted).record() == read_link(GAME).record()


def test_a_game_on_a_real_board_can_only_be_watched():
    links = links_of(table_of(finished(new_game("pandemic", seed=5)), companion=True))
    held = contents_of(links["game"], DAY)
    assert (links["deal"], held["has_deal"], held["has_game"]) == (None, False, True)
    with pytest.raises(RefusedError, match="no deal to play"):
        table_from_link(links["game"], watch=False)
    with pytest.raises(RefusedError, match="no finished game"):
        table_from_link(DEAL, watch=True)


def test_private_hands_have_no_link_until_the_end():
    table = table_of(new_game("pandemic", seed=5), private_hands=True)
    with pytest.raises(RefusedError, match="give away"):
        links_of(table)
    deal = table_from_link(links_of(table.abandon())["deal"], watch=False)
    assert deal.game.record() == new_game("pandemic", seed=5).record()


def test_every_cut_is_refused():
    for length in range(1, len(DEAL)):
        with pytest.raises(RefusedError, match="cut short"):
            read_link(DEAL[:length])


def test_every_wrong_character_is_refused():
    for place in range(2, len(DEAL) - 1):
        with pytest.raises(RefusedError, match=r"damaged|altered"):
            read_link(DEAL[:place] + ("g" if DEAL[place] < "Z" else "B") + DEAL[place + 1 :])


BAD_LINKS = {
    "not a link": "https://example.org/",
    "version 2.*update Vallum": "2.anything",
    "limit is 16000": "1." + "A" * LONGEST_LINK,
    "more than any game needs": packed(b"whole\n" + b" " * 10**7),
    "is damaged": packed(b"\xff"),
    "damaged; ask": packed(b"other\n"),
    "no seed": packed(b"seeded\nvallum-record: 1\ngame: rome-must-fall\nrules: 1\n"),
    "cannot be played here.*revision 99": packed(b"whole\nvallum-record: 1\ngame: rome-must-fall\nrules: 99\n"),
    "cannot be played here": packed(b"seeded\nvallum-record: 1\ngame: rome-must-fall\nrules: 1\nseed: 1\n\nfly\n"),
}


@pytest.mark.parametrize("cause", BAD_LINKS)
def test_a_bad_link_says_what_is_wrong(cause):
    with pytest.raises(RefusedError, match=cause):
        read_link(BAD_LINKS[cause])
