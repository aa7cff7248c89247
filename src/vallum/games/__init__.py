"""The games that come with Vallum. Importing this registers them."""

from vallum.engine.registry import register
from vallum.games.fall_of_rome.spec import SPEC as FALL_OF_ROME
from vallum.games.on_the_brink.spec import SPEC as ON_THE_BRINK
from vallum.games.pandemic.spec import SPEC as PANDEMIC
from vallum.games.rome_must_fall.spec import SPEC as ROME_MUST_FALL

for _spec in (FALL_OF_ROME, PANDEMIC, ROME_MUST_FALL, ON_THE_BRINK):
    register(_spec)
