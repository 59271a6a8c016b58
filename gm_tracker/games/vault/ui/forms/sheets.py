"""The Vault's sheets and settings as forms."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.game import AVERAGE
from gm_tracker.core.limits import DICE
from gm_tracker.core.typed.numbers import read_ratings
from gm_tracker.core.value import Settings, Sheet
from gm_tracker.games.vault.rules.natures import after_edit, as_nature_allows
from gm_tracker.games.vault.rules.presets import PRESETS
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    NPC_BOUNDS,
    SKILLS,
    Nature,
    Npc,
    Stalker,
    VaultSheet,
    as_vault,
    read_whole_track,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.sheets import track_text
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.presets import add_presets

_FIXED = ("initiative", "attack", "defence", "damage")


def new_member() -> Sheet:
    return Stalker()


def new_enemy() -> Sheet:
    return PRESETS[AVERAGE]


def sheet_form(form: Form, sheet: Sheet, is_new: bool) -> Callable[[], Sheet]:
    own = as_vault(sheet)
    return _stalker_form(form, own) if isinstance(own, Stalker) else npc_form(form, own, is_new)


def _read_track(form: Form, sheet: VaultSheet, name: str) -> dict[str, int]:
    current, full = form.read(name, partial(read_whole_track, sheet, name))
    return {name: current, f"full_{name}": full}


def npc_form(form: Form, sheet: Npc, is_new: bool) -> Callable[[], Npc]:
    for name in _FIXED:
        form.line(
            name, _("Damage dice") if name == "damage" else terms.trait(name), getattr(sheet, name)
        )
    form.line(
        "resistance", terms.trait("resistance"), track_text(sheet.resistance, sheet.full_resistance)
    )
    form.line("vitality", terms.trait("vitality"), track_text(sheet.vitality, sheet.full_vitality))
    form.end_row()
    form.choice(
        "nature",
        _("Nature"),
        {each: terms.nature(each) for each in Nature},
        sheet.nature,
        stretch=1,
    )

    def apply_preset(at: int) -> None:
        for name in (*_FIXED, "resistance", "vitality"):
            form.suggest(name, getattr(PRESETS[at], name))

    if is_new:
        add_presets(form, apply_preset)
    form.end_row()
    attributes = ", ".join(f"{name} {value}" for name, value in sheet.attributes.items())
    form.line("attributes", _("Further attributes"), attributes, hint=_("Willpower 14"))
    form.end_row()
    form.tick("ranged", _("Usually at range"), sheet.ranged)
    with form.shown_if(lambda: form.chosen("nature") is Nature.MINION):
        is_worn = bool(sheet.vessel) or sheet.nature is not Nature.MINION
        form.tick("vessel", _("In a Vessel"), is_worn)
    with form.shown_if(lambda: form.chosen("nature") is Nature.STALKER):
        form.tick("masked", _("Masked"), sheet.masked)

    def read() -> Npc:
        nature, broken = form.chosen("nature"), None if is_new or sheet.vessel is None else False
        fields: dict[str, Any] = {name: form.number(name, NPC_BOUNDS[name]) for name in _FIXED}
        fields |= _read_track(form, sheet, "resistance") | _read_track(form, sheet, "vitality")
        edited = replace(
            sheet,
            nature=nature,
            attributes=form.read("attributes", partial(read_ratings, bounds=NPC_BOUNDS["attack"])),
            ranged=form.ticked("ranged"),
            vessel=form.ticked("vessel") or broken,
            masked=form.ticked("masked"),
            **fields,
        )
        return after_edit(sheet, as_nature_allows(edited))

    return read


def _stalker_form(form: Form, sheet: Stalker) -> Callable[[], Stalker]:
    for name in ATTRIBUTES:
        form.line(name, terms.trait(name), getattr(sheet, name))
    form.end_row()
    form.line(
        "vitality",
        terms.trait("vitality"),
        track_text(sheet.vitality, sheet.full_vitality),
        hint="9/12",
    )
    form.line("karma", terms.trait("karma"), track_text(sheet.karma, sheet.full_karma), hint="4/5")
    form.tick("masked", _("Masked"), sheet.masked)
    form.end_row()
    skills = ", ".join(
        f"{terms.own_trait(name)} {signed(bonus)}" for name, bonus in sheet.skills.items()
    )
    form.ratings(
        "skills",
        _("Skills"),
        skills,
        map(terms.own_trait, SKILLS),
        _("Attack +3, Defend +2, Evoke +4"),
    )

    def read() -> Stalker:
        fields: dict[str, Any] = {name: form.optional(name, DICE) for name in ATTRIBUTES}
        for name in ("vitality", "karma"):
            fields |= (
                _read_track(form, sheet, name)
                if form.text(name)
                else {name: None, f"full_{name}": None}
            )
        edited = replace(
            sheet,
            masked=form.ticked("masked"),
            skills=form.read("skills", partial(read_ratings, key=terms.skill_key)),
            **fields,
        )
        return after_edit(sheet, edited)

    return read


def settings_form(form: Form, settings: Settings) -> Callable[[], Settings]:
    for key, label in terms.SETTINGS.items():
        form.tick(key, _(label), getattr(settings, key))
        form.end_row()
    return lambda: VaultSettings(**{key: form.ticked(key) for key in terms.SETTINGS})
