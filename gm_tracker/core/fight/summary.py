"""What a fight came to, counted from its log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.game import Game, StepCost
from gm_tracker.core.log.events import Changed, Corrected, Event, Exited
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.records import Tally, Who


class _Dealt(NamedTuple):
    dealer: Who
    victim: int
    harm: int


def summarise(game: Game, exchanges: Iterable[Exchange]) -> tuple[Tally, ...]:
    """What was undone or cancelled does not count. A correction counts for its difference."""
    tallies: dict[int, Tally] = {}

    def of(who: Who) -> Tally:
        return replace(tallies.get(who.id) or Tally(who), who=who)

    dealt: dict[int, list[_Dealt]] = {}
    gains: dict[int, Counter[tuple[int, str]]] = {}
    for exchange in exchanges:
        if exchange.standing.came_to_nothing:
            continue
        events = exchange.events
        correction = next((each for each in events if isinstance(each, Corrected)), None)
        attacks, blows, harm = list[Event](), list[_Dealt](), Counter[int]()
        gained = gains[exchange.id] = Counter(gains.get(correction.exchange) if correction else ())
        for event in events:
            if event.dealer:
                attacks.append(event)
            if isinstance(event, Exited):
                tallies |= {who.id: replace(of(who), exit=event.exit) for who in event.who}
            if not isinstance(event, Changed):
                continue
            cost, own = _cost(game, event, gained, correction is not None), of(event.who)
            fell = own.fell if cost.is_down is None else cost.is_down
            status = (new_status(event) or own.status) if fell else ""
            tallies[event.who.id] = replace(
                own,
                taken=own.taken + cost.harm,
                spent=own.spent + cost.spent,
                fell=fell,
                status=status,
            )
            harm[event.who.id] += cost.harm
            if dealer := dealer_to(event.who, attacks):
                blows.append(_Dealt(dealer, event.who.id, cost.harm))
        if correction:
            blows = list(_corrected(dealt.pop(correction.exchange, []), attacks, harm))
        dealt[exchange.id] = blows
    for blow in (blow for blows in dealt.values() for blow in blows if blow.harm):
        own = tallies.get(blow.dealer.id) or Tally(blow.dealer)
        tallies[blow.dealer.id] = replace(own, dealt=own.dealt + blow.harm)
    counted = (each for each in tallies.values() if each != Tally(each.who))
    return tuple(sorted(counted, key=lambda each: (-each.dealt, each.who.id)))


def _corrected(
    earlier: Sequence[_Dealt], attacks: Sequence[Event], change: Counter[int]
) -> Iterator[_Dealt]:
    """A correction logs only each victim's `change`, so the new whole is shared out again."""
    now = [
        _Dealt(each.dealer, who.id, each.harm_to(who.id))
        for each in attacks
        if each.dealer
        for who in each.victims
    ]
    for victim in dict.fromkeys(each.victim for each in (*earlier, *now)):
        was, would = ([each for each in some if each.victim == victim] for some in (earlier, now))
        left = max(sum(each.harm for each in was) + change[victim], 0)
        *first, last = would or was
        for blow in first:
            yield blow._replace(harm=min(blow.harm, left))
            left -= min(blow.harm, left)
        yield last._replace(harm=left)


def _cost(
    game: Game, changed: Changed, gained: Counter[tuple[int, str]], is_correction: bool
) -> StepCost:
    """Healing and rest are not counted, so neither is mending them. `gained` keeps their sum."""
    net, counted = game.cost_of(changed.changes, True), game.cost_of(changed.changes, is_correction)
    amounts = {"harm": counted.harm, "spent": counted.spent}
    for field, change in (("harm", net.harm), ("spent", net.spent)):
        key = (changed.who.id, field)
        if gained[key] and is_correction:
            amounts[field] = max(change - gained[key], 0)
            gained[key] = max(gained[key] - change, 0)
        elif not (is_correction or amounts[field]):
            gained[key] -= change
    return StepCost(amounts["harm"], amounts["spent"], counted.is_down)


def dealer_to(victim: Who, attacks: Sequence[Event]) -> Who | None:
    """The latest to have struck the victim."""
    struck = (each for each in reversed(attacks) if victim.id in (who.id for who in each.victims))
    return next((each.dealer for each in struck), None)


def new_status(changed: Changed) -> str:
    return next((str(each.after) for each in changed.changes if each.field == "status"), "")
