"""A Vault roll as it is shown."""

from msgspec.structs import replace

from gm_tracker.core.log.events import Roll
from gm_tracker.games.vault.rules import checks
from gm_tracker.games.vault.rules.checks import SIDES, CheckRoll
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.text import rolls
from gm_tracker.play.questions.shown import Die, Shown
from gm_tracker.text.language import _
from gm_tracker.text.rich import join


def show_check(roll: CheckRoll) -> Shown:
    best = checks.best_face(roll.faces) if roll.faces else None
    dice = tuple(Die(face, SIDES, lit=face == best) for face in roll.faces)
    return Shown(dice, rolls.check_working(roll), rolls.brief_verdict(roll))


def show_damage(roll: DamageRoll) -> Shown:
    worst = max(roll.blows, key=lambda blow: blow.cap.value)
    return Shown(
        tuple(Die(face, SIDES, lit=face <= worst.cap.value) for face in roll.faces),
        join(rolls.blows_working(roll.blows, with_cap=False), "\n"),
        _("{amount} damage").format(amount=worst.damage),
    )


def show_roll(roll: Roll) -> Shown:
    """Without the Resistance that damage met."""
    if isinstance(roll, CheckRoll):
        return show_check(roll)
    assert isinstance(roll, DamageRoll)
    shown = show_damage(roll)
    return replace(shown, working=shown.verdict)
