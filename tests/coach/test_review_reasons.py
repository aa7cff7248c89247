"""The reasons of a review, and the clauses of hints and bots, are true."""

import string
from pathlib import Path

import matches
import puzzles
import pytest
from explorer import GAMES
from review_truth import VAGUE, check, clauses_of
from review_truth.lines import careless_game, hastily, lines_of

import vallum
from vallum.bots.planner import Line
from vallum.coach.plans import rehearse
from vallum.coach.remarks import Remark, intent, spoken, summary
from vallum.coach.review.report import Review, Turn, explained, review
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.review.stretches import Verdict, stretches
from vallum.engine.correcting import correct
from vallum.i18n.catalogue import entries_of

REVIEWED = Path(__file__).parents[1] / "reviewed"
ROMANS = [
    {"role": "vestalis", "city": "roma", "hand": ["roma/green", "narbo/white"]},
    {"role": "consul", "city": "tingi", "hand": []},
]


def words_of(game):
    return game.rules.catalogue.extended("vallum.coach")


def with_better_line(game, turn, *better, stretch=0):
    """A review in which one stretch of one turn is marked."""
    whole = [each for each in stretches(game) if each.before.turn == turn and each.codes]
    codes = tuple(map(game.rules.notation.read, better))
    marked = whole[stretch]
    verdicts = [Verdict(0.5, 0.1, is_mistake=True, better=codes) if each is marked else Verdict() for each in whole]
    return Review(game, [explained(game.name, Turn(list(zip(whole, verdicts, strict=True)), 0.5))])


def reason(found):
    assert check(found)[1] == []
    return found.as_json(words_of(found.game))["turns"][0]["reason"]


def romans(seats=ROMANS, **fields):
    position = {"game": "fall-of-rome", "seats": seats, "difficulty": "standard", "cubes": {"tyras": {"white": 1}}}
    return matches.from_position(position | fields, seed=1)


@pytest.mark.parametrize("name", GAMES)
def test_every_reason_is_true_and_concrete(name):
    checked = [check(review(careless_game(name, seed), work_out=hastily)) for seed in (1, 2, 3)]
    kinds = {kind for each, _ in checked for kind in each}
    assert [clause for _, false in checked for clause in false] == []
    assert len(kinds) >= 5
    assert VAGUE not in kinds


def test_a_turn_that_fought_is_not_said_to_give_no_battle():
    game = matches.load(REVIEWED / "battle-broken-off.txt")
    found = with_better_line(game, 13, "battle 1", stretch=1)
    assert reason(found).startswith("goes from Gesoriacum to Nova Carthago instead of fighting again, and leaves 2")
    ((_, played, better),) = lines_of(game, found.as_json(words_of(game))["turns"])
    clauses = clauses_of(game.name, played, better)
    assert not clauses.holds_good(Remark("fault.no-battle", {"city": "gesoriacum", "count": 2}))
    assert not clauses.holds_good(Remark("fault.stops-fighting", {"city": "gesoriacum", "count": 3}))


def test_a_reason_leads_with_the_flight_that_broke_up_a_cure():
    game = matches.load(REVIEWED / "cure-flown-away.txt")
    found = with_better_line(game, 13, "treat red", "treat red", "treat red", "drive tokyo", "end")
    assert reason(found).startswith("flies to Manila on its card, which breaks up a complete set for the red cure; ")


def test_a_forced_discard_is_called_a_discard():
    game = matches.load(REVIEWED / "cure-flown-away.txt")
    found = reason(with_better_line(game, 10, "discard shanghai", "discard bangkok", "continue", stretch=1))
    assert "discards Milan at the hand limit" in found
    assert "spends" not in found


@pytest.mark.parametrize("record", ["battle-broken-off.txt", "cure-flown-away.txt"])
def test_whole_reviews_of_those_games_are_true_and_concrete(record):
    kinds, false = check(review(matches.load(REVIEWED / record), work_out=hastily))
    assert (false, kinds[VAGUE]) == ([], 0)
    assert kinds.total() >= 8


def test_the_chance_of_a_sack_counts_two_cards_that_can_both_come_up_once():
    seats = [{"role": "consul", "city": "carnuntum", "hand": []}, ROMANS[1] | {"role": "mercator"}]
    cubes = {"carnuntum": {"blue": 3, "green": 3}}
    deck = [["carnuntum/blue", "carnuntum/green", "tyras/white", "gesoriacum/orange"]]
    piles = [{"cards": 10}, *[{"cards": 9, "revolt": True}] * 4]
    fields = {"cubes": cubes, "legions": {"carnuntum": 2}, "barbarian_deck": deck, "piles": piles, "actions": 1}
    game = matches.from_position({"game": "fall-of-rome", "seats": seats, **fields}, seed=1)
    for move in ("march aquileia 2", "end"):
        game.play(move)
    assert reason(with_better_line(game, 1, "muster carnuntum", "end")).startswith(
        "leads 2 legions from Carnuntum to Aquileia, and so leaves Carnuntum undefended,"
        " when a card that sacks it is 83% likely this turn"  # of the six pairs of cards, one has neither
    )


def test_a_turn_that_leaves_the_way_to_roma_open_under_caput_mundi_is_told_so():
    seats = [{"role": "consul", "city": "genua", "hand": ["narbo/orange"]}, {"role": "mercator", "city": "tingi"}]
    cubes, deck = {"genua": {"orange": 1}, "tyras": {"white": 1}}, [["roma/orange", "tyras/white"]]
    game = romans(seats, caput_mundi=True, cubes=cubes, allies=["orange"], barbarian_deck=deck)
    game.play("end")
    said = reason(with_better_line(game, 1, "enlist orange 1", "end"))
    assert "leaves the way to Roma open, when a card that advances Decline there is 83% likely this turn" in said


