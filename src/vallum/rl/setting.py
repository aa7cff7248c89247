"""What every environment is made from: a game with its options, and the terms of its episodes."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from vallum.cli.terminal.boards import board_of
from vallum.core.errors import IllegalMoveError, OptionError
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.coding import coding_of, progress
from vallum.engine.game import Game, match_of
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.registry import every_option, rules_for, spec_of
from vallum.engine.starting import from_options
from vallum.i18n.quoting import quoted
from vallum.jit.bits import mix
from vallum.jit.decorators import rule

RENDER_MODES = ["ansi", "human", "svg"]


@rule
def next_seed(seed: int) -> int:
    return mix(seed, 1)


class GameHolder:
    """Gives an environment its `game`, which may be read, or replaced by another."""

    _match: Match

    @property
    def game(self) -> Game:
        return Game(self._match)

    @game.setter
    def game(self, game: Game) -> None:
        self._match = match_of(game)


class Setting:
    def __init__(
        self, game: str, shaping: float, render_mode: str | None, options: dict[str, Any], allows_variants: bool = True
    ) -> None:
        if unknown := options.keys() - every_option().keys():
            raise OptionError(f"{quoted(min(unknown))} is not an option of an environment")
        if render_mode not in (None, *RENDER_MODES):
            raise OptionError(f"render_mode: choose from {', '.join(RENDER_MODES)}, not {quoted(render_mode)}")
        if not isinstance(shaping, int | float) or not math.isfinite(shaping):
            raise OptionError(f"shaping: must be a number, not {quoted(shaping)}")
        self.rules, self.shaping, self.render_mode = rules_for(game, Options.of(**options)), float(shaping), render_mode
        if not allows_variants and (variant := self.rules.spec) is not spec_of(game):
            switch = next(filter(options.get, variant.chosen_by))
            cause = f"{spec_of(game).environment} is without {variant.title}"
            raise OptionError(f"{switch}: {cause}; use {variant.environment or 'an environment of its own'}")
        self.start, checked = self.rules.set_up(Options.of(**options))
        self.options = replace(Options.of(**options), own=checked.own)  # a file is read once
        self.coding = coding_of(self.rules.name)
        self._seed: int | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """The rules and their coding are looked up again, rather than copied."""
        arguments = self.rules.name, self.shaping, self.render_mode, self.options.by_name()
        return Setting, arguments, {"_seed": self._seed}

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(np.zeros_like(self.coding.high), self.coding.high, dtype=np.uint8)

    def new_match(self, seed: int | None) -> Match:
        """With a seed, the very game of `vallum.new_game`. Without, the one that follows from the last."""
        self._seed = check_seed(seed) if seed is not None or self._seed is None else next_seed(seed_key(self._seed))
        return self.match_from(self._seed)

    def match_from(self, seed: int) -> Match:
        return from_options(self.rules.name, self.options, seed).start(manual=False)

    def code_of(self, action: Any) -> int:
        if isinstance(action, bool) or not hasattr(action, "__index__") or not 0 <= action < len(self.coding.codes):
            raise OptionError(f"action: must be a whole number below {len(self.coding.codes):,}, not {quoted(action)}")
        return self.coding.codes[int(action)]

    def play(self, game: Match, code: int) -> float:
        """Make a move, and give its reward."""
        before = progress(game.state) if self.shaping else 0.0
        game.play(self.rules.notation.write(code))
        shaped = self.shaping * (progress(game.state) - before) if self.shaping else 0.0
        return float(bool(game.outcome and game.outcome.won)) + shaped

    def not_yours(self) -> IllegalMoveError:
        return IllegalMoveError(self.rules.catalogue.message("refused.masked"))

    def render(self, game: Match, seats: list[str] | None = None) -> str | None:
        """With only these seats' hands, if any are named."""
        position = game.position() if seats is None else game.view(None, shown=seats).position
        if self.render_mode == "svg":
            return self.rules.picture(game.state, position)
        text = "\n".join([*board_of(game).draw(position), "", str(game.prompt)]) if self.render_mode else None
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None
