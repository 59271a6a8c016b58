"""The Vault's part of the forms for attacks and powers. This module is its `AbilityForms`."""

from collections.abc import Callable, Sequence

from gm_tracker.core.limits import SIGNED
from gm_tracker.core.powers import Contest, PowerRoll, Terms
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.games.vault.rules.checks import DIFFICULTIES
from gm_tracker.games.vault.rules.presets import SERVITOR
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    DAMAGE_DICE,
    FIXED,
    SKILLS,
    Stalker,
    Weapon,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.form import Form


def new_servitor() -> Sheet:
    return SERVITOR


def attack_form(
    form: Form, prefix: str, sheet: Sheet, attack: NamedAttack | None
) -> Callable[[], NamedAttack]:
    weapon = attack if isinstance(attack, Weapon) else Weapon()
    is_stalker, usual = isinstance(sheet, Stalker), _("As on the sheet")
    form.line(f"{prefix}name", _("Name of the attack"), weapon.name, stretch=2, hint=_("Revolver"))
    ranges = {False: _("Close attack"), True: _("Ranged attack")}
    form.choice(f"{prefix}ranged", _("Range"), ranges, weapon.ranged)
    form.end_row()
    form.line(
        f"{prefix}bonus",
        _("Attack bonus") if is_stalker else terms.trait("attack"),
        weapon.bonus,
        hint=usual,
    )
    form.line(f"{prefix}damage", _("Damage dice"), weapon.damage, hint=usual)
    form.tick(f"{prefix}mortal", _("Mortal weapon"), weapon.mortal_weapon)
    return lambda: Weapon(
        form.read(f"{prefix}name", clean_name),
        form.chosen(f"{prefix}ranged"),
        form.ticked(f"{prefix}mortal"),
        form.optional(f"{prefix}damage", DAMAGE_DICE),
        form.optional(f"{prefix}bonus", SIGNED),
    )


def contests(sheet: Sheet) -> Sequence[Contest]:
    """Whoever has fixed numbers throws no dice."""
    return tuple(Contest) if isinstance(sheet, Stalker) else (Contest.RESISTED,)


def roll_form(
    form: Form, sheet: Sheet, roll: PowerRoll | None, contest: Callable[[], Contest | None]
) -> Callable[[Contest], PowerRoll]:
    roll = roll or PowerRoll(Contest.OWN)
    skills = {*SKILLS, *(sheet.skills if isinstance(sheet, Stalker) else ())}

    def traits(key: str, label: str, given: Terms, known: Sequence[str]) -> Callable[[], Terms]:
        is_loose = bool(given) and isinstance(given[0], int)
        first, skill = (
            (given, None) if is_loose else (given[:1] or ("willpower",), (*given, None, None)[1])
        )
        options = dict.fromkeys((*((each,) for each in known), first))
        named = {each: " + ".join(terms.trait(str(term)) for term in each) for each in options}
        form.choice(key, label, named, first, stretch=1)
        others = sorted({*skills, *([str(skill)] if skill else [])}, key=terms.own_trait)
        with_skill = {None: _("No skill"), **{each: terms.own_trait(each) for each in others}}
        form.choice(f"{key}_skill", _("With"), with_skill, skill and str(skill), stretch=1)

        def read() -> Terms:
            chosen, added = form.chosen(key), form.chosen(f"{key}_skill")
            return (*chosen, added) if added and chosen[0] in ATTRIBUTES else chosen

        return read

    with form.shown_if(lambda: contest() not in (None, Contest.RESISTED)):
        own = traits("own", _("The user rolls"), roll.own, ATTRIBUTES)
    form.end_row()
    with form.shown_if(lambda: contest() not in (None, Contest.OWN)):
        theirs = traits("theirs", _("The target’s trait"), roll.theirs, (*ATTRIBUTES, "defence"))
    with form.shown_if(lambda: contest() in (Contest.OWN, Contest.RESISTED)):
        form.line("number", _("Must reach"), roll.number or DIFFICULTIES["average"])

    def read(chosen: Contest) -> PowerRoll:
        has_number = chosen in (Contest.OWN, Contest.RESISTED)
        return PowerRoll(
            chosen,
            () if chosen is Contest.RESISTED else own(),
            () if chosen is Contest.OWN else theirs(),
            form.number("number", FIXED) if has_number else 0,
        )

    return read
