"""Requiem's part of the forms for attacks and powers. This module is its `AbilityForms`."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import AVERAGE
from gm_tracker.core.powers import Contest, PowerRoll, Terms
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.presets import PRESETS
from gm_tracker.games.requiem.rules.sheets import MODIFIER, Weapon, as_requiem
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.sums import read_term, split_sum, sum_name
from gm_tracker.games.requiem.ui.forms.gear import weapon_form
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.form import Form


def new_servitor() -> Sheet:
    return PRESETS[AVERAGE]


def attack_form(
    form: Form, prefix: str, sheet: Sheet, attack: NamedAttack | None
) -> Callable[[], NamedAttack]:
    weapon = attack if isinstance(attack, Weapon) else None
    read = weapon_form(form, prefix, _("Weapon"), weapon)
    form.end_row()
    key, hint = f"{prefix}pool", _("The usual one, or traits such as str+brawl+vigor")
    form.line(key, terms.field("pool"), sum_name(weapon.pool) if weapon else "", hint=hint)
    return lambda: replace(
        read(), pool=form.read(key, partial(_read_terms, sheet)) if form.text(key) else ()
    )


def _read_terms(sheet: Sheet, text: str) -> Terms:
    if not text:
        raise Refusal(RequiemFault.NO_POOL)
    own = as_requiem(sheet)
    return tuple(read_term(each.replace("− ", "-"), own) for each in split_sum(text, own) if each)


def contests(sheet: Sheet) -> Sequence[Contest]:
    return tuple(Contest)


def roll_form(
    form: Form, sheet: Sheet, roll: PowerRoll | None, contest: Callable[[], Contest | None]
) -> Callable[[Contest], PowerRoll]:
    roll = roll or PowerRoll(Contest.OWN)
    with form.shown_if(lambda: contest() not in (None, Contest.RESISTED)):
        form.line("own", _("The user rolls"), sum_name(roll.own), 3, _("pre+intim+nightmare"))
    form.end_row()
    with form.shown_if(lambda: contest() not in (None, Contest.OWN)):
        form.line(
            "theirs", _("The target’s traits"), sum_name(roll.theirs), 3, _("composure+blood")
        )
    with form.shown_if(lambda: contest() is not None):
        form.line("number", _("Difficulty"), roll.number or None, hint="0")

    read_terms = partial(_read_terms, sheet)
    return lambda chosen: PowerRoll(
        chosen,
        () if chosen is Contest.RESISTED else form.read("own", read_terms),
        () if chosen is Contest.OWN else form.read("theirs", read_terms),
        form.optional("number", MODIFIER) or 0,
    )
