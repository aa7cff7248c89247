"""Teammates, hints and reviews on the built site. `tests/bots/test_webassembly.py` compares the search itself."""

import matches
import pytest
from playwright.sync_api import expect

import vallum
from vallum.coach.review.report import review
from vallum.engine.registry import specs
from vallum.games.rome_must_fall.coach.survival import advise

NOT_FETCHED = "could not be downloaded"


def fetched(host, part):
    return [path for path, _ in host.asked if part in path]


def fail_once(player, host, part):
    """The download breaks off, the page says so, and the panel closes."""
    host.holding = part
    host.go_on.set()
    player.press("Hint")
    expect(player.page.locator(".toast")).to_contain_text(NOT_FETCHED)
    expect(player.page.get_by_role("button", name="Hint", exact=True)).to_have_attribute("aria-pressed", "false")
    host.holding = None
    player.expect_refusals()


def review_a_lost_game(player, name):
    game, bot = matches.new_game(name, seed=5), vallum.bot("random")
    while not game.outcome:
        game.play(bot.choose(game))
    table = player.visit(player.ask("records", game.record())["id"])
    player.press("Review")
    expect(player.page.locator("[data-turn]")).to_have_count(game.position()["turn"])
    return game, player.ask(f"tables/{table}/review")


def test_card_games_have_hints_teammates_and_reviews_and_each_fetches_only_its_own_search(visit, host, tmp_path):
    player = visit(phone=True)
    page = player.page
    player.start("pandemic", seed=3)
    assert not fetched(host, "search")
    fail_once(player, host, "search-pandemic")

    # A search that never ends holds up neither a move nor an undo, and cancelling it ends its worker.
    silent, file_at = tmp_path / "silent.js", host.file_at
    silent.write_text("self.onmessage = () => {};")
    host.file_at = lambda path: silent if "search.worker" in path else file_at(path)
    with page.expect_worker() as started:
        player.press("Hint")
    expect(page.locator(".hints progress")).to_be_visible()
    other = f"tables/{player.ask('tables', {'game': 'pandemic', 'seed': '1', 'first': 'p1'})['id']}"
    moved = player.ask(f"{other}/moves", {"revision": player.ask(other)["revision"], "moves": ["drive chicago"]})
    assert player.ask(f"{other}/undo", {"revision": moved["revision"]})["board"]["actions"] == 4
    with started.value.expect_event("close"):
        player.press("Cancel")
    host.file_at = file_at

    player.press("Hint")
    expect(page.locator(".hints .hint-steps")).to_be_visible()

    player.see_a_teammate_move()

    _, found = review_a_lost_game(player, "pandemic")
    assert any("hint" in turn for turn in found["turns"])

    for spec in (each for each in specs() if each.has_search and each.name != "pandemic"):
        assert not fetched(host, f"search-{spec.name}")
        player.deal(spec, seed="1")
        player.press("Hint")
        player.sees(".hint-choice", "%")
        assert fetched(host, f"search-{spec.name}")
    assert not fetched(host, "numpy")


def test_rome_must_fall_fetches_numpy_for_its_first_hint_and_advises_as_the_installed_program_does(
    visit, host, tmp_path, monkeypatch
):
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path))  # which holds no exact solution
    player = visit()
    player.start("rome-must-fall", seed=2)
    assert not fetched(host, "numpy")
    fail_once(player, host, "numpy")
    player.press("Hint")
    chance = advise(matches.new_game("rome-must-fall", seed=2)).chance
    expect(player.page.locator(".counsel-chance")).to_contain_text(f"{chance:.1%}")
    game, found = review_a_lost_game(player, "rome-must-fall")
    assert [turn["loss"] for turn in found["turns"]] == pytest.approx([turn.loss for turn in review(game).turns])


def test_a_line_that_is_made_on_the_board_is_scored_as_the_installed_program_scores_it(visit):
    player, game = visit(), vallum.new_game("pandemic", seed=3, first="p1")
    player.visit(player.ask("records", game.record())["id"])
    player.page.keyboard.press("a")
    player.press("Try my own line")
    player.click('[data-move="end"]')
    player.press("End turn")
    (expected,) = vallum.analyse(game, "end", best=0).lines
    own = player.page.locator('.analysis[aria-busy="false"] [data-source="own"]')
    expect(own.locator(".figure b").first).to_be_visible()
    shown = float(own.locator(".figure b").first.inner_text().strip("<>%"))
    assert shown == pytest.approx(100 * expected.win_chance, abs=0.2)
    player.sees(".analysed", "leaves 4 actions unused")
