"""What follows from a position's difficulty, and what a file may not leave out."""

import json

import pytest

import vallum
from vallum.cli.play import _from_position_file

PANDEMIC = {"game": "pandemic", "seats": [{"role": "medic", "hand": ["paris"]}, {"role": "scientist"}], "epidemics": 2}
ROME = {"game": "fall-of-rome", "seats": [{"role": "consul"}, {"role": "mercator"}], "cubes": {"tingi": {"black": 1}}}
ROMA_CARDS = {f"roma/{colour}" for colour in ["orange", "black", "green", "white", "blue"]}


def opened(position):
    return vallum.from_position(json.dumps(position), manual=True).position()


@pytest.mark.parametrize(
    ("position", "left"),
    [
        (PANDEMIC | {"difficulty": "standard"}, 3),
        (PANDEMIC | {"difficulty": "Heroic", "piles": []}, 4),
        (PANDEMIC | {"difficulty": "introductory", "epidemics": 4}, 0),
        (ROME | {"difficulty": "standard", "revolts": 2}, 4),
        (ROME | {"difficulty": "standard", "revolts": 2, "top": "revolt"}, 3),
        (ROME | {"difficulty": "standard", "revolts": 2, "caput_mundi": True}, 3),
        (ROME | {"difficulty": "standard", "revolts": 2, "caput_mundi": True, "rules": 1}, 4),
        (ROME | {"difficulty": "legendary", "caput_mundi": True}, 7),
    ],
)
def test_a_difficulty_gives_the_crises_still_to_come(position, left):
    found = opened(position)
    assert sum(pile.get("epidemic") or pile.get("revolt", 0) for pile in found["piles"]) == left
    assert sum(pile["cards"] for pile in found["piles"]) == len(found["unseen"]) + found.get("hidden_events", 0) + left


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pandemic", {"players": 3, "difficulty": "heroic"}),
        ("pandemic", {"players": 4, "difficulty": "introductory"}),
        ("fall-of-rome", {"players": 1, "roles": ["consul", "magister-militum", "regina-foederata"]}),
        ("fall-of-rome", {"roles": ["consul", "mercator"], "difficulty": "legendary", "caput_mundi": True}),
    ],
)
@pytest.mark.slow
def test_what_follows_from_the_difficulty_is_what_play_left(name, options):
    bot, checked = vallum.bot("random"), 0
    for seed in range(6):
        game = vallum.new_game(name, seed=seed, **options)
        while not game.outcome:
            if (position := game.position())["step"] == "actions" and position["actions"] == 4:
                given = {key: value for key, value in position.items() if key not in ("piles", "hidden_events")}
                assert opened(given | {"difficulty": options.get("difficulty", "introductory")}) == position
                checked += 1
            game.play(bot.choose(game))
    assert checked > 20


def test_romas_cards_are_in_the_discards_until_the_first_revolt():
    position = ROME | {"difficulty": "standard", "barbarian_removed": ["roma/blue"]}
    assert set(opened(position)["barbarian_discard"]) == ROMA_CARDS - {"roma/blue"}
    assert opened(position | {"revolts": 1})["barbarian_discard"] == []


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (PANDEMIC, 'neither its "difficulty" nor its "piles", so nothing says how many Epidemic cards'),
        (PANDEMIC | {"piles": [], "difficulty": None}, "neither"),
        (ROME, "how many Revolt cards"),
        (PANDEMIC | {"difficulty": "hard"}, "difficulty: 'hard' is not a known difficulty; choose from"),
        (PANDEMIC | {"difficulty": "introductory", "epidemics": 5}, "has 4 epidemic cards, but the position has 5"),
        (PANDEMIC | {"difficulty": "heroic", "piles": [{"cards": 9, "epidemic": True}]}, "but the position has 3"),
        (ROME | {"difficulty": "legendary"}, "of Roma Caput Mundi only"),
        (ROME | {"difficulty": "standard", "rules": 3}, "rules: must be a whole number from 1 to 2"),
        (
            ROME
            | {"difficulty": "standard", "seats": [{"role": "vestalis", "hand": ["carpe-diem"]}, {"role": "consul"}]},
            "hidden_events: give the number",
        ),
        ({"game": "rome-must-fall", "lost": {"franks": 1}}, "these fields: turn"),
        (
            {"game": "rome-must-fall", "turn": 9, "red_dice": 0, "lost": {"franks": 4, "vandals": 3}},
            "fires, abilities$",
        ),
    ],
)
def test_a_file_that_would_mislead_is_refused(position, words):
    with pytest.raises(vallum.PositionError, match=words):
        opened(position)


def test_data_keeps_its_defaults_and_what_vallum_saves_opens():
    for position in (PANDEMIC, ROME, PANDEMIC | {"unseen": []}, {"game": "rome-must-fall", "lost": {"franks": 4}}):
        saved = vallum.from_position(position, manual=True).position()
        assert opened(saved) == saved


def test_the_terminal_and_the_page_refuse_a_file_without_either(tmp_path, server):
    (path := tmp_path / "board.json").write_text(json.dumps(PANDEMIC))
    with pytest.raises(vallum.PositionError, match=r"board\.json: difficulty: the position gives neither"):
        _from_position_file(str(path), 0, manual=False)
    answer = server.api.post("positions/read", content=path.read_bytes())
    assert answer.status_code == 400
    assert "gives neither" in answer.json()["error"]
