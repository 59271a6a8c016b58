"""The Vault's log events in words."""

from collections.abc import Iterable

from gm_tracker.core.log.events import Event
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules.actions import Binding, Checked, Damaged, KarmaChanged, Rested
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Purpose
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.text import rolls
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import Told, name, names
from gm_tracker.text.rich import Rich, fill, join


def tell(event: Event) -> Told:
    match event:
        case CheckRoll():
            return _check_roll(event)
        case DamageRoll():
            return _damage_roll(event)
        case Attack():
            return _attack(event)
        case Checked(roll):
            return Told(_checked(roll))
        case Damaged():
            return _damaged(event)
        case Binding(roll, unbidden):
            template = (
                _("{name} fails to Bind {other}") if roll.failed else _("{name} Binds {other}")
            )
            binder = names([roll.roller] if roll.roller else [])
            return Told(fill(template, name=binder, other=name(unbidden)))
        case KarmaChanged(who, by, reason):
            template = (
                ngettext("{names} earns {count} Karma", "{names} earn {count} Karma", len(who))
                if by > 0
                else ngettext(
                    "{names} spends {count} Karma", "{names} spend {count} Karma", len(who)
                )
            )
            return Told(fill(template, names=names(who), count=abs(by)), reason)
        case Rested(hours):
            template = ngettext("Rest for {count} hour", "Rest for {count} hours", hours)
            return Told(template.format(count=hours))
    raise TypeError(event)


def why(check: Check) -> Rich:
    if check.who is None:
        return fill(_("Check with {dice}"), dice=rolls.pool(check))
    others = names(check.opponents)
    template = {
        Purpose.ATTACK: _("{name} attacks {others}"),
        Purpose.DEFENCE: _("{name} defends against {others}") if others else _("{name} defends"),
        Purpose.INITIATIVE: _("{name} rolls initiative"),
        Purpose.CHECK: _("{name} rolls {traits} against {others}")
        if others
        else _("{name} rolls {traits}"),
    }[check.purpose]
    return fill(template, name=name(check.who), others=others, traits=rolls.traits(check))


def _check_roll(roll: CheckRoll) -> Told:
    headline, shown = why(roll.check), phrases.faces(roll.faces)
    if roll.karma and roll.check.who:
        headline = fill(_("{name} spends Karma"), name=name(roll.check.who))
    if roll.kept:
        shown = _("keeps {kept}, throws {faces}").format(
            kept=phrases.faces(roll.faces[: roll.kept]),
            faces=phrases.faces(roll.faces[roll.kept :]),
        )
    working = join([shown, rolls.check_working(roll)], " → ")
    effects = rolls.untrained(roll.check) + rolls.effect_reasons(roll.check.figures, roll.check.who)
    return Told(
        headline,
        join(
            [*effects, *phrases.extra_dice(roll.check.extra), working, phrases.source(roll.source)]
        ),
        brief=_dice_and_total(roll),
    )


def _dice_and_total(roll: CheckRoll) -> str:
    template = _("{total} against {needed}") if roll.check.thresholds else "{total}"
    total = template.format(total=roll.total, needed=rolls.needed(roll.check))
    total = _("{total}, with Karma").format(total=total) if roll.karma else total
    return join([phrases.faces(roll.faces), total], " → ")


def _damage_roll(roll: DamageRoll) -> Told:
    blows = rolls.blows_working(roll.blows, with_cap=True)
    headline = fill(_("Damage by {name}"), name=name(roll.who)) if roll.who else _("Damage")
    return Told(
        headline,
        join(
            [
                *rolls.damage_reasons(roll.who, roll.figure, roll.blows),
                *phrases.extra_dice(roll.extra),
                phrases.faces(roll.faces),
                *blows,
                phrases.source(roll.source),
            ]
        ),
        brief=phrases.faces(roll.faces),
    )


def _checked(roll: CheckRoll) -> Rich:
    check = roll.check
    if check.who is None:
        template = _("A check with {traits} comes to {total}")
        if check.thresholds:
            template = (
                _("A check with {traits} fails")
                if roll.failed
                else _("A check with {traits} succeeds")
            )
    elif not check.thresholds:
        template = _("{name} makes {total} with {traits}")
    else:
        template = (
            _("{name} fails with {traits}") if roll.failed else _("{name} succeeds with {traits}")
        )
    who = name(check.who) if check.who else ""
    return fill(template, name=who, traits=rolls.traits(check), total=roll.total)


def _attack(attack: Attack) -> Told:
    strike = attack.strike
    headline = phrases.hits_and_misses(strike.attacker, attack.targets, attack.hit)
    notes = [
        phrases.quoted(attack.description),
        strike.weapon.name,
        *rolls.effect_reasons(attack.figures, strike.attacker),
        _("at range") if strike.ranged else "",
        _("with a mortal weapon") if strike.mortal_weapon else "",
        _allowed(attack),
        "" if attack.rolls else _("the GM’s call"),
    ]
    return Told(headline, join(notes))


def _allowed(blow: Attack | Damaged) -> str:
    return _("the GM allows this attack on a Shadow") if blow.overruled else ""


def _damaged(event: Damaged) -> Told:
    count = len(event.who)
    if event.lost is not None:
        template = ngettext(
            "{names} loses {amount} Vitality", "{names} lose {amount} Vitality", count
        )
    elif event.raw is not None:
        template = ngettext("{names} takes {amount} damage", "{names} take {amount} damage", count)
    else:
        template = ngettext("{names} takes damage", "{names} take damage", count)
    amount = event.raw if event.lost is None else event.lost
    return Told(
        fill(template, names=names(event.who), amount=amount),
        join([*rolls.effect_reasons(event.figures, None), _allowed(event)]),
    )


def recap(state: State, events: Iterable[Event]) -> None:
    """Each fight's summary already has all that the Vault counts."""
