"""What to announce before a Vault roll, and its working afterwards."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.figures import Figure, affected
from gm_tracker.core.records import Who
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Purpose, Threshold, result
from gm_tracker.games.vault.rules.damage import CAPS, Blow
from gm_tracker.games.vault.rules.game import RULES
from gm_tracker.games.vault.text import terms
from gm_tracker.text import phrases
from gm_tracker.text.figures import workings
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.rich import Rich, Tone, fill, join, toned


def pool(check: Check) -> str:
    return phrases.dice(check.dice) + (f" {phrases.signed(check.bonus)}" if check.bonus else "")


def traits(check: Check) -> str:
    named = [terms.own_trait(name) for name in (check.attribute, check.skill) if name]
    return " + ".join(named) or pool(check)


def needed(check: Check) -> str:
    return " / ".join(dict.fromkeys(str(each.value) for each in check.thresholds))


def announce_check(check: Check) -> str:
    if not check.thresholds:
        return pool(check)
    return _("{dice}, need {threshold}").format(dice=pool(check), threshold=needed(check))


def announce_damage(dice: int, caps: set[int]) -> str:
    pool = phrases.dice(dice)
    if len(caps) > 1:
        return _("{dice}, with a cap for each target").format(dice=pool)
    (cap,) = caps
    if cap == CAPS.most:
        return _("{dice}, all count").format(dice=pool)
    if cap == CAPS.most - 1:
        return _("{dice}, ignore 6s").format(dice=pool)
    return _("{dice}, ignore {face}s and higher").format(dice=pool, face=cap + 1)


def effect_reasons(figures: Iterable[Figure | None], own: Who | None) -> list[str]:
    return workings(words_for(RULES), affected(*figures), own)


def damage_reasons(dealer: Who | None, dice: Figure | None, blows: Sequence[Blow]) -> list[str]:
    """What effects did to a damage throw, apart from its cap."""
    return effect_reasons([dice, *(blow.figure for blow in blows)], dealer)


def untrained(check: Check) -> list[str]:
    skill = terms.own_trait(check.skill or "")
    return [_("{skill} is untrained, and counts 0").format(skill=skill)] * check.is_untrained


def pool_reasons(check: Check) -> list[str]:
    named = (
        (check.attribute, str(check.dice - check.extra), check.dice_figure),
        (not check.is_untrained and check.skill, phrases.signed(check.bonus), check.bonus_figure),
    )
    plain = [f"{terms.own_trait(name)} {n}" for name, n, figure in named if name and not figure]
    return [
        *plain,
        *untrained(check),
        *effect_reasons(check.figures, check.who),
        *phrases.extra_dice(check.extra),
    ]


def threshold_reasons(check: Check) -> list[str]:
    reasons = [
        _("{trait} {value} of {name}").format(
            trait=terms.trait(each.trait or ""), value=each.base, name=each.against.name
        )
        for each in check.thresholds
        if each.against and not each.figure
    ]
    if moved := check.circumstances:
        reasons.append(_("Circumstances {change}").format(change=phrases.signed(moved)))
    return reasons


def verdict(check: Check, reached: bool) -> Rich:
    if check.purpose is Purpose.ATTACK:
        word = _("hits") if reached else _("misses")
    else:
        word = _("succeeds") if reached else _("fails")
    return toned(word, Tone.GOOD if reached else Tone.BAD)


def _threshold(threshold: Threshold) -> str:
    if not threshold.circumstances:
        return str(threshold.value)
    return _("{value} ({base}, circumstances {change})").format(
        value=threshold.value, base=threshold.base, change=phrases.signed(threshold.circumstances)
    )


def check_working(roll: CheckRoll) -> Rich:
    """`8 + 3 = 11 against 9 hits`."""
    check, total = roll.check, toned(roll.total, Tone.NAME)
    if roll.faces and check.bonus:
        bonus = phrases.plus(check.bonus)
        total = fill(
            "{result}{bonus} = {total}", result=result(roll.faces), bonus=bonus, total=total
        )
    alike: dict[tuple[str, bool], list[Who]] = {}
    for threshold, reached in zip(check.thresholds, roll.verdicts, strict=True):
        alike.setdefault((_threshold(threshold), reached), []).extend(
            filter(None, [threshold.against])
        )
    template = (
        _("against {threshold} {verdict} {name}")
        if len(alike) > 1
        else _("against {threshold} {verdict}")
    )
    judged = (
        fill(
            template,
            threshold=threshold,
            verdict=verdict(check, reached),
            name=str(phrases.names(who)),
        )
        for (threshold, reached), who in alike.items()
    )
    return join([total, join(judged, "; ")], " ")


def blows_working(blows: Sequence[Blow], with_cap: bool) -> list[Rich]:
    """A line for each different outcome, with its targets if there are several."""
    alike: dict[Blow, list[Who]] = {}
    for blow in blows:
        alike.setdefault(replace(blow, target=None, figure=None), []).extend(
            filter(None, [blow.target])
        )
    if len(alike) == 1:
        return [join([blow_working(blows[0]), cap_working(blows[0]) if with_cap else ""])]
    return [
        fill(
            _("{name}: {what}"),
            name=str(phrases.names(who)),
            what=join([blow_working(blow), cap_working(blow)]),
        )
        for blow, who in alike.items()
    ]


def blow_working(blow: Blow) -> Rich:
    template = _("{damage} ÷ Resistance {resistance} = {loss}")
    return fill(
        template, damage=blow.damage, resistance=blow.resistance, loss=toned(blow.loss, Tone.NAME)
    )


def cap_working(blow: Blow) -> str:
    reasons = ", ".join(terms.cap_reasons(blow.cap))
    template = _("cap {cap} ({reasons})") if reasons else _("cap {cap}")
    return template.format(cap=blow.cap.value, reasons=reasons)


def brief_verdict(roll: CheckRoll) -> Rich:
    """`15 defends`."""
    if not roll.verdicts:
        return toned(roll.total, Tone.NAME)
    if roll.failed and any(roll.verdicts):
        return toned(_("{total} works on some").format(total=roll.total), Tone.ACCENT)
    good, bad = {
        Purpose.DEFENCE: (_("{total} defends"), _("{total} fails")),
        Purpose.ATTACK: (_("{total} hits"), _("{total} misses")),
    }.get(roll.check.purpose, (_("{total} succeeds"), _("{total} fails")))
    template, tone = (bad, Tone.BAD) if roll.failed else (good, Tone.GOOD)
    return toned(template.format(total=roll.total), tone)
