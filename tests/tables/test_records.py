"""A table's stored record, to which most changes only add lines."""

import random

import matches
import pytest
from explorer import GAMES

from vallum.tables.model import Settings
from vallum.tables.table import HOST, Table


@pytest.mark.parametrize("name", GAMES)
def test_it_is_the_games_record_after_every_move_undo_and_rewind(name):
    rng, table = random.Random(1), Table.around(matches.new_game(name, seed=1), [], Settings(take_backs=True), {})
    while table.playing and table.stored.revision < 80:
        if table.undo_kind() and rng.random() < 0.2:
            table = table.undo()
        else:
            rewind = table.undo_kind() == "free" and rng.random() < 0.3
            game = table.game_at(len(table.game.steps) - rewind)
            table = table.play(HOST, [str(rng.choice(game.legal_moves()))], rewind=rewind)
        assert table.stored.record == table.game.record()
