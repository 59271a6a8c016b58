"""Attacks, alone or as a volley: targets, weapon, the pool, any Dodge, and damage (B2, B3)."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.fight.attacks import as_it_is_now
from gm_tracker.core.limits import AMOUNT, LONGEST_NAME
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, in_order
from gm_tracker.core.typed.numbers import has_words, is_number, read_number
from gm_tracker.core.value import NamedAttack
from gm_tracker.games.requiem.flows.consequences import (
    roll_and_accept,
    roll_with_others,
    with_fear,
)
from gm_tracker.games.requiem.flows.modifiers import PLAN, aiming, simultaneous
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import combat
from gm_tracker.games.requiem.rules.actions import Attack, apply_attack, wear_defense
from gm_tracker.games.requiem.rules.consequences import Accepted
from gm_tracker.games.requiem.rules.pools import Plan
from gm_tracker.games.requiem.rules.sheets import MODIFIER, Style, Weapon, sheet_of
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.sums import read_sums, sum_name
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.attacks import (
    ask_targets,
    ask_volley_targets,
)
from gm_tracker.play.flows.description import describe
from gm_tracker.play.flows.effects import ignored
from gm_tracker.play.flows.targets import TARGETS
from gm_tracker.play.flows.volley import land_together
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join

_MOST_POOLS = 3
"""Of those that the last word of a sum could complete."""
_HEAVIER = (2, 3)

_WEAPON, _DODGES = Key("weapon", Weapon), Key("dodges", bool | None)
_AS_ONE = Key("as_one", bool)
_KEEP, _KEPT_AS, _POINTS = Key("keep", bool), Key("kept_as", str), Key("points", int | None)


def attack(ask: Asker, attacker: int, ranged: bool, weapon: NamedAttack | None) -> Action:
    assert isinstance(weapon, Weapon | None)
    ranged = weapon.style.is_ranged if weapon else ranged
    character, description = ask.state.character(attacker), describe(ask)
    targets = _hurtable(ask, ask_targets(ask, character, ranged))
    weapon = _as_now(ask, character, weapon or _ask_weapon(ask, character, ranged))
    planned = Attack(
        attacker=character.who, targets=targets, weapon=weapon, description=description
    )
    # A replay may have lost a target, and must still find the dice of the others.
    was_spread = ask.is_replay and len(ask.stored(TARGETS) or ()) > 1
    if (len(targets) > 1 or was_spread) and not ask.setting(_AS_ONE, False):
        return _spread(ask, planned)
    return strike(ask, planned)


def _spread(ask: Asker, whole: Attack) -> Action:
    """R7: an attack on each, as actions taken at the same time."""
    done: list[Action] = []
    for at, target in enumerate(whole.targets):
        part = replace(whole, targets=(target,), is_beside=at > 0)
        part = replace(part, description="") if at else part
        with ask.supposing(in_order(done)):
            done.append(strike(ask, part, repeats=len(whole.targets) - 1, on=target))
    return in_order(done)


def volley(ask: Asker, attackers: Sequence[int]) -> Action:
    """Each with the weapon in hand. Defense drops from line to line."""
    description, aims = describe(ask), ask_volley_targets(ask, attackers)
    planned = {
        each.id: Attack(
            attacker=each.who,
            targets=_hurtable(ask, [aims[each.id]]),
            weapon=_as_now(
                ask, each, ask.lasting_setting(_WEAPON.of(each.id), combat.in_hand(ask.state, each))
            ),
            description=description,
        )
        for each in ask.state.characters(aims)
    }
    return land_together(
        ask,
        [
            (member, each.targets[0].id, partial(strike, ask, each))
            for member, each in planned.items()
        ],
        lambda draft, line: wear_defense(draft, planned[line[0]].weapon, [line[1]]),
    )


def _as_now(ask: Asker, attacker: Character, weapon: Weapon) -> Weapon:
    """A replay takes a weapon's numbers from the sheet, with any pool that was typed for it."""
    known = combat.weapons(ask.state, attacker)
    if weapon in known or any(replace(each, pool=weapon.pool) == weapon for each in known):
        return weapon
    found = as_it_is_now(known, weapon) or known[0]
    return replace(found, pool=weapon.pool or found.pool)


