"""What Rome Must Fall says of itself."""

from dataclasses import replace

from vallum.engine.options import DIFFICULTY, PLAYERS, OptionSpec
from vallum.engine.spec import DailySetup, GameSpec

SPEC = GameSpec(
    name="rome-must-fall",
    title="Rome Must Fall",
    summary="Six dice against six enemies, for twelve turns. 1 player, 15 minutes.",
    package="vallum.games.rome_must_fall",
    options=(
        replace(PLAYERS, help="1."),
        replace(DIFFICULTY, help="easy, normal or hard."),
        OptionSpec("sheet", "file", "a sheet of your own.", "FILE"),
    ),
    tutorial="tutorial.json",
    environment="vallum/RomeMustFall-v0",
    daily=DailySetup(players=1, difficulty="normal", turns=12),
    has_solver=True,
    adapters={
        "rules": ".rules.ruleset:RULES",
        "presenter": ".presenter:GamePresenter",
        "terminal": ".terminal.board:TextBoard",
        "terminal_words": ".terminal",
        "hints": ".terminal.hints:SurvivalHints",
        "commands": ".commands:COMMANDS",
        "routes": ".service.routes",
        "service": ".coach.solving:BackgroundSolver",
        "file": ".service.own_sheet:sheet_to_play",
        "keep_file": ".service.own_sheet:keep_sheet_file",
        "rl": ".rl:CODING",
        "correcting": ".correcting:CORRECTOR",
        "network": ".bot.estimate:NETWORK",
        "bot": ".bot.players:player",
        "training": ".commands.train:train",
        "solver": ".commands.solve:solve_with_progress",
        "review": ".coach.review:REVIEWER",
        "analysis": ".coach.analysis:ANALYST",
        "explanations": ".coach.explanations:EXPLANATIONS",
    },
)
