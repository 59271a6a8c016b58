"""Requiem's sheets and settings as forms."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.game import AVERAGE
from gm_tracker.core.typed.numbers import read_ratings, read_track
from gm_tracker.core.value import Settings, Sheet
from gm_tracker.games.requiem.rules import health, sheets
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.presets import PRESETS
from gm_tracker.games.requiem.rules.settings import RequiemSettings, read_table, table_text
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    BOUNDS,
    DISCIPLINES,
    DOTS,
    SKILLS,
    Kind,
    RequiemSheet,
    as_requiem,
)
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.lists import (
    afflictions_text,
    read_afflictions,
    read_specialties,
    specialties_text,
)
from gm_tracker.games.requiem.text.traits import nearly, stored_key, trait_name
from gm_tracker.games.requiem.ui.forms.gear import gear_form
from gm_tracker.text.language import _
from gm_tracker.text.phrases import quoted
from gm_tracker.text.rich import join
from gm_tracker.text.sheets import track_text
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.presets import add_presets

_FLAT = ("pool", "health", "defense", "initiative")
_FIGURES = ("vitae", "blood_potency", "humanity", "beats", "experience", "size")
_RATED = {"skills": SKILLS, "disciplines": DISCIPLINES}
_TABLES = ("beast_table", "ghoul_table", "trauma_table")


def new_member() -> Sheet:
    return sheets.regain_vitae(RequiemSheet(kind=Kind.VAMPIRE), BOUNDS["vitae"].most)


def new_enemy() -> Sheet:
    return PRESETS[AVERAGE]


def sheet_form(form: Form, sheet: Sheet, is_new: bool) -> Callable[[], Sheet]:
    before = as_requiem(sheet)
    _add_basics(form, before, is_new and before.pool is not None)
    whole = form.tick(
        "whole", _("A whole sheet: traits, Vitae, weapons and equipment"), before.pool is None
    )
    basics = set(form.editors)
    _add_traits(form, before)
    read_gear = gear_form(form, before)

    def unfold() -> None:
        for key in form.editors.keys() - basics:
            form.show_field(key, whole.isChecked())

    def let_traits_decide() -> None:
        """An extra's flat numbers would silently win over the traits that it is being given."""
        for name in (*_FLAT, "willpower"):
            form.suggest(name, "")

    def follow_kind() -> None:
        form.suggest("vitae", sheets.with_kind(before, form.chosen("kind")).vitae)

    for key in (*ATTRIBUTES, "skills") if before.pool is not None else ():
        form.on_change(key, let_traits_decide)
    form.on_change("kind", follow_kind)
    whole.toggled.connect(unfold)
    unfold()
    return lambda: health.settled(before, read_gear(_read(form, before)))


def _add_basics(form: Form, sheet: RequiemSheet, with_presets: bool) -> None:
    """All that an extra needs. Any of it can be left blank, to follow the traits."""
    for name in _FLAT:
        form.line(name, terms.field(name), getattr(sheet, name), hint=_("auto"))
    follows = sheet.full_willpower is None and sheet.willpower is None
    willpower = "" if follows else track_text(sheets.willpower(sheet), sheets.full_willpower(sheet))
    form.line("willpower", terms.field("willpower"), willpower, hint=_("auto"))
    form.end_row()
    form.line(
        "wounds",
        _("Wounds already taken"),
        terms.short_damage(health.wounds(sheet)),
        hint=_("2b 1l"),
    )
    form.choice(
        "kind",
        terms.field("kind"),
        {kind: _(name) for kind, name in terms.KINDS.items()},
        sheet.kind,
        stretch=1,
    )

    def apply_preset(at: int) -> None:
        for name in _FLAT:
            form.suggest(name, getattr(PRESETS[at], name))
        form.suggest("willpower", PRESETS[at].full_willpower)

    if with_presets:
        add_presets(form, apply_preset)
    form.end_row()


def _add_traits(form: Form, sheet: RequiemSheet) -> None:
    for names in (ATTRIBUTES[:3], ATTRIBUTES[3:6], ATTRIBUTES[6:], _FIGURES[:3], _FIGURES[3:]):
        form.end_row()
        for name in names:
            form.line(name, terms.field(name), getattr(sheet, name))
    hints = {"skills": _("Brawl 2, Drive 3, Occult 1"), "disciplines": _("Vigor 2, Auspex 1")}
    for name, hint in hints.items():
        form.end_row()
        listed = ", ".join(
            f"{trait_name(key)} {dots}" for key, dots in getattr(sheet, name).items()
        )
        form.ratings(name, terms.field(name), listed, map(trait_name, _RATED[name]), hint)
    form.end_row()
    form.choice(
        "urge",
        terms.field("urge"),
        {urge: _(name) for urge, name in terms.URGES.items()},
        sheet.urge,
        stretch=2,
    )
    form.line("beast_dice", _("How many"), sheet.beast_dice, hint=_("auto"))
    form.end_row()
    banes = afflictions_text(sheet, sheet.banes)
    form.ratings("banes", terms.field("banes"), banes, (), _("Bells: all -2; Water"))
    form.end_row()
    form.line(
        "specialties",
        terms.field("specialties"),
        specialties_text(sheet.specialties),
        hint=_("Brawl (Biting)"),
    )
    merits = ", ".join(f"{name} {dots}" for name, dots in sheet.merits.items())
    form.line("merits", terms.field("merits"), merits, hint=_("Haven 2, Contacts 1"))
    form.end_row()
    for name in ("clan", "covenant"):
        form.line(name, terms.field(name), getattr(sheet, name))
    derangement = afflictions_text(sheet, [sheet.derangement])
    form.line("derangement", terms.field("derangement"), derangement, 2, _("Paranoia: social -2"))