def _hurtable(ask: Asker, targets: Sequence[int]) -> tuple[Who, ...]:
    for target in ask.state.characters(targets):
        combat.check_hurtable(target)
    return ask.state.who(targets)


def _ask_weapon(ask: Asker, attacker: Character, ranged: bool) -> Weapon:
    styles = (Style.FIREARMS, Style.THROWN) if ranged else (Style.WEAPONRY,)
    usual = [
        *filter(None, [ask.earlier(_WEAPON)]),
        *(e for e in combat.within_reach(ask.state, attacker) if e.style.is_ranged == ranged),
        *(Weapon("", style, 1) for style in styles),
        *(Weapon("", styles[0], damage) for damage in _HEAVIER),
        Weapon("", styles[-1], is_fire=True),
    ]

    def option(weapon: Weapon) -> Option[Weapon]:
        detail = f"{signed(weapon.damage)} {terms.deals(weapon)}"
        return Option(terms.weapon(weapon), weapon, join([detail, sum_name(weapon.pool)]))

    def options(text: str) -> list[Option[Weapon]]:
        # It needs its sign, so that faces typed one Enter too soon are not taken for it.
        if is_number(text, signed=True) and text.strip()[0] in "+-−":
            return [option(Weapon("", style, read_number(text, MODIFIER))) for style in styles]
        known = list(dict.fromkeys(usual))
        if (found := matching(text, [option(each) for each in known])) or not has_words(text):
            return found
        return [
            option(replace(weapon, pool=pool))
            for pool in read_sums(text, sheet_of(attacker))[:_MOST_POOLS]
            for weapon in sorted(known, key=lambda each: not combat.suits(each, pool))
        ]

    hint = _("A weapon, +2, or str+brawl+vigor")
    # Dice always follow, so there is no outcome to show yet.
    return ask(
        ChoiceQuestion(
            key=_WEAPON,
            caption=_("Weapon"),
            roller=attacker.id,
            offer=options,
            hint=hint,
            rows=7,
            shows_preview=False,
        )
    )


def strike(
    ask: Asker, planned: Attack, note: str = "", repeats: int = 0, on: Who | None = None
) -> Action:
    """One of several at the same time is `on` its own target, with `repeats` others."""
    state, weapon = ask.state, planned.weapon
    line = path("spread", on.id) if on else path("attack", planned.attacker.id)
    able = tuple(who for who in planned.targets if combat.can_dodge(state, who.id, weapon))
    already = tuple(who for who in able if state.spent(who.id, combat.DODGING))
    dodges_key = _DODGES.of(line)
    dodging = {None: already, True: able, False: ()}[ask.setting(dodges_key, None)]

    def extras(plan: Plan) -> Iterator[Switch]:
        if not weapon.style.is_ranged:
            other = replace(plan, all_out=not plan.all_out)
            yield Switch(
                key=PLAN.of(line),
                hotkey="L",
                label=_("All-out attack"),
                is_on=plan.all_out,
                value=other,
            )
        if able:
            yield Switch(
                key=dodges_key,
                hotkey="D",
                label=_("The target dodges"),
                is_on=bool(dodging),
                value=not dodging,
            )
        if weapon.style.is_ranged:
            yield from aiming(PLAN.of(line), plan)
        if (repeats or planned.targets[1:]) and not planned.is_beside:
            label, is_on = _("One roll for all, at no cost"), not repeats
            yield Switch(
                key=_AS_ONE, hotkey="M", label=label, is_on=is_on, value=not is_on, is_likely=True
            )
        if not repeats:
            yield simultaneous(state, PLAN.of(line), plan)

    plan = combat.attack_plan(
        state, planned.attacker, weapon, planned.targets, dodging, ignored(ask, line)
    )
    label = phrases.aimed(planned.attacker, planned.targets)
    targets = tuple(who.id for who in planned.targets)
    prompt = PoolPrompt(line, extras, label, note, targets=targets, is_opposed=bool(dodging))
    if planned.is_grab:
        prompt = prompt._replace(why=_("It is a grab: a hit begins a hold, and deals nothing."))
    done = roll_with_others(ask, prompt, replace(plan, repeats=repeats))
    successes = done[0].roll.successes
    dodges = ask.each(
        partial(_dodge, ask, line, who, successes) for who in (dodging if successes else ())
    )
    rolled = replace(planned, rolls=done, dodging=dodging, dodges=tuple(dodges))
    rolled = replace(_with_hits(ask, line, rolled), kept=_offer_to_keep(ask, line, rolled))
    burnt = [hit.target for hit in rolled.hits if hit.burnt]
    return with_fear(ask, line, partial(apply_attack, attack=rolled), burnt)


