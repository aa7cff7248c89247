"""Learning environments. Importing this registers them with Gymnasium. `__all__` is public, and submodules are not."""

from vallum.core.extras import require_extra

require_extra("rl", "vallum.rl", "gymnasium", "pettingzoo")

import gymnasium

from vallum.engine.registry import specs
from vallum.rl.demonstrations import Demonstrations, read_demonstrations, write_demonstrations
from vallum.rl.seats import SeatsEnv
from vallum.rl.team import TeamEnv
from vallum.rl.trajectories import Trajectory, trajectories
from vallum.rl.vector import NativeVectorEnv

__all__ = [
    "Demonstrations",
    "NativeVectorEnv",
    "SeatsEnv",
    "TeamEnv",
    "Trajectory",
    "read_demonstrations",
    "trajectories",
    "write_demonstrations",
]

for _spec in specs():
    if _spec.environment:
        gymnasium.register(
            _spec.environment,
            entry_point="vallum.rl:TeamEnv",
            vector_entry_point="vallum.rl:NativeVectorEnv",
            kwargs={"game": _spec.name, "allows_variants": False},  # an id stands for its actions and observations
        )
