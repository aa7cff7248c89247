"""Moves in the rulebooks' words, and the terminal's help on the rules."""

import itertools
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import matches
import pytest
from explorer import GAMES
from hatchling.build import build_wheel

import vallum
from vallum.cli.terminal.help import _table, help_lines
from vallum.cli.terminal.reference import sections
from vallum.cli.words import words_for
from vallum.core.errors import MalformedMoveError
from vallum.engine.registry import rules_of
from vallum.engine.starting import from_record

TYPED = {
    "pandemic": {
        "Drive/Ferry to Saint Petersburg": "drive st-petersburg",
        "Direct Flight to Saigon": "direct ho-chi-minh-city",
        "Charter Flight to Lima": "charter lima",
        "Shuttle Flight p2 to New York City": "shuttle new-york p2",
        "Build a Research Station": "build",
        "Treat Disease: red": "treat red",
        "Share Knowledge: give the Calcutta card to player 2": "give kolkata p2",
        "Share Knowledge take Mexico City from p3": "take mexico-city p3",
        "Discover a Cure blue": "cure blue",
        "Discover cure for the yellow disease": "cure yellow",
        "Airlift p1 to Washington, D.C.": "play airlift p1 washington",
        "One Quiet Night": "play one-quiet-night",
        "チャーター便 リマ": "charter lima",
    },
    "fall-of-rome": {
        "March to Rome with 1 legion": "march roma 1",
        "March 2 legions to New Carthage": "march nova-carthago 2",
        "march Narbonne 1 Visigoths and Anglo-Saxons and Franks": "march narbo 1 orange white",
        "Sail to Constantinople 3": "sail constantinopolis 3",
        "Sail to Carthage 0": "sail carthago 0",
        "Fortify": "fortify",
        "Recruit Army": "recruit",
        "Battle with 3 dice": "battle 3",
        "Plot: take Athens (Vandals) from the treasury": "take athenae/black treasury",
        "Forge an Alliance with the Anglo-Saxons & Franks": "ally orange",
        "Forge Alliance Ostrogoths": "ally blue",
        "Enlist Barbarians Huns 2": "enlist green 2",
        "remove a Visigoth from Rome": "remove roma white",
        "play corrupt Si Vis Pacem in Milan": "play si-vis-pacem-para-bellum corrupt mediolanum",
        "invade Rome/Huns": "invade roma/green",
        "蛮族の入隊 フン族 2": "enlist green 2",
    },
    "rome-must-fall": {
        "Grain Production white 1": "reroll white 1",
        "Re-roll a red 2": "reroll red 2",
        "Salt Mines white 5": "raise white 5",
        "Gain +1": "glory cube",
        "Roman Glory: Change One": "glory restore",
        "Erase One Franks": "glory erase franks",
        "Roman Offensive Vandal": "glory erase vandals",
        "Place a 4 in the Huns Raid tracker": "assign huns 4",
        "Assign 6 to War at Sea": "assign war-at-sea 6",
        "Add a Roman Reserve": "hold",
        "roll Barbarian die 3": "roll black 3",
    },
}


@pytest.mark.parametrize(("name", "typed", "meant"), [(name, *each) for name in TYPED for each in TYPED[name].items()])
def test_a_move_may_be_typed_as_the_rulebook_has_it(name, typed, meant):
    assert rules_of(name).notation.respell(typed) == meant


@pytest.mark.parametrize("name", GAMES)
def test_every_other_name_reads_in_every_move_that_can_have_it(name):
    notation, used = rules_of(name).notation, set()
    others = notation.other_names
    for form in notation.forms.values():
        for slot, place in [(None, 0), *zip(form.slots, itertools.count())]:
            for value in slot.names if slot else [0]:
                values = [value if at == place and slot else max(each.names) for at, each in enumerate(form.slots)]
                move = notation.read(written := form.write(values))
                parts = written.removeprefix(form.words).replace("/", " ").split()
                typed = [f"{phrase} {' '.join(parts)}" for phrase in others.moves.get(form.words, ())]
                words = written.replace("/", " ").split()
                for at, word in enumerate(words):
                    typed += [" ".join([*words[:at], other, *words[at + 1 :]]) for other in others.names.get(word, ())]
                used |= {form.words, *words}
                assert {notation.read(each, [move]) for each in [*typed, f"{written} the"]} == {move}, written
    assert used >= {*others.moves, *others.names}