def test_a_caput_mundi_game_of_the_first_rules_is_reviewed():
    game = matches.load(Path(__file__).parents[1] / "samples" / "record-1-rules-1-caput-mundi.txt")
    found = review(game, work_out=hastily)
    kinds, false = check(found)
    assert (len(found.turns), false) == (game.position()["turn"], [])
    assert kinds
    assert "fault.fall-of-rome.roma-reached" not in kinds


def test_an_event_played_after_the_draw_is_not_said_to_be_held_back():
    game = puzzles.on_the_brink(0)
    game = matches.from_position(game.position() | {"outbreaks": 0}, seed=1)
    for move in ("end", "play one-quiet-night"):
        game.play(move)
    first, *_ = whole = [each for each in stretches(game) if each.before.turn == 1]
    better = list(map(game.rules.notation.read, ["play one-quiet-night", "end"]))
    assert [each.key for each in reviewer_of(game.name).reasons(whole, first, better)] == ["fault.delays"]


@pytest.mark.parametrize(("station", "is_still_far"), [("sydney", True), ("miami", False)])
def test_a_pawn_is_called_far_from_a_station_only_if_no_later_event_brings_one_near(station, is_still_far):
    seats = [{"role": "scientist", "city": "bogota", "hand": [*puzzles.BLACK[:4], "government-grant"]}]
    game = puzzles.pandemic([*seats, {"role": "medic", "hand": []}], actions=1, difficulty="standard")
    for move in ("drive lima", "end", f"play government-grant {station}"):
        game.play(move)
    said = reason(with_better_line(game, 1, "drive miami", "end"))
    assert said.startswith("leaves p1 in Lima, 3 steps from a station at which to cure black") == is_still_far


def test_a_detour_to_the_same_battle_is_named():
    game = romans(cubes={"roma": {"white": 2}, "tyras": {"white": 1}}, legions={"roma": 2})
    for move in ("march ravenna 0", "march roma 0", "battle 2"):
        game.play(move)
    game.play("end")
    said = reason(with_better_line(game, 1, "battle 2"))
    assert said == "has 1 action left after the battle in Roma, when a shorter way there would leave 3"


def test_cubes_that_a_correction_added_are_not_blamed_on_the_turn():
    position = romans(cubes={"roma": {"white": 2}, "tyras": {"white": 1}}, legions={"roma": 2}).position()
    game = matches.from_position(position, manual=True)
    for move in ("battle 1", "roll legion"):
        game.play(move)
    correct(game, {"cubes": {"roma": {"white": 2}, "tyras": {"white": 3}}})
    game.play("end")
    (turn,) = with_better_line(game, 1, "end").turns
    assert [each.key for each in turn.reasons] == ["fault.needless-battle"]


def test_a_die_raised_after_the_re_roll_is_not_said_to_be_left_alone():
    game = matches.new_game("rome-must-fall", manual=True)
    for move in (
        *(f"roll white {die}" for die in (1, 2, 3, 4, 5, 5)),
        "reroll white 1",
        "roll white 2",
        "raise white 5",
    ):
        game.play(move)
    assert reason(with_better_line(game, 1, "raise white 5", "reroll white 1")) == "re-rolls before raising a white 5"


def test_no_article_stands_before_a_figure_that_could_need_another():
    """Dice count up to six, and are white, red or black."""
    source = Path(vallum.__file__).parent
    for file in source.rglob("en.toml"):
        package = ".".join(file.parents[1].relative_to(source.parent).parts)
        for key, text in entries_of(package, "en").items():
            for before, name, _, _ in string.Formatter().parse(text):
                if name and f" {before.lower()}".endswith((" a ", " an ")):
                    assert name in ("die", "other", "value", "number", "colour"), key
                    assert "rome_must_fall" in package or "rome-must-fall" in key or key.startswith("fault."), key


def plan_of(game, *moves):
    return rehearse(game, Line(tuple(tuple(map(game.rules.notation.read, move.split(", "))) for move in moves), (), 0))


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (["march ravenna 2", "battle 2"], "giving battle in Ravenna; p1 goes to Ravenna"),
        (["march ravenna 2", "end"], "p1 ends in Ravenna"),
        (["consult, pay narbo/white"], "trading a card for an Event"),
        (["end 3"], "drawing three cards"),
        (["end"], "going on as things are"),
    ],
)
def test_a_hint_says_what_its_plan_does(moves, said):
    game = romans(cubes={"ravenna": {"white": 2}}, legions={"roma": 2})
    assert spoken(words_of(game), summary(game.rules, plan_of(game, *moves))) == said


def test_a_bot_names_a_meeting_place_only_once_it_will_stay_there():
    seats = [
        {"role": "consul", "city": "roma", "hand": ["roma/blue"]},
        {"role": "magister-militum", "city": "ravenna", "hand": ["sinope/blue", "carnuntum/blue"]},
    ]
    game = romans(seats, cubes={"roma": {"white": 1}}, legions={"roma": 2})
    waiting, fighting = (intent(game.rules, plan_of(game, move), 0, []) for move in ("end", "battle 2"))
    assert ["remark.meet" in [each.key for each in said] for said in (waiting, fighting)] == [True, False]
