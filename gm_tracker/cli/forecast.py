"""`gm-tracker forecast`."""

from argparse import Namespace
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from gm_tracker.cli.dice import report
from gm_tracker.cli.export import fight_called
from gm_tracker.cli.parser import Parser, add_json_option
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import fights
from gm_tracker.core.forecast.forecast import Forecast
from gm_tracker.core.forecast.playing import Ending, fighters
from gm_tracker.core.records import Side
from gm_tracker.core.state import State, rehearse
from gm_tracker.core.typed.names import fold, stem
from gm_tracker.games.registry import PACKAGES
from gm_tracker.storage.file.reader import Reader
from gm_tracker.text import forecast as words
from gm_tracker.text.figures import percent
from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled


def parser() -> Parser:
    command = Parser(
        prog="gm-tracker forecast", description=_("Work out how a fight is likely to go.")
    )
    command.add_argument("campaign", type=Path, metavar="CAMPAIGN", help=_("a campaign file"))
    command.add_argument("--fight", metavar="NAME", help=_("instead of the fight on screen"))
    command.add_argument(
        "--vary", metavar="NAME", help=_("also try two fewer to two more of this creature")
    )
    command.add_argument("--seed", type=int, metavar="S", help=_("throw the same dice every time"))
    add_json_option(command)
    command.set_defaults(run=_forecast)
    return command


def _creature(state: State, name: str) -> int:
    for each in fighters(state):
        is_named = fold(name) in (fold(each.name), fold(stem(each.name)))
        if is_named and each.side is not Side.PARTY and state.can_act(each.id):
            return each.id
    raise Refusal(Fault.NO_MATCH, text=name)


def _forecast(arguments: Namespace) -> None:
    with closing(Reader.snapshot(arguments.campaign)) as file:
        state = file.read_saved().state
    if arguments.fight is not None:
        state = rehearse(state, partial(fights.look_at, fight=fight_called(state, arguments.fight)))
    varied = None if arguments.vary is None else _creature(state, arguments.vary)
    forecast = Forecast(state, PACKAGES[state.game.id].tactics(), varied)
    deque(forecast.run(Random(arguments.seed)), maxlen=0)
    figures, what_if = forecast.figures, words.what_if(forecast)
    lines = [words.verdict(forecast), words.undecided(forecast), *words.fates(forecast)]
    lines += [_("Who used what"), *(f"  {each}" for each in words.uses(forecast))]
    if what_if:
        lines.append(words.what_if_title(forecast))
        lines += (f"  {labelled(str(count), percent(won))}" for count, won in what_if.items())
    falls, spent = figures.falls, figures.spent
    report(
        arguments,
        "\n".join(filter(None, [*lines, words.left_out()])),
        win=figures.share(Ending.WON),
        margin=figures.margin,
        fights=figures.played,
        undecided=figures.share(Ending.UNDECIDED),
        rounds=figures.lengths,
        party=[
            {"name": who.name, "falls": falls[who.id], "spent": spent[who.id]}
            for who in state.who(falls)
        ],
        used=words.shares_of_use(forecast),
        what_if=what_if,
    )
