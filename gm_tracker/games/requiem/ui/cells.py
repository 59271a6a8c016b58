"""Requiem's columns in the list and in the party grid."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.figures import affected
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.typed.numbers import read_number, read_optional, read_track
from gm_tracker.games.requiem.commands import CycleBox, SetDefenseLeft, SetWounds
from gm_tracker.games.requiem.rules import combat, health, numbers, sheets, thirst
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    BOUNDS,
    Harm,
    Kind,
    RequiemSheet,
    Status,
    Urge,
    sheet_of,
)
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.rolls import effect_reasons
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.edits import sheet_edit
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join
from gm_tracker.ui.fight.table.cells import (
    Boxes,
    Cell,
    Column,
    Editor,
    Tag,
    Text,
    Tracks,
    marked,
    outside_scenes,
)
from gm_tracker.ui.widgets.chips import Look

_NONE = Text("–", "faint")
_STROKES = {None: 0, Harm.BASHING: 1, Harm.LETHAL: 2, Harm.AGGRAVATED: 3}


def action_names() -> tuple[str, str]:
    return terms.action("action"), terms.action("move")


def _of_sheet(
    cell: Callable[[State, Character, RequiemSheet], Cell],
) -> Callable[[State, Character], Cell]:
    return lambda state, each: cell(state, each, sheet_of(each)) if each.sheet else Text("")


def columns() -> list[Column]:
    wounds = Editor(
        lambda state, each: terms.short_damage(health.wounds(sheet_of(each))), _set_wounds
    )
    defense = Editor(lambda state, each: str(combat.defense_left(state, each.id)), _set_defense)
    willpower = Editor(
        lambda state, each: _willpower(state, each, sheet_of(each)).text, _set_willpower
    )
    return [
        Column(
            terms.field("health"),
            134,
            _of_sheet(_health),
            wounds,
            tip=_("Health. Click a box, or type 2b 1l."),
            merge=_merge_health,
            drawn=134,
            gives_way=1,
        ),
        Column(
            pgettext("Wound penalty", "Pen"),
            38,
            _of_sheet(_penalty),
            centred=True,
            tip=_("Wound penalty"),
            gives_way=8,
            is_used=_has_penalties,
        ),
        Column(
            terms.short("defense"),
            38,
            _of_sheet(_defense),
            defense,
            centred=True,
            tip=_("Defense left"),
            gives_way=7,
            is_used=outside_scenes,
        ),
        Column(
            terms.short("willpower"),
            42,
            _of_sheet(_willpower),
            willpower,
            centred=True,
            tip=terms.field("willpower"),
            gives_way=5,
        ),
        replace(
            _figure_column("vitae", 48), gives_way=4, is_used=partial(_anyone, sheets.has_vitae)
        ),
        replace(_figure_column("beast_dice", 70), gives_way=5, is_used=partial(_anyone, _has_urge)),
    ]


def _anyone(holds: Callable[[RequiemSheet], object], state: State) -> bool:
    """The party is the likeliest, and spares a look through a crowd at every step."""
    everyone = map(state.character, chain(filter(state.is_present, state.party), state.present))
    return any(holds(sheet_of(each)) for each in everyone if each.sheet)


def _has_urge(sheet: RequiemSheet) -> bool:
    return sheets.urge(sheet) is not Urge.NONE


def _has_penalties(state: State) -> bool:
    """It stays for a whole fight, so that the columns do not move under the GM's keys."""
    return bool(state.round) or _anyone(health.wound_penalty, state)


def party_columns() -> list[Column]:
    kind = Column(
        terms.field("kind"),
        72,
        lambda state, each: Text(terms.kind(sheet_of(each))),
        Editor(lambda state, each: terms.kind(sheet_of(each)), _set_kind),
    )
    return [
        kind,
        *(_figure_column(name, 45) for name in (*ATTRIBUTES, "humanity")),
        _figure_column("vitae", 50),
        _figure_column("beast_dice", 70),
        *map(_skill_column, combat.FIGHTING_SKILLS),
    ]


def _skill_column(skill: str) -> Column:
    def dots(state: State, character: Character) -> str:
        return str(sheets.trait(sheet_of(character), skill))

    def rate(state: State, character: Character, text: str) -> Command:
        sheet = sheet_of(character)
        rated = sheet.skills | {skill: read_number(text.strip() or "0", sheets.DOTS)}
        skills = {name: count for name, count in rated.items() if count or name != skill}
        return sheet_edit(character, replace(sheet, skills=skills))

    return Column(
        terms.short(skill),
        54,
        _of_sheet(lambda state, each, sheet: Text(dots(state, each))),
        Editor(dots, rate),
        centred=True,
        tip=trait_name(skill),
    )


def _set_kind(state: State, character: Character, text: str) -> Command:
    found = best_matches(text, Kind, lambda kind: _(terms.KINDS[kind]))
    if not found:
        raise Refusal(Fault.NOT_ONE_OF, text=text, choices=", ".join(map(_, terms.KINDS.values())))
    sheet = sheet_of(character)
    return sheet_edit(character, sheets.with_kind(sheet, found[0]))


