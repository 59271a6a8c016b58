"""A pool's sum, what to announce, and the verdict."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gm_tracker.core.figures import Figure
from gm_tracker.core.records import Who
from gm_tracker.games.requiem.rules.combat import Hit
from gm_tracker.games.requiem.rules.game import RULES
from gm_tracker.games.requiem.rules.numbers import POOLS
from gm_tracker.games.requiem.rules.pools import Cause, Part, Plan, Pool, Purpose
from gm_tracker.games.requiem.rules.rolls import CRITICAL, Lot, Origin, Owed, PoolRoll, Why
from gm_tracker.games.requiem.rules.sheets import Urge, Weapon
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.sums import sum_name
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text import phrases
from gm_tracker.text.figures import causes, influence_name, workings
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.rich import Rich, Tone, fill, join, toned


def what(plan: Plan) -> str:
    named = {
        Purpose.DODGE: _("Dodge"),
        Purpose.CONTROL: _("Control roll"),
        Purpose.CONSCIOUSNESS: _("Stamina, to stay conscious"),
    }
    if len(plan.terms) == 1 and isinstance(plan.terms[0], int):
        return named.get(plan.purpose) or _("a pool of {count}").format(count=plan.terms[0])
    return named.get(plan.purpose) or sum_name(plan.terms)


def effect_reasons(figures: Iterable[Figure], own: Who | None) -> list[str]:
    return workings(words_for(RULES), figures, own)


def _effect_name(figure: Figure) -> str:
    words = words_for(RULES)
    (first, *others) = figure.modifiers
    is_plain = not (others or first.is_off or figure.is_stopped)
    why = influence_name(words, first.influence) if is_plain else causes(words, figure)
    return why if figure.number == POOLS else f"{why} ({words.number(figure.number)})"


def part_name(plan: Plan, part: Part) -> str:
    if part.figure:
        return _effect_name(part.figure)
    bare = {Purpose.DODGE: _("Twice Defense"), Purpose.CONTROL: _("Half of Humanity")}
    alongside = (
        _("At the same time as {skill}") if part.name else _("At the same time as another action")
    )
    return {
        Cause.TRAIT: trait_name(part.name),
        Cause.BARE: bare.get(plan.purpose, _("Dice")),
        Cause.UNTRAINED: _("{skill} (untrained)").format(skill=trait_name(part.name)),
        Cause.DIFFICULTY: _("Difficulty"),
        Cause.RULING: _("GM’s change"),
        Cause.EQUIPMENT: part.name,
        Cause.WOUNDS: _("Wounds"),
        Cause.INTENSITY: _("Physical Intensity"),
        Cause.SIMULTANEOUS: alongside.format(skill=trait_name(part.name)),
        Cause.WILLPOWER: _("Willpower"),
        Cause.RESISTANCE: _("The target resists"),
        Cause.SPECIALTY: part.name,
        Cause.RANGE: terms.range_name(plan.range),
        Cause.CONCEALMENT: terms.concealment(plan.concealment),
        Cause.DEFENSE: _("Defense"),
        Cause.ALL_OUT: _("All-out attack"),
    }[part.cause]


def sum_lines(pool: Pool) -> list[tuple[str, str]]:
    return [
        (
            part_name(pool.plan, part),
            phrases.signed(part.dice) if at or part.dice < 0 else str(part.dice),
        )
        for at, part in enumerate(pool.parts)
        if part.figure is None or part.figure.modifiers
    ]


def size(pool: Pool) -> str:
    """For a narrow line, where the dice beside it show which are the Beast's."""
    return _("a chance die") if pool.is_chance else phrases.dice(pool.dice)


def announce(pool: Pool) -> str:
    """`5 dice, of which 2 Beast dice, 9-again`."""
    plan, special = pool.plan, terms.special_dice(pool.urge, pool.beast)
    if pool.is_chance:
        said = _("a chance die, which is {special}") if pool.beast else _("a chance die")
    elif pool.beast == pool.dice:
        said = "{special}"
    else:
        said = _("{dice}, of which {special}") if pool.beast else "{dice}"
    again = _("{face}-again").format(face=plan.again) if plan.again < 10 else ""
    said = said.format(dice=phrases.dice(pool.dice), special=special)
    return str(join([said, again, _("rote") if plan.rote else ""], ", "))


