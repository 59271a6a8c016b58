"""What a fight came to, counted from the events of its steps."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Changed, Event, Exited
from gm_tracker.core.records import Tally, Who
from gm_tracker.core.state import Draft


def summarise(game: Game, steps: Iterable[Sequence[Event]]) -> tuple[Tally, ...]:
    tallies: dict[int, Tally] = {}

    def of(who: Who) -> Tally:
        return replace(tallies.get(who.id) or Tally(who), who=who)

    for events in steps:
        attacks: list[Event] = []
        for event in events:
            if event.dealer:
                attacks.append(event)
            if isinstance(event, Exited):
                tallies |= {who.id: replace(of(who), exit=event.exit) for who in event.who}
            if not isinstance(event, Changed):
                continue
            cost, own = game.cost_of(event.changes), of(event.who)
            fell = own.fell if cost.is_down is None else cost.is_down
            tallies[event.who.id] = replace(
                own,
                taken=own.taken + cost.harm,
                spent=own.spent + cost.spent,
                fell=fell,
                status=(new_status(event) or own.status) if fell else "",
            )
            if dealer := dealer_to(event.who, attacks):
                tallies[dealer.id] = replace(of(dealer), dealt=of(dealer).dealt + cost.harm)
    counted = (each for each in tallies.values() if each != Tally(each.who))
    return tuple(sorted(counted, key=lambda each: (-each.dealt, each.who.id)))


def falls_in(ending: Draft) -> list[Changed]:
    """As a fight's effects end, a track may shrink and fell someone. That is no new harm."""
    return [
        replace(each, changes=tuple(one for one in each.changes if one.field == "status"))
        for each in ending.changes()
    ]


def dealer_to(victim: Who, attacks: Sequence[Event]) -> Who | None:
    """The latest to have struck the victim."""
    struck = (each for each in reversed(attacks) if victim.id in (who.id for who in each.victims))
    return next((each.dealer for each in struck), None)


def new_status(changed: Changed) -> str:
    return next((str(each.after) for each in changed.changes if each.field == "status"), "")
