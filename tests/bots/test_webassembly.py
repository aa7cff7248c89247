"""The WebAssembly back end, run under Node, against the native one."""

import asyncio
from collections import Counter
from contextlib import closing
from functools import partial

import matches
import pytest
from llvmlite import binding as llvm

import vallum
from bots.node_host import Node, NodeHost
from vallum.bots.levels import sure_of_chance
from vallum.bots.planner import Constraints, Planner
from vallum.bots.search.decision import think
from vallum.bots.tuning import tuning_of
from vallum.browser.thinking import BrowserThinker
from vallum.coach.hints import hints, team_chance
from vallum.coach.review.cards import judge
from vallum.coach.review.stretches import stretches
from vallum.engine.codes import Journal, Moves
from vallum.engine.registry import searched_games, spec_of
from vallum.games.pandemic_family.rules.knowledge import chooses_hidden_card, knowledge_of
from vallum.jit.decorators import rule
from vallum.jit.structs import Struct
from vallum.jit.webassembly import emit, webassembly
from vallum.lab.playouts import Tally, play_games


@pytest.fixture
def node(tmp_path):
    with closing(Node(tmp_path)) as running:
        yield running


def new_game(name, **options):
    """With as many players as a variant allows, it has all its switches on."""
    spec = spec_of(name)
    is_largest = options.get("players") == spec.players[-1]
    switches = dict.fromkeys(spec.chosen_by[: None if is_largest else 1], True) if spec.variant_of else {}
    game = matches.new_game(spec.base_name, **switches, **options)
    assert game.name == name
    return game


class NativeSearcher:
    def think(self, game, level, constraints=None, lines=1):
        return Planner.shipped(game.name).think(game.state, level, 0, constraints, lines), False

    def work_out(self, work):
        return work.answer(Planner.shipped(work.game))


def compare_searches(node, name):
    """At every third decision of some games. All of the workspace is compared, and so every value that was found."""
    planner, tuning, seen = Planner(name), tuning_of(name), Counter()
    levels = [*tuning.levels.values(), sure_of_chance(tuning.levels["expert"], 8)]
    largest = [(4, spec_of(name).players[-1], "casual")] if spec_of(name).variant_of else []
    for seed, players, player in (*largest, (1, 2, "casual"), (2, 3, "random"), (3, 4, "random")):
        game, bot = new_game(name, players=players, seed=seed), vallum.bot(player)
        for decision in range(60):
            if game.outcome:
                break
            if decision % 3 == 0:
                state, constraints = game.state, Constraints()
                if seen["all"] % 3 == 2 and not chooses_hidden_card(game, 1):
                    knowledge = knowledge_of(game, 1)
                    state, constraints = knowledge.game.state, Constraints(hidden=knowledge.hidden)
                call = planner.call_to_think(state, levels[seen["all"] % len(levels)], seed, constraints, 8)
                move, (_, workspace) = node.run(name, state.snapshot(), call.workspace.snapshot())
                assert move == planner.prepare()(state, call.workspace)
                is_same = workspace == call.workspace.snapshot()  # too long for a report of the difference
                assert is_same, (seed, decision)
                dice = any(line.after_dice for line in call.read(move).lines)
                seen.update(all=1, hidden=any(constraints.hidden), dice=dice)
            game.play(bot.choose(game))
    assert seen["all"] >= 40
    assert seen["hidden"] >= 10
    assert bool(seen["dice"]) == any(form.words.startswith("battle") for form in game.rules.notation.forms.values())
    return game


@pytest.mark.long
@pytest.mark.parametrize("name", searched_games())
def test_the_search_chooses_as_the_native_one_does_with_the_same_values(name, node):
    node.compile(name, think, Planner.shipped(name).example())
    played = compare_searches(node, name)

    def judged(searcher, stretch):
        verdict = judge(name, searcher.work_out, stretch)
        return verdict.chance, verdict.loss, verdict.error, verdict.better

    def hinted(searcher):
        return [(hint.summary, hint.plan.moves) for hint in hints(searcher, game)[0]]

    game = new_game(name, players=2, seed=4)
    works = [hinted, partial(team_chance, game=game, seen=1)]
    works += [partial(judged, stretch=stretch) for stretch in list(stretches(played))[:2]]

    async def all_at_once():
        thinker = BrowserThinker(NodeHost(node))
        return await asyncio.gather(*map(thinker.think, works))

    assert asyncio.run(all_at_once()) == [work(NativeSearcher()) for work in works]


@pytest.mark.long
def test_rules_with_large_sets_need_no_library_and_play_the_same_games(field_trials, node):
    start = new_game(field_trials.name, seed=1).state
    assert start.layout.large_sets
    structs, numbers = (start.copy(), start, Moves(), Journal(), Tally()), (7, 0, 10)
    node.compile("games", play_games, (*structs, *numbers))
    _, after = node.run("games", *(each.snapshot() for each in structs), *numbers)
    play_games(*structs, *numbers)
    assert structs[4].turns > 10
    assert (after[0], after[4]) == (structs[0].snapshot(), structs[4].snapshot())


SHIFT_BOTH_WAYS = """
define i64 @run(ptr %first, ptr %second, i64 %count) "wasm-export-name"="run" {
    %wide = zext i64 %count to i128
    %value = load i128, ptr %first
    %left = shl i128 %value, %wide
    %right = lshr i128 %value, %wide
    store i128 %left, ptr %first
    store i128 %right, ptr %second
    ret i64 0
}"""


def test_128_bits_are_shifted_by_any_count_without_a_library(node, tmp_path):
    (tmp_path / "shifts").write_bytes(emit(llvm.parse_assembly(SHIFT_BOTH_WAYS)))
    value = 0xF123_4567_89AB_CDEF_8EDC_BA98_7654_3211
    for count in (0, 1, 31, 63, 64, 65, 100, 127):
        _, shifted = node.run("shifts", value.to_bytes(16, "little"), bytes(16), count)
        assert [int.from_bytes(each, "little") for each in shifted] == [(value << count) % 2**128, value >> count]


class Number(Struct):
    value: float


@rule
def halve(number: Number) -> None:
    number.value /= 2


@rule
def raise_to_itself(number: Number) -> None:
    number.value = number.value**number.value


def test_a_rule_that_needs_a_library_is_refused_by_name():
    with pytest.raises(TypeError, match="raise_to_itself needs pow"):
        webassembly(raise_to_itself, (Number(),))


def test_a_damaged_module_in_the_cache_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path))
    first = webassembly(halve, (Number(),))
    (kept,) = tmp_path.glob("*/module")
    kept.write_bytes(kept.read_bytes()[:-9])
    assert first.startswith(b"\0asm")
    assert webassembly(halve, (Number(),)) == first
