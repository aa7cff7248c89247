"""Roma Caput Mundi by its printed rules, and the games that were begun before Vallum had them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import matches
import pytest

import vallum
from vallum.bots.network.evaluator import observe
from vallum.bots.network.feature_cache import FeatureCache
from vallum.bots.network.inputs import Inputs
from vallum.cli.terminal.boards import board_of
from vallum.coach.companion.instructions import instructions_for
from vallum.coach.explanations import why
from vallum.engine.starting import from_record
from vallum.games.fall_of_rome.bot.features import Empire, Tally
from vallum.i18n.catalogue import Catalogue
from vallum.lab.settings import Deals, sweep
from vallum.service.storage.store import FILE_NAME
from vallum.tables.presenting import presenter_of

SAMPLES = Path(__file__).parents[1] / "samples"
OLD_RECORD = (SAMPLES / "record-1-rules-1-caput-mundi.txt").read_text("utf-8")
UNFINISHED, FINISHED = "8f8wo4x3oS6dPSyPYgadpA", "pGMCOEF4ZQIXIo43_Zvuvg"
BOARD = {
    "game": "fall-of-rome",
    "seats": [{"role": "consul", "city": "tyras"}, {"role": "mercator", "city": "londinium"}],
    "cubes": {"genua": {"orange": 3}},
    "caput_mundi": True,
}


def after(*steps, **fields):
    game = matches.from_position(BOARD | fields, manual=True)
    for step in steps:
        game.play(step)
    return game


def invaded(card, **fields):
    return after("end", "draw tingi/black", "draw sinope/blue", f"invade {card}", **fields)


def decline_and_cubes(game):
    return game.position()["decline"], game.position()["cubes"].get("roma", {})


def test_a_sack_next_door_costs_decline_for_itself_and_for_roma():
    assert decline_and_cubes(invaded("genua/orange")) == (2, {})


def test_a_revolt_in_roma_costs_three_decline():
    piles = [{"cards": 2, "revolt": True}]
    assert decline_and_cubes(after("end", "draw revolt", "draw tingi/black", "bottom roma/blue", piles=piles)) == (
        3,
        {},
    )


def test_a_full_roma_is_not_sacked_and_keeps_its_fort():
    game = invaded("roma/orange", cubes={"roma": {"orange": 3}})
    assert (decline_and_cubes(game), game.outcome, game.position()["forts"]) == ((1, {"orange": 3}), None, ["roma"])


def test_an_empty_supply_does_not_lose_at_roma_but_the_last_decline_does():
    cities = ["genua", "narbo", "burdigala", "lutetia", "londinium", "eburacum"]
    cubes = {city: {"orange": 3} for city in cities} | {"gesoriacum": {"orange": 2}}
    assert invaded("gesoriacum/orange", cubes=cubes).outcome.reason == "cubes"
    assert invaded("roma/orange", cubes=cubes).outcome is None
    assert invaded("roma/orange", decline=7).outcome.reason == "decline"


def test_the_regina_may_lead_barbarians_in():
    seats = [{"role": "regina-foederata", "city": "genua"}, {"role": "consul"}]
    assert decline_and_cubes(after("march roma 0 orange orange", seats=seats)) == (0, {"orange": 2})


def test_the_odds_warn_of_each_card_that_would_reach_roma():
    game = after()
    odds = game.odds()
    assert {card: it.effect.turned_away for card, it in odds.cards.items() if it.effect.turned_away} == {
        "roma/orange": 1,
        "genua/orange": 1,
    }
    warnings = presenter_of(game.name).odds(game)["dangers"]["roma"]
    assert {(each["card"], each["decline"]) for each in warnings} == {("roma/orange", True), ("genua/orange", True)}
    text = "\n".join(board_of(game).odds(odds, game.position()))
    assert "Roma/orange: 1 DECLINE" in text
    assert "1 more Decline at Roma" in text
    assert after(decline=7).odds().cards["roma/orange"].effect.loses


def test_the_log_explains_it_and_the_companion_moves_only_the_marker():
    game, words = (
        invaded("roma/orange"),
        Catalogue("vallum.games.fall_of_rome", "vallum.coach", "vallum.coach.explanations"),
    )
    news = game.history[-1].happenings
    assert str(news[-1]) == "The Anglo-Saxons & Franks reach the gates of Roma: Decline is 1 of 8."
    assert why(game, game.history, len(game.history) - 1, len(news) - 1, words).topic == "roma-caput-mundi"
    assert [each.text(game.name, words) for each in instructions_for(game.name, news)] == ["Move Decline to 1."]
    twice = instructions_for(game.name, invaded("genua/orange").history[-1].happenings)
    assert [each.text(game.name, words) for each in twice].count("Move Decline to 2.") == 1


def test_only_caput_mundi_has_legendary():
    with pytest.raises(vallum.OptionError, match="difficulty: legendary is a difficulty of Roma Caput Mundi only"):
        matches.new_game("fall-of-rome", difficulty="Legendary")
    for variant, count in ((False, 3), (True, 4)):
        settings = sweep(Deals("fall-of-rome", {"caput_mundi": variant, "difficulty": "all"}), 1)
        levels = [each.options.difficulty for each in settings]
        assert levels == ["introductory", "standard", "heroic", "legendary"][:count]


def test_an_old_record_ends_as_it_did_and_is_saved_as_it_was():
    game = from_record(OLD_RECORD)
    assert (game.outcome.reason, game.record()) == ("roma", OLD_RECORD)
    game.undo()
    assert "rules: 1\n" in game.copy(seed=1).record()
    assert "rules: 2\n" in matches.new_game("fall-of-rome", caput_mundi=True).record()


def test_a_position_of_an_old_game_keeps_its_rules():
    game = invaded("roma/orange", rules=1)
    assert decline_and_cubes(game) == (0, {"orange": 1})
    assert game.position()["rules"] == 1
    assert "rules: 1\n" in game.record()
    assert from_record(game.record(), manual=True).position() == game.position()
    assert "earlier rules" in "\n".join(board_of(game).draw(game.position()))


@pytest.mark.parametrize("name", ["record-1-fall-of-rome.txt", "record-1-from-a-position.txt"])
@pytest.mark.parametrize("variant", [True, False])
def test_an_old_header_stays_old(name, variant):
    header = (SAMPLES / name).read_text("utf-8").partition("\n\n")[0]
    if not variant:
        header = header.replace("mundi: yes", "mundi: no").replace('mundi": true', 'mundi": false')
    game = from_record(header)
    assert "rules: 1\n" in game.record()
    assert game.position().get("rules") == (1 if variant else None)


@pytest.mark.parametrize(
    ("revision", "words"), [(3, "plays revisions 1 to 2; a newer Vallum is needed$"), (0, "plays revisions 1 to 2$")]
)
def test_an_unknown_revision_is_refused(revision, words):
    with pytest.raises(vallum.RecordError, match=f"line 3: rules: the record follows revision {revision}, .*{words}"):
        from_record(OLD_RECORD.replace("rules: 1", f"rules: {revision}"))


def test_stored_tables_go_on_and_are_tried_again_under_their_own_revision(tmp_path, start_server):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((SAMPLES / "database-3-rules-1.sql").read_text("utf-8"))
    history = from_record(OLD_RECORD).history
    server = start_server(tmp_path)
    assert server.scene(UNFINISHED)["board"]["effects"] == ["caput-mundi-1"]
    position = server.api.get(f"tables/{UNFINISHED}/position").json()
    assert position["rules"] == 1
    server.post(UNFINISHED, "undo").raise_for_status()
    retried = server.api.post(f"tables/{FINISHED}/retry", json={"step": 40, "new_deal": False}).json()["id"]
    for table in (UNFINISHED, retried):
        for step in history[len(server.stored_game(table).history) :]:
            if step.seat:
                server.play(table, step.notation)
        assert server.stored_game(table).record() == OLD_RECORD


def features(game):
    inputs = Inputs()
    observe(game.state, FeatureCache(), inputs)
    return {inputs.features[place] for place in range(inputs.count)}


def test_the_bots_fear_a_hit_on_roma_as_decline_and_never_as_its_sack():
    next_card = {"barbarian_deck": [["roma/orange"]], "cubes": {"genua": {"orange": 1}}}
    assert Empire.TALLY + Tally.SACKS_NOW in features(after(**next_card)) - features(after(**next_card, rules=1))
    full = next_card | {"cubes": {"roma": {"orange": 3}}}
    assert {Empire.ROMA_ROOM, Empire.ROMA_RISK} <= features(after(**full, rules=1)) - features(after(**full))


def test_the_chance_of_winning_is_lower_than_without_the_variant():
    def mean_chance(**options):
        games = [vallum.new_game("fall-of-rome", difficulty="standard", seed=seed, **options) for seed in range(12)]
        return sum(map(vallum.bot("expert").win_chance, games)) / len(games)

    assert mean_chance(caput_mundi=True) < mean_chance() - 0.02