def _meant(form: Form, keys: Sequence[str], own: Collection[str], typed: str) -> str:
    """What a typed trait is stored under. A new one that is nearly a known one is asked about."""
    known = None if typed in own else nearly(typed, keys)
    if known is None:
        return stored_key(typed, keys)
    options = {known: trait_name(known), typed: _("“{text}”, as I typed it").format(text=typed)}
    doubt = Refusal(RequiemFault.NEARLY_A_TRAIT, text=typed, known=trait_name(known))
    return form.settle(quoted(typed), options, doubt)


def _read(form: Form, before: RequiemSheet) -> RequiemSheet:
    fields: dict[str, Any] = {
        name: form.optional(name, BOUNDS[name]) for name in (*_FLAT, "beast_dice")
    }
    fields |= {name: form.number(name, BOUNDS[name]) for name in (*ATTRIBUTES, *_FIGURES)}
    for name, keys in _RATED.items():
        key = partial(_meant, form, keys, getattr(before, name))
        fields[name] = form.read(name, partial(read_ratings, bounds=DOTS, key=key))
    key = partial(_meant, form, SKILLS, fields["skills"])
    fields["specialties"] = form.read("specialties", partial(read_specialties, key=key))
    fields["merits"] = form.read(
        "merits", partial(read_ratings, bounds=DOTS, key=partial(stored_key, keys=()))
    )
    fields |= {name: form.text(name) for name in ("clan", "covenant")}
    afflicted = partial(read_afflictions, sheet=replace(before, **fields))
    banes, derangements = form.read("banes", afflicted), form.read("derangement", afflicted)
    for name in banes.keys() & derangements.keys():
        raise Refusal(Fault.LISTED_TWICE, field="derangement", name=name)
    if len(derangements) > 1:
        raise Refusal(RequiemFault.ONE_DERANGEMENT, field="derangement")
    marked = form.read("wounds", health.read_wounds)
    sheet = replace(
        before,
        kind=form.chosen("kind"),
        urge=form.chosen("urge"),
        banes=tuple(banes),
        derangement=next(iter(derangements), ""),
        afflictions={name: effects for name, effects in (banes | derangements).items() if effects},
        bashing=marked.bashing,
        lethal=marked.lethal,
        aggravated=marked.aggravated,
        **fields,
    )
    sheets.check_sheet(sheet)
    if not form.text("willpower"):
        return replace(sheet, willpower=None, full_willpower=None)
    current, full = form.read(
        "willpower", partial(read_track, full=None, bounds=BOUNDS["willpower"])
    )
    if full != sheets.full_willpower(before):
        sheet = replace(sheet, full_willpower=full)
    return sheets.with_willpower_spent(sheet, full - current)


def settings_form(form: Form, settings: Settings) -> Callable[[], Settings]:
    for key, label in terms.SETTINGS.items():
        form.tick(key, _(label), getattr(settings, key))
        form.end_row()
    for key in _TABLES:
        rows = table_text(getattr(settings, key))
        hint = (
            _("No table: as for vampires")
            if key == "ghoul_table"
            else _("It fills itself as rolls ask")
        )
        form.line(key, terms.field(key), rows, hint=hint)
        form.end_row()
    explanation = _(
        "A table lists points, then dice. “0-2: 3, 3+: 1” would mean 3 dice at 0 to 2 points and "
        "1 die from 3 points up. Where it says nothing, a roll asks."
    )
    assert isinstance(settings, RequiemSettings)
    invented = _("The sample’s table is invented: the house rules give no figures.")
    form.add_row(Label(join([invented * settings.is_table_invented, explanation], " "), "small"))

    def read() -> Settings:
        fields: dict[str, Any] = {key: form.ticked(key) for key in terms.SETTINGS}
        changed = {
            key: form.read(key, read_table)
            for key in _TABLES
            if form.text(key) != table_text(getattr(settings, key))
        }
        is_invented = settings.is_table_invented and "beast_table" not in changed
        return replace(settings, is_table_invented=is_invented, **fields, **changed)

    return read
