"""The verdict of the latest exchange: who hit whom, and what it cost."""

from functools import cache

from msgspec import Struct

from gm_tracker.core.changes import added_up
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import (
    Caution,
    Changed,
    Deed,
    Event,
    Found,
    GroupCheck,
    Healed,
    Recurred,
    Roll,
    Volley,
)
from gm_tracker.core.log.exchanges import Entry, Exchange
from gm_tracker.core.log.free_rolls import FreeRoll, FreeRollKept
from gm_tracker.core.value import parts_of
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.text.descriptions import check_described, narration_of
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.log import whose
from gm_tracker.text.phrases import at_most, labelled, quoted
from gm_tracker.text.previews import SIDE_EFFECTS
from gm_tracker.text.rich import join

_MOST_COSTS = 4


class Verdict(Struct, frozen=True):
    exchange: int
    headline: str
    cost: str
    brief: str
    """The cost on one line."""
    is_secret: bool
    is_corrected: bool
    last: Entry


@cache
def play_events(game: Game) -> tuple[type[Event], ...]:
    """Those that say what an attack, a check, damage, healing or a deed came to."""
    own = (
        each
        for each in game.event_types
        if not issubclass(each, Roll | Caution) and each not in game.private_events
    )
    return (Volley, GroupCheck, Deed, FreeRollKept, Healed, *own)


def is_play(game: Game, event: Event) -> bool:
    return isinstance(event, play_events(game))


def fall_in(game: Game, exchange: Exchange) -> Changed | None:
    """Give the fall that a recurring loss has brought as the turn passed."""
    events = exchange.events
    changes = (each for each in events if isinstance(each, Changed))
    falls = (each for each in changes if game.cost_of(each.changes).is_down)
    return next(falls, None) if any(isinstance(each, Recurred) for each in events) else None


def takes_in_several(headline: Event) -> bool:
    """No one of its rolls then says how it came out."""
    return (
        isinstance(headline, GroupCheck)
        or (isinstance(headline, Volley) and len(headline.attackers) > 1)
        or (isinstance(headline, Deed) and len(headline.targets) > 1)
    )


def verdict_of(game: Game, exchange: Exchange) -> Verdict:
    words, headline, events = words_for(game), exchange.headline, exchange.events
    if not is_play(game, headline):
        headline = fall_in(game, exchange) or headline
    is_power = isinstance(headline, Deed) and headline.succeeded is not None
    is_of_several = takes_in_several(headline)
    told = tell(words, headline)
    costs = [
        tell(words, each).headline
        for each in added_up(events)
        if isinstance(each, (Changed, Found, *SIDE_EFFECTS))
        or (is_play(game, each) and each is not headline and not (is_of_several or is_power))
    ]
    costs = at_most([each for each in costs if each != told.headline], _MOST_COSTS)
    working = told.detail if is_of_several else _working(game, exchange, told.headline)
    if purpose := check_described(events):
        costs.insert(0, told.headline)
    elif (said := narration_of(events)) not in working:
        working = join([working, quoted(said)])
    return Verdict(
        exchange.id,
        purpose or told.headline,
        join([join(costs), working], "\n"),
        join(costs) or working,
        exchange.is_secret,
        exchange.is_replayed,
        exchange.last,
    )


def _working(game: Game, exchange: Exchange, headline: str) -> str:
    """Of each roll as it stood in the end, unless the headline says as much."""
    outcomes = tuple(each for each in exchange.events if is_play(game, each))
    rolls = [each for each in parts_of(outcomes, Roll) if not isinstance(each, FreeRoll)]

    def working(roll: Roll) -> str:
        own = flows_for(game).show_roll(roll).working
        return labelled(whose(exchange.headline, rolls, roll), own)

    shown = map(working, rolls[-2:])
    return join(each for each in shown if each not in headline)
