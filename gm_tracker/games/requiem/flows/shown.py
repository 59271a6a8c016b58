"""A Requiem roll as it is shown."""

from gm_tracker.core.log.events import Roll
from gm_tracker.games.requiem.rules import rolls
from gm_tracker.games.requiem.rules.combat import InitiativeRoll
from gm_tracker.games.requiem.rules.pools import Purpose
from gm_tracker.games.requiem.rules.rolls import SIDES, PoolRoll
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.play.questions.shown import Die, Shown
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, fill, toned


def dice_of(roll: PoolRoll) -> tuple[Die, ...]:
    """Those on the table, and an empty place for each that is owed."""
    thrown = (
        Die(die.face, SIDES, rolls.succeeds(roll.pool, die), die.lot.beast) for die in roll.dice
    )
    owed = (
        Die(None, SIDES, special=each.lot.beast) for each in roll.owed for _ in range(each.count)
    )
    return (*thrown, *owed)


def show_roll(roll: Roll) -> Shown:
    if isinstance(roll, InitiativeRoll):
        total = toned(roll.total, Tone.NAME)
        return Shown(tuple(Die(face, SIDES) for face in roll.faces), total, total)
    assert isinstance(roll, PoolRoll)
    outcome = "" if roll.owed else words.outcome(roll)
    is_named = outcome and roll.pool.plan.purpose in (Purpose.CONTROL, Purpose.DODGE)
    named = fill(_("{name}: {what}"), name=words.what(roll.pool.plan), what=outcome)
    return Shown(dice_of(roll), named if is_named else outcome, outcome)