def _offer_to_keep(ask: Asker, line: str, attack: Attack) -> Weapon | None:
    """A pool that was typed. Bare hands are then named after it."""
    weapon, known = (
        attack.weapon,
        combat.weapons(ask.state, ask.state.character(attack.attacker.id)),
    )
    if not weapon.pool or weapon in known:
        return None
    is_kept = ask.tick(
        line, _KEEP.of(line), "Ctrl+U", _("Keep this pool for next time"), False, outlasts_step=True
    )
    if not is_kept:
        return None
    # Its name is in the language of the day.
    name = ask.lasting_setting(_KEPT_AS.of(line), sum_name(weapon.pool)[:LONGEST_NAME])
    return replace(weapon, name=weapon.name or name)


def _dodge(ask: Asker, line: str, who: Who, successes: int) -> Accepted:
    why = _("An attack on you has {successes}. Each of yours takes one away.")
    prompt = PoolPrompt(
        path(line, "dodge", who.id),
        label=join([phrases.name(who), _("Dodge")], ", "),
        why=why.format(successes=words.successes(successes)),
        is_opposed=True,
    )
    return roll_and_accept(
        ask, prompt, combat.dodge_plan(ask.state, who, ignored(ask, prompt.line))
    )


def _with_hits(ask: Asker, line: str, rolled: Attack) -> Attack:
    """The damage is applied at once. The GM can overrule it afterwards."""
    targets, key = ask.state.characters(who.id for who in rolled.targets), _POINTS.of(line)

    def dealing(points: int | None) -> Attack:
        dodges = [each.roll for each in rolled.dodges]
        landed = combat.hits(
            ask.state, targets, rolled.weapon, rolled.rolls[0].roll, dodges, points
        )
        return replace(rolled, hits=landed, overruled=bool(landed) and points is not None)

    def options(text: str) -> list[Option[int | None]]:
        points = read_number(text, AMOUNT) if text.strip() else None
        workings = (
            words.hit_working(hit, rolled.weapon, points is not None)
            for hit in dealing(points).hits
        )
        return [Option(join(dict.fromkeys(workings)), points)]

    if rolled.is_grab:
        return replace(dealing(0), overruled=False)
    whole = dealing(ask.setting(key, None))
    if whole.hits:
        choice = ChoiceQuestion(
            key=key,
            caption=_("Damage"),
            offer=options,
            hint=_("To overrule it, type the damage before armour"),
            primary=_("Apply"),
            no_effect=_("No damage gets through."),
        )
        ask.offer(
            Switch(
                key=key,
                hotkey="Ctrl+T",
                label=_("Overrule the damage"),
                is_on=whole.overruled,
                choice=choice,
                line=line,
                outlasts_step=True,
            )
        )
    return whole
