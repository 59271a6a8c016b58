"""What a Requiem roll asks about its odds."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.state import State, rehearse
from gm_tracker.core.value import Value
from gm_tracker.games.requiem.rules import odds, pools, rolls
from gm_tracker.games.requiem.rules.consequences import pay_for
from gm_tracker.games.requiem.rules.rolls import CRITICAL, PoolRoll
from gm_tracker.games.requiem.text import odds as words
from gm_tracker.play.questions.shown import Plot
from gm_tracker.text.language import _


class RollOdds(Value, frozen=True):
    roll: PoolRoll | None
    """None once its dice are all in."""
    with_willpower: PoolRoll | None

    def plain(self) -> "RollOdds":
        return RollOdds(self.roll, None) if self.roll else self

    def lines(self) -> Iterator[str | None]:
        plain = (yield from odds.pool_odds(self.roll)) if self.roll else None
        boosted = (yield from odds.pool_odds(self.with_willpower)) if self.with_willpower else None
        has_beast = any(each.pool.beast for each in (self.roll, self.with_willpower) if each)
        yield words.in_brief(plain, boosted, has_beast)

    def plot(self) -> Iterator[Plot | None]:
        roll = self.roll or self.with_willpower
        assert roll is not None
        title = _("Successes") if self.roll else _("Successes with Willpower")
        yield Plot(title, (yield from odds.success_chances(roll)), (1, CRITICAL), True)


def _with_willpower(state: State, roll: PoolRoll) -> PoolRoll | None:
    """None if the point cannot be spent."""
    try:
        boosted = rolls.add_willpower(roll)
        rehearse(state, partial(pay_for, roll=boosted))
        if roll.owed:
            # R8: before the throw it goes into the sum instead.
            return rolls.begin(pools.build_pool(state, replace(roll.pool.plan, willpower=True)))
    except Refusal:
        return None
    return boosted if odds.can_foresee(roll) else None


def odds_of(state: State, first: PoolRoll, roll: PoolRoll) -> RollOdds | None:
    """`first` is `roll` before any die fell. Its odds stay on show until the dice are all in."""
    if not roll.owed:
        boosted = _with_willpower(state, roll)
        return RollOdds(None, boosted) if boosted else None
    if roll.willpower_after or roll.vitae_after:
        return None
    return RollOdds(first, _with_willpower(state, first))