def _health(state: State, character: Character, sheet: RequiemSheet) -> Cell:
    text = _("{damage} in {boxes} boxes").format(
        damage=terms.damage(health.wounds(sheet)), boxes=sheets.boxes(sheet)
    )
    if changed := affected(numbers.boxes(state, character)) if sheet.extra_health else ():
        text = join([text, *effect_reasons(changed, character.who)])
    return Boxes(
        tuple(_STROKES[mark] for mark in health.marks(sheet)),
        text,
        partial(CycleBox, (character.id,)),
    )


def _merge_health(cells: Sequence[Cell]) -> Cell:
    tracks = tuple(
        (cell.strokes.count(0), len(cell.strokes)) for cell in cells if isinstance(cell, Boxes)
    )
    return Tracks(tracks) if tracks else Text("")


def _set_wounds(state: State, character: Character, text: str) -> Command:
    return SetWounds((character.id,), health.read_wounds(text))


def _penalty(state: State, character: Character, sheet: RequiemSheet) -> Cell:
    penalty, figure = health.wound_penalty(sheet), numbers.wounds(state, character)
    if figure.change:
        return marked(str(figure.value), figure)
    return Text(signed(-penalty), "bad") if penalty and sheet.status is Status.STANDING else _NONE


def _defense(state: State, character: Character, sheet: RequiemSheet) -> Cell:
    left = combat.defense_left(state, character.id)
    if (figure := numbers.defense(state, character)).change:
        return marked(str(left), figure)
    is_worn = left < figure.value and sheet.status is Status.STANDING
    return Text(str(left), "accent" if is_worn else "text")


def _set_defense(state: State, character: Character, text: str) -> Command:
    """In a round this is what is left of it. Otherwise it is the sheet's flat value."""
    value = read_number(text, BOUNDS["defense"])
    if state.round:
        return SetDefenseLeft((character.id,), value)
    return sheet_edit(character, replace(sheet_of(character), defense=value))


def _willpower(state: State, character: Character, sheet: RequiemSheet) -> Cell:
    return Text(f"{sheets.willpower(sheet)}/{sheets.full_willpower(sheet)}")


def _set_willpower(state: State, character: Character, text: str) -> Command:
    sheet = sheet_of(character)
    current, full = read_track(text, sheets.full_willpower(sheet), BOUNDS["willpower"])
    if full != sheets.full_willpower(sheet):
        sheet = replace(sheet, full_willpower=full)
    return sheet_edit(character, sheets.with_willpower(sheet, current))


def _figure_column(name: str, width: int) -> Column:
    def value(state: State, sheet: RequiemSheet) -> int | None:
        return (
            thirst.beast_dice(sheet, settings_of(state))
            if name == "beast_dice"
            else getattr(sheet, name)
        )

    def cell(state: State, character: Character, sheet: RequiemSheet) -> Cell:
        lacks = {
            "vitae": not sheets.has_vitae(sheet),
            "beast_dice": sheets.urge(sheet) is Urge.NONE,
        }
        if lacks.get(name):
            return _NONE
        figure = value(state, sheet)
        shown = "?" if figure is None else str(figure)
        if name == "beast_dice" and sheets.urge(sheet) is Urge.TRAUMA:
            shown = pgettext("Trauma dice", "{count} Tr.").format(count=shown)
        return Text(shown, "accent" if figure is None else "text")

    def text(state: State, character: Character) -> str:
        figure = getattr(sheet_of(character), name)
        return "" if figure is None else str(figure)

    return Column(
        terms.short(name),
        width,
        _of_sheet(cell),
        Editor(text, partial(_set_figure, name)),
        centred=True,
        tip=_(
            "Beast dice, or Trauma dice (Tr.). A count typed here overrules the campaign’s table."
        )
        if name == "beast_dice"
        else terms.field(name),
    )


def _set_figure(name: str, state: State, character: Character, text: str) -> Command:
    sheet = sheet_of(character)
    if name == "beast_dice":
        edited = sheets.with_beast_dice(sheet, read_optional(text, BOUNDS[name]))
    else:
        fields: dict[str, Any] = {name: read_number(text, BOUNDS[name])}
        edited = replace(sheet, **fields)
    is_overruled = edited.beast_dice is not None and thirst.follows_table(
        edited, settings_of(state)
    )
    if name == "beast_dice" and is_overruled:
        raise Refusal(RequiemFault.FOLLOWS_TABLE)
    return sheet_edit(character, edited)


def tags(state: State, character: Character) -> list[Tag]:
    if character.sheet is None:
        return []
    sheet, found = sheet_of(character), []
    if sheet.status is not Status.STANDING:
        found.append(Tag(terms.status(sheet.status), Look.BAD))
    if health.must_roll_to_stay_conscious(sheet):
        found.append(Tag(_("May pass out"), Look.BAD))
    if state.spent(character.id, combat.DODGING):
        found.append(Tag(_("Dodging"), Look.ACCENT))
    if state.spent(character.id, combat.ALL_OUT):
        found.append(Tag(_("All-out"), Look.ACCENT))
    if character.side is Side.PARTY and not state.round:
        found.append(Tag(terms.beats(sheet.beats)))
        found += [Tag(_("{count} Exp.").format(count=sheet.experience))] * bool(sheet.experience)
    return found