@pytest.mark.parametrize("typed", ["Charter Flight from Lima", "give Lima from p2", "Treat Disease 2 red", "to the"])
def test_words_that_change_the_sense_are_not_passed_over(typed):
    with pytest.raises(MalformedMoveError):
        rules_of("pandemic").notation.read(typed)


def sharing():
    seats = [{"role": "medic", "city": "Saigon"}, {"role": "scientist", "city": "saigon", "hand": ["Saigon"]}]
    return matches.from_position({"game": "pandemic", "difficulty": "standard", "seats": seats}, seed=1)


def test_share_knowledge_goes_the_way_that_it_can_and_is_recorded_in_the_notation():
    game = from_record(sharing().record() + "Share Knowledge Saigon with p2\n")
    game.play("Share Knowledge Saigon p2")
    assert game.record().endswith("\ntake ho-chi-minh-city p2\ngive ho-chi-minh-city p2\n")


def test_the_terminal_asks_for_what_the_rulebooks_words_leave_open(command):
    sharing().save("game.txt")
    assert "Which one?" in command("play --resume game.txt", "Drive/Ferry\nShare Knowledge\nFerry to Man\n")
    assert [step.notation for step in matches.load("game.txt").history] == ["take ho-chi-minh-city p2", "drive manila"]


@pytest.mark.parametrize(
    ("name", "topic", "opening", "words"),
    [
        ("pandemic", "outbreak", "OUTBREAKS", "each neighbour gets one cube"),
        ("pandemic", "Epidemic", "EPIDEMICS", "3. Intensify."),
        ("pandemic", "the hand limit", "HAND LIMIT", "seven cards"),
        ("pandemic", "Charter Flight", "charter: ", "charter CITY"),
        ("pandemic", "Share Knowledge", "give: ", "take CARD SEAT"),
        ("pandemic", "undo", "undo ", "Take back"),
        ("fall-of-rome", "tribe", "TRIBES", "Vandals 'black' 22"),
        ("fall-of-rome", "Huns", "TRIBES", "Carnuntum > Iuvavum"),
        ("fall-of-rome", "revolt", "REVOLTS", "bottom card"),
        ("fall-of-rome", "sack", "SACKS", "Decline rises"),
        ("fall-of-rome", "hand-limit", "HAND LIMIT", "seven cards"),
        ("fall-of-rome", "Mors Tua", "Mors Tua, Vita Mea", "Corrupt:"),
        ("rome-must-fall", "fires", "ICONS", "Light one fire"),
    ],
)
def test_help_answers_on_the_topic_that_was_asked(name, topic, opening, words):
    text = " ".join(" ".join(help_lines(matches.new_game(name), topic)).split())
    assert text.startswith(opening)
    assert words in text


@pytest.mark.parametrize(
    ("topic", "words"),
    [("tret", "did you mean 'treat'?"), ("tribe", "no help on 'tribe'; try"), ("Lima", "comes up in the help on: ")],
)
def test_help_never_answers_on_another_topic(topic, words):
    with pytest.raises(vallum.VallumError) as refusal:
        help_lines(matches.new_game("pandemic"), topic)
    assert words in str(refusal.value)


@pytest.mark.parametrize("name", GAMES)
def test_every_section_of_the_rules_has_help_that_fits_the_screen(name):
    game, others = matches.new_game(name), _table(words_for(rules_of(name)), "help-topic")
    assert set(others) <= {section.id for section in sections(name)}
    for section in sections(name):
        if section.level > 1 and not section.id.startswith("ruling-"):
            lines = help_lines(game, section.title)
            assert section.title.upper() in lines
            assert max(map(len, lines)) <= 100


def test_an_installed_wheel_has_the_help_and_the_other_names(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}, "encoding": "utf-8"}
    command = [sys.executable, "-m", "vallum", "play", "pandemic", "--seed", "1"]
    shown = subprocess.check_output(command, input="help outbreak\nDrive/Ferry to Miami\n", **options)
    assert "The outbreak count rises" in shown
    assert "from Atlanta to Miami" in shown
