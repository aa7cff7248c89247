"""The PettingZoo environment, in which each seat is an agent."""

from typing import Any, cast

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from vallum.core.errors import IllegalMoveError
from vallum.engine.coding import EVERY_SEAT
from vallum.games.pandemic_family.rules.state import Verb
from vallum.i18n.vocabulary import SEAT
from vallum.rl.setting import RENDER_MODES, GameHolder, Setting


class SeatsEnv(GameHolder, AECEnv):  # type: ignore[misc]
    """Before each decision, every other seat that could play an Event is asked, and passes with `continue`."""

    def __init__(
        self,
        game: str,
        *,
        private_hands: bool = False,
        shaping: float = 0.0,
        strict: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        self._setting = setting = Setting(game, shaping, render_mode, options)
        self._private, self._strict, self.render_mode = private_hands, strict, render_mode
        name = f"{setting.rules.name.replace('-', '_')}_v0"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.moves, self.fields = setting.coding.moves, setting.coding.fields
        self.possible_agents = [SEAT[seat] for seat in range(setting.rules.seat_count(setting.start))]
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        self.observation_spaces = {
            agent: spaces.Dict(observation=setting.observation_space(), action_mask=mask)
            for agent in self.possible_agents
        }
        self.state_space = setting.observation_space()
        self._passed: set[int] = set()
        self._offered: list[int] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def _seen_by(self, seat: int) -> int:
        return 1 << seat if self._private else EVERY_SEAT

    def _select(self) -> None:
        game = self._match
        rules, state, legal = game.rules, game.state, game.legal_codes
        decider = rules.seat_of(state, legal[0])
        others = {rules.seat_of(state, code) for code in legal} - {decider} - self._passed
        seat = min(others, key=lambda other: (other - decider) % len(SEAT), default=decider)
        # A follow-up is offered whole: Do Ut Des shows the cards that can be swapped.
        own = legal if rules.is_mid_move(state) else game.visible_codes(1 << seat, self._seen_by(seat))
        self.agent_selection, self._offered = SEAT[seat], [*own, Verb.CONTINUE] if others else own
        self._is_asking_ahead = bool(others)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._match, self.agents, self._passed = self._setting.new_match(seed), list(self.possible_agents), set()
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        coding = self._setting.coding
        return {
            "observation": coding.observation(self._match.state, self._seen_by(SEAT.read(agent))),
            "action_mask": coding.mask(self._offered if agent == self.agent_selection else []),
        }

    def state(self) -> Any:
        """With every hand, for a central critic."""
        return self._setting.coding.observation(self._match.state)

    def _act(self, code: int) -> float:
        if code not in self._offered:
            raise self._setting.not_yours()
        if self._is_asking_ahead and code == Verb.CONTINUE:
            self._passed.add(SEAT.read(self.agent_selection))
            return 0.0
        self._passed = set()
        return self._setting.play(self._match, code)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        try:
            reward, outcome = self._act(self._setting.code_of(action)), self._match.outcome
            ending = outcome and {"won": outcome.won, "reason": outcome.reason}
        except IllegalMoveError:
            if self._strict:
                raise
            reward, ending = 0.0, {"won": False, "reason": "illegal"}
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict.fromkeys(self.agents, reward)
        self._accumulate_rewards()
        if ending:
            self.terminations, self._offered = dict.fromkeys(self.agents, True), []
            self.infos = {agent: dict(cast(dict[str, Any], ending)) for agent in self.agents}
        else:
            self._select()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._setting.render(self._match, [self.agent_selection] if self._private else None)

    def close(self) -> None:
        """It holds nothing that needs it."""
