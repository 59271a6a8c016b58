"""What can be changed about a pool before it is thrown, each with a key and a chip."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.limits import Bounds
from gm_tracker.core.numbers import is_number, read_number
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import health, sheets
from gm_tracker.games.requiem.rules.pools import INTENSITY_DICE, Cause, Part, Plan, Purpose
from gm_tracker.games.requiem.rules.settings import BEAST_DICE
from gm_tracker.games.requiem.rules.sheets import MODIFIER, RequiemSheet, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.ui.traits import TraitStage
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage, matching

_NEXT_AGAIN = {10: 9, 9: 8, 8: 10}
_USUAL_INTENSITY = 3


class Switch(NamedTuple):
    key: str
    label: str
    is_on: bool
    flip: Callable[[], object]


def modifiers(
    panel: Panel, state: State, plan: Plan, change: Callable[[Plan], None]
) -> list[Switch]:
    if plan.purpose is Purpose.CONTROL:
        return []
    sheet = sheet_of(state.character(plan.who.id)) if plan.who else RequiemSheet()

    def to(**fields: object) -> Callable[[], None]:
        return partial(change, replace(plan, **fields))

    def aside(changed: Plan) -> None:
        change(changed)
        panel.back()

    again = _("{face}-again").format(face=plan.again)
    switches = [
        Switch("W", _("Willpower"), plan.willpower, to(willpower=not plan.willpower)),
        Switch(
            "E",
            _("Equipment"),
            bool(plan.equipment),
            partial(_ask_equipment, panel, sheet, plan, aside),
        ),
        Switch("A", again, plan.again < 10, to(again=_NEXT_AGAIN[plan.again])),
        Switch("O", _("Rote"), plan.rote, to(rote=not plan.rote)),
    ]
    if plan.who is None:
        return [
            *switches,
            Switch(
                "B", _("Beast dice"), bool(plan.beast_dice), partial(_ask_beast, panel, plan, aside)
            ),
        ]
    if sheets.has_vitae(sheet):
        ask = partial(_ask_intensity, panel, sheet, plan, aside)
        switches.append(Switch("I", _("Physical Intensity"), bool(plan.intensity), ask))
    if health.wound_penalty(sheet):
        switches.append(Switch("P", _("Wound penalty"), plan.wounds, to(wounds=not plan.wounds)))
    return switches


def simultaneous(panel: Panel, plan: Plan, change: Callable[[Plan], None]) -> Switch:
    def add(other: tuple[str | int, ...]) -> None:
        change(replace(plan, alongside=(*plan.alongside, other)))
        panel.back()

    def flip() -> None:
        panel.ask(TraitStage(panel, plan.who, add, _("Another action at the same time")))

    return Switch("S", _("Simultaneous"), bool(plan.alongside), flip)


def _ask_equipment(
    panel: Panel, sheet: RequiemSheet, plan: Plan, then: Callable[[Plan], None]
) -> None:
    def option(part: Part) -> Option[Plan]:
        is_on = part in plan.equipment
        chosen = (
            tuple(each for each in plan.equipment if each != part)
            if is_on
            else (*plan.equipment, part)
        )
        detail = _("{dice}, applied: choose it to take it off") if is_on else "{dice}"
        return Option(
            part.name, replace(plan, equipment=chosen), detail.format(dice=signed(part.dice))
        )

    def loose(dice: int) -> Part:
        return Part(Cause.EQUIPMENT, dice, terms.field("equipment"))

    owned = [
        Part(Cause.EQUIPMENT, dice, ", ".join(filter(None, (item.name, label))))
        for item in sheet.equipment
        for label, dice in item.modifiers.items()
    ]
    known = [
        option(part) for part in dict.fromkeys((*owned, *plan.equipment, *map(loose, (1, 2, 3))))
    ]

    def options(text: str) -> list[Option[Plan]]:
        return (
            [option(loose(read_number(text, MODIFIER)))]
            if is_number(text, signed=True)
            else matching(text, known)
        )

    panel.ask(
        PickStage(
            panel, terms.field("equipment"), options, then, hint=_("An item, or a number of dice")
        )
    )


def _ask_count(
    panel: Panel,
    caption: str,
    usual: range | list[int],
    bounds: Bounds,
    option: Callable[[int], Option[Plan]],
    then: Callable[[Plan], None],
) -> None:
    def options(text: str) -> list[Option[Plan]]:
        return [option(count) for count in ([read_number(text, bounds)] if text.strip() else usual)]

    panel.ask(PickStage(panel, caption, options, then, hint=_("A number")))


def _ask_intensity(
    panel: Panel, sheet: RequiemSheet, plan: Plan, then: Callable[[Plan], None]
) -> None:
    def option(vitae: int) -> Option[Plan]:
        label = _("{count} Vitae").format(count=vitae)
        return Option(label, replace(plan, intensity=vitae), signed(INTENSITY_DICE * vitae))

    usual = [vitae for vitae in (*range(1, _USUAL_INTENSITY + 1), 0) if vitae != plan.intensity]
    _ask_count(panel, _("Physical Intensity"), usual, Bounds(0, MODIFIER.most), option, then)


def _ask_beast(panel: Panel, plan: Plan, then: Callable[[Plan], None]) -> None:
    def option(count: int) -> Option[Plan]:
        return Option(terms.special_dice(sheets.Urge.BEAST, count), replace(plan, beast_dice=count))

    _ask_count(panel, _("Beast dice"), [1, 2, 3, 4, 5, 0], BEAST_DICE, option, then)
