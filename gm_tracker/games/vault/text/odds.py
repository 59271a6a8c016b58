"""The odds of a check, of a Karma reroll and of a blow."""

from collections.abc import Sequence
from fractions import Fraction

from gm_tracker.core.records import Who
from gm_tracker.games.vault.rules.damage_odds import BlowOdds
from gm_tracker.games.vault.rules.karma import Advice
from gm_tracker.text import phrases
from gm_tracker.text.figures import percent, tenths
from gm_tracker.text.language import _
from gm_tracker.text.rich import Rich, Tone, join, toned


def check_odds(success: Fraction, with_karma: Sequence[Fraction] = ()) -> str:
    """`with_karma` has the chance with one reroll, with two, and so on."""
    if not with_karma or success in (0, 1):
        return _("{chance} to succeed").format(chance=percent(success))
    template = (
        _("{chance} to succeed, or {karma} with Karma")
        if len(with_karma) == 1
        else _("{chance} to succeed, {karma} with 1 Karma, or {most} with up to {count}")
    )
    return template.format(
        chance=percent(success),
        karma=percent(with_karma[0]),
        most=percent(with_karma[-1]),
        count=len(with_karma),
    )


def against(threshold: int, odds: str) -> str:
    return _("Against {threshold}: {odds}").format(threshold=threshold, odds=odds)


def karma_not_counted() -> str:
    return _("This pool is too large to count the odds with Karma.")


def advice(best: Advice) -> str:
    if not best.chance:
        return toned(_("No reroll can succeed."), Tone.BAD)
    if not best.rethrow:
        return _("These faces succeed already.")
    template = (
        _("The best reroll keeps {faces}, for {chance}.")
        if best.keep
        else _("The best reroll keeps nothing, for {chance}.")
    )
    return template.format(faces=phrases.faces(best.keep), chance=percent(best.chance))


def blow_odds(targets: Sequence[Who], odds: BlowOdds) -> Rich:
    name = str(phrases.names(targets))
    vessel = _("{chance} to break the Vessel").format(chance=percent(odds.breaks_vessel))
    if not odds.loss:
        line: str = toned(_("This blow cannot wound {name}.").format(name=name), Tone.BAD)
    else:
        template = (
            _("{name}: {loss} Vitality lost on average, {chance} to fall")
            if odds.track == "vitality"
            else _("{name}: {loss} Resistance lost on average, {chance} to die")
        )
        line = template.format(name=name, loss=tenths(odds.loss), chance=percent(odds.fells))
    return join([line, vessel if odds.breaks_vessel else ""])
