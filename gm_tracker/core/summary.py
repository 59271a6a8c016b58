"""What a fight came to, counted from its log."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_tracker.core.events import Changed, Corrected
from gm_tracker.core.game import Game
from gm_tracker.core.log import Exchange, Standing
from gm_tracker.core.records import Tally, Who


def summarise(game: Game, exchanges: Iterable[Exchange]) -> tuple[Tally, ...]:
    """What was undone or cancelled does not count. A correction counts for its difference."""
    tallies: dict[int, Tally] = {}

    def of(who: Who) -> Tally:
        return replace(tallies.get(who.id) or Tally(who), who=who)

    for exchange in exchanges:
        if exchange.standing not in (Standing.DONE, Standing.CORRECTED):
            continue
        is_correction = any(isinstance(event, Corrected) for event in exchange.events)
        dealer = exchange.headline.dealer
        for event in exchange.events:
            if not isinstance(event, Changed):
                continue
            cost, own = game.cost_of(event.changes, is_correction), of(event.who)
            fell = own.fell if cost.is_down is None else cost.is_down
            tallies[event.who.id] = replace(
                own, taken=own.taken + cost.harm, spent=own.spent + cost.spent, fell=fell
            )
            if dealer and cost.harm:
                tallies[dealer.id] = replace(of(dealer), dealt=of(dealer).dealt + cost.harm)
    counted = (each for each in tallies.values() if each != Tally(each.who))
    return tuple(sorted(counted, key=lambda each: (-each.dealt, each.who.id)))
