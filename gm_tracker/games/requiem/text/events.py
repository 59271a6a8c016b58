"""Requiem's log events in words."""

from gm_tracker.core.figures import affected
from gm_tracker.core.log.events import Event
from gm_tracker.games.requiem.rules.actions import Attack, Damaged, DefenseSet, Dodging, Rolled
from gm_tracker.games.requiem.rules.combat import InitiativeRoll
from gm_tracker.games.requiem.rules.consequences import Befell, VitaeOverspent
from gm_tracker.games.requiem.rules.grappling import Wrestled
from gm_tracker.games.requiem.rules.health import Burn
from gm_tracker.games.requiem.rules.pools import Cause, Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll, margin
from gm_tracker.games.requiem.text import rolls, terms
from gm_tracker.games.requiem.text.grappling import tell_contest, tell_grab
from gm_tracker.games.requiem.text.night import tell_night
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import Told, name, names
from gm_tracker.text.rich import Tone, fill, join, toned


def tell(event: Event) -> Told:
    match event:
        case PoolRoll():
            return _pool_roll(event)
        case InitiativeRoll():
            shown = f"{event.faces[0]}{phrases.plus(event.modifier)} = " if event.faces else ""
            effects = rolls.effect_reasons(affected(event.figure), event.who)
            detail = join([*effects, f"{shown}{event.total}", phrases.source(event.source)])
            return Told(fill(_("{name} rolls initiative"), name=name(event.who)), detail)
        case Rolled():
            return _rolled(event)
        case Attack():
            return tell_grab(event) if event.is_grab else _attack(event)
        case Wrestled():
            return tell_contest(event)
        case Dodging(who, starts):
            template = (
                ngettext("{names} dodges for this round", "{names} dodge for this round", len(who))
                if starts
                else ngettext("{names} stops dodging", "{names} stop dodging", len(who))
            )
            return Told(fill(template, names=names(who)), quiet=True)
        case Damaged(who, damage, burn=Burn() as burn):
            template = (
                _("Fire burns {names}") if burn is Burn.FIRE else _("Sunlight falls on {names}")
            )
            amount = _("{count} damage").format(count=damage.total)
            return Told(fill(template, names=names(who)), amount)
        case Damaged(who, damage, weapon, figures):
            template = ngettext("{names} takes {damage}", "{names} take {damage}", len(who))
            if not damage.total:
                template = ngettext("{names} takes damage", "{names} take damage", len(who))
            headline = fill(template, names=names(who), damage=terms.damage(damage))
            before = _("before armour and any downgrade") if weapon else ""
            return Told(headline, join([before, *rolls.effect_reasons(figures, None)]))
        case Befell(who, banes, dramatic):
            lines = [
                fill(_("A Bane of {name} triggers: {bane}"), name=name(who), bane=bane)
                for bane in banes
            ]
            if dramatic:
                lines.append(fill(_("{name} takes a dramatic failure"), name=name(who)))
            return Told(join(lines))
        case VitaeOverspent(who, spent, most):
            template = _("{name} spends {spent} Vitae in this round, past the limit of {most}.")
            return Told(toned(template.format(name=who.name, spent=spent, most=most), Tone.ACCENT))
        case DefenseSet(who, before, after):
            headline = fill(_("The GM edits {names}"), names=name(who))
            return Told(headline, phrases.shift(_("Defense left"), before, after))
    if told := tell_night(event):
        return told
    raise TypeError(event)


def _roller(roll: PoolRoll) -> str:
    return roll.roller.name if roll.roller else _("The Storyteller")


def _pool_roll(roll: PoolRoll) -> Told:
    pool = roll.pool
    # An extra's one trait is no name for a roll.
    usual = _("{name} rolls the dice") if pool.plan.terms == ("pool",) else _("{name} rolls {what}")
    template = {
        Purpose.CONTROL: _("{name} makes the control roll"),
        Purpose.DODGE: _("{name} dodges"),
    }.get(pool.plan.purpose, usual)
    headline = fill(template, name=toned(_roller(roll), Tone.NAME), what=rolls.what(pool.plan))
    summed = ", ".join(" ".join(line) for line in rolls.sum_lines(pool))
    after = [
        _("Willpower spent after the throw") if roll.willpower_after else "",
        _("{count} Vitae spent by the Beast").format(count=roll.vitae_after)
        if roll.vitae_after
        else "",
        *(trait_name(each.discipline) for each in roll.activations),
    ]
    is_bare = [part.cause for part in pool.parts] == [Cause.BARE]
    size = join(["" if is_bare else summed, rolls.announce(pool)], " = ")
    effects = join(rolls.effect_reasons(pool.plan.figures, roll.roller))
    return Told(
        headline,
        join(
            [size, effects, join([*after, rolls.working(roll), phrases.source(roll.source)])], "\n"
        ),
        brief=rolls.working(roll) if pool.plan.purpose is Purpose.ATTACK else rolls.faces(roll),
    )


def _rolled(event: Rolled) -> Told:
    first = event.rolls[0].roll
    results = join(
        fill(
            "{outcome}" if each.roll.pool.plan.terms == ("pool",) else _("{what}, {outcome}"),
            what=rolls.what(each.roll.pool.plan),
            outcome=rolls.outcome(each.roll),
        )
        for each in event.rolls
    )
    headline = fill(_("{name}: {what}"), name=toned(_roller(first), Tone.NAME), what=results)
    if event.opposing is None:
        return Told(headline)
    second = event.opposing.roll
    score = _("{name} {first} against {other} {second}").format(
        name=_roller(first), first=first.successes, other=_roller(second), second=second.successes
    )
    remarkable = (
        fill(_("{name}: {what}"), name=_roller(each), what=join(named, ", "))
        for each in (first, second)
        if (named := rolls.specials(each))
    )
    result = rolls.contest(_roller(first), _roller(second), margin(first, second))
    return Told(join([result, *remarkable]), score)


def _attack(attack: Attack) -> Told:
    headline = phrases.hits_and_misses(
        attack.attacker, attack.targets, [hit.target for hit in attack.hits]
    )
    workings = [
        phrases.labelled(
            hit.target.name if len(attack.targets) > 1 else "",
            rolls.hit_working(hit, attack.weapon, attack.overruled),
        )
        for hit in attack.hits
    ]
    return Told(
        headline, join([phrases.quoted(attack.description), terms.weapon(attack.weapon), *workings])
    )