def dice_of_lot(lot: Lot, urge: Urge, count: int) -> str:
    if lot.beast:
        return terms.special_dice(urge, count)
    return ngettext("{count} ordinary die", "{count} ordinary dice", count).format(count=count)


def ask_for(owed: Owed, urge: Urge) -> str:
    lot, dice = owed.lot, dice_of_lot(owed.lot, urge, owed.count)
    if lot.why is not Why.FIRST:
        template = (
            _("Rote: throw {dice} once more") if lot.why is Why.ROTE else _("Throw {dice} again")
        )
    else:
        template = {
            Origin.POOL: _("Faces of {dice}"),
            Origin.WILLPOWER: _("Willpower: throw {dice}"),
            Origin.VITAE: _("Vitae: throw {dice}"),
        }[lot.origin]
    return fill(template, dice=toned(dice, Tone.NAME))


def ask_for_all(owed: Sequence[Owed], urge: Urge) -> str:
    if len(owed) == 1:
        return ask_for(owed[0], urge)
    ordinary = sum(each.count for each in owed if not each.lot.beast)
    special = sum(each.count for each in owed if each.lot.beast)
    if not (ordinary and special):
        return ask_for(Owed(owed[0].lot, ordinary + special), urge)
    first = next(each.lot for each in owed if not each.lot.beast)
    return fill(
        _("{first}, then {special}"),
        first=ask_for(Owed(first, ordinary), urge),
        special=toned(terms.special_dice(urge, special), Tone.NAME),
    )


def faces(roll: PoolRoll) -> str:
    """`8 3 [0] / [5]`: Beast dice in brackets, and each wave after a slash."""
    waves = groupby(roll.dice, lambda die: die.lot.wave)
    return " / ".join(
        " ".join(f"[{die.face % 10}]" if die.lot.beast else str(die.face % 10) for die in dice)
        for _wave, dice in waves
    )


def successes(count: int) -> str:
    return ngettext("{count} success", "{count} successes", count).format(count=count)


def specials(roll: PoolRoll) -> list[Rich]:
    words = [
        (_("Bestial critical"), roll.bestial_critical, Tone.ACCENT),
        (_("critical success"), roll.is_critical, Tone.GOOD),
        (_("critical failure"), roll.critical_failure, Tone.BAD),
        (_("Bestial failure"), roll.bestial_failure, Tone.BAD),
    ]
    return [toned(word, tone) for word, holds, tone in words if holds]


def outcome(roll: PoolRoll) -> Rich:
    named = specials(roll)
    if roll.successes:
        return join([toned(successes(roll.successes), Tone.GOOD), *named], ", ")
    return join(named, ", ") or toned(_("failure"), Tone.BAD)


def working(roll: PoolRoll) -> Rich:
    return join([faces(roll), _("unfinished") if roll.owed else outcome(roll)], " → ")


def contest(first: str, second: str, lead: int) -> Rich:
    if not lead:
        return fill(_("A tie, which the GM settles"))
    template = (
        _("{name} wins by {margin}, which settles it")
        if abs(lead) >= CRITICAL
        else _("{name} wins by {margin}")
    )
    return fill(template, name=toned(first if lead > 0 else second, Tone.NAME), margin=abs(lead))


def hit_working(hit: Hit, weapon: Weapon, overruled: bool) -> Rich:
    """`3 successes + 2 = 5 lethal → 4 bashing`."""
    dealt, left = terms.harm(weapon.harm, hit.points), terms.damage(hit.damage)
    if overruled:
        start = _("{damage}, by the Storyteller’s ruling").format(damage=dealt)
    else:
        bonus = hit.points - hit.successes if hit.points else min(weapon.damage, -hit.successes)
        start = f"{successes(hit.successes)}{phrases.plus(bonus)} = {dealt}"
    if left == dealt or not hit.points:
        return join([start])
    reasons = [
        _("ballistic {count}").format(count=hit.ballistic) if hit.ballistic else "",
        _("armour {count}").format(count=hit.armour) if hit.armour else "",
        _("vampire") if hit.downgraded else "",
        _("fire, on a vampire") if hit.burnt else "",
    ]
    return fill(
        "{start} → {left} ({why})",
        start=start,
        left=toned(left, Tone.NAME),
        why=join(reasons, ", "),
    )
