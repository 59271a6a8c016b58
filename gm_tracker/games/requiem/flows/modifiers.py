"""What can be changed about a pool before it is thrown. Each switch gives the next plan."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from gm_tracker.core.limits import Bounds
from gm_tracker.core.state import State
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.traits import traits_question
from gm_tracker.games.requiem.rules import health, pools, sheets
from gm_tracker.games.requiem.rules.pools import INTENSITY_DICE, Cause, Part, Plan, Purpose
from gm_tracker.games.requiem.rules.settings import BEAST_DICE
from gm_tracker.games.requiem.rules.sheets import MODIFIER, RequiemSheet, Urge, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed

PLAN = Key("plan", Plan)
_NEXT_AGAIN = {10: 9, 9: 8, 8: 10}
_USUAL_INTENSITY = 3


def modifiers(state: State, key: Key[Plan], plan: Plan, willpower_key: str) -> list[Switch]:
    sheet = sheet_of(state.character(plan.who.id)) if plan.who else RequiemSheet()

    def to(hotkey: str, label: str, is_on: bool, **fields: object) -> Switch:
        return Switch(
            key=key, hotkey=hotkey, label=label, is_on=is_on, value=replace(plan, **fields)
        )

    def by_choice(hotkey: str, is_on: object, choice: ChoiceQuestion[Plan]) -> Switch:
        return Switch(
            key=key, hotkey=hotkey, label=choice.caption, is_on=bool(is_on), choice=choice
        )

    again = _("{face}-again").format(face=plan.again)
    willpower = Switch(
        key=key,
        hotkey=willpower_key,
        label=_("Willpower for the control roll")
        if plan.purpose is Purpose.CONTROL
        else _("Willpower"),
        is_on=plan.willpower,
        is_likely=True,
        is_players=plan.willpower or sheets.willpower(sheet) > 0,
        value=replace(plan, willpower=not plan.willpower),
    )
    if plan.purpose is Purpose.CONTROL:
        return [willpower]
    switches = [
        willpower,
        by_choice("E", plan.equipment, _equipment(sheet, plan)),
        to("A", again, plan.again < 10, again=_NEXT_AGAIN[plan.again]),
        to("O", _("Rote"), plan.rote, rote=not plan.rote),
    ]
    if plan.who is None:
        return [*switches, by_choice("B", plan.beast_dice, _beast_dice(plan))]
    if known := pools.specialties_for(sheet, plan):
        ring = ["", *known, ""]
        following = ring[ring.index(plan.specialty) + 1] if plan.specialty in ring else ""
        label = _("Specialty: {name}").format(name=plan.specialty or " / ".join(known))
        specialty = to("T", label, plan.specialty in known, specialty=following)
        switches.append(dataclasses.replace(specialty, is_likely=True))
    if sheets.has_vitae(sheet):
        switches.append(by_choice("I", plan.intensity, _intensity(plan)))
    if health.wound_penalty(sheet):
        switches.append(to("P", _("Wound penalty"), plan.wounds, wounds=not plan.wounds))
    return switches


def aiming(key: Key[Plan], plan: Plan) -> Iterator[Switch]:
    """B12. Each use goes one step further, and then back to none."""
    further = (plan.range + 1) % (pools.LONG_RANGE + 1)
    deeper = (plan.concealment + 1) % (pools.MOST_CONCEALED + 1)
    for hotkey, label, cost, value in (
        ("G", terms.range_name(plan.range), plan.range, replace(plan, range=further)),
        (
            "Z",
            terms.concealment(plan.concealment),
            plan.concealment,
            replace(plan, concealment=deeper),
        ),
    ):
        yield Switch(
            key=key, hotkey=hotkey, label=label, is_on=cost > 0, value=value, is_likely=True
        )


def simultaneous(state: State, key: Key[Plan], plan: Plan) -> Switch:
    """R7."""
    sheet = sheet_of(state.character(plan.who.id)) if plan.who else None
    choice = traits_question(
        key,
        _("Another action at the same time"),
        sheet,
        lambda other: replace(plan, alongside=(*plan.alongside, other)),
    )
    return Switch(
        key=key, hotkey="S", label=_("Simultaneous"), is_on=bool(plan.alongside), choice=choice
    )


def _equipment(sheet: RequiemSheet, plan: Plan) -> ChoiceQuestion[Plan]:
    def option(part: Part) -> Option[Plan]:
        is_on = part in plan.equipment
        others = tuple(each for each in plan.equipment if each != part)
        detail = _("{dice}, applied: choose it to take it off") if is_on else "{dice}"
        chosen = others if is_on else (*others, part)
        return Option(
            part.name, replace(plan, equipment=chosen), detail.format(dice=signed(part.dice))
        )

    def loose(dice: int) -> Part:
        return Part(Cause.EQUIPMENT, dice, terms.field("equipment"))

    def options(text: str) -> list[Option[Plan]]:
        if is_number(text, signed=True):
            return [option(loose(read_number(text, MODIFIER)))]
        owned = (
            Part(Cause.EQUIPMENT, dice, ", ".join(filter(None, (item.name, label))))
            for item in sheet.equipment
            for label, dice in item.modifiers.items()
        )
        known = dict.fromkeys((*owned, *plan.equipment, *map(loose, (1, 2, 3))))
        return matching(text, [option(part) for part in known])

    hint = _("An item, or a number of dice")
    return ChoiceQuestion(key=PLAN, caption=terms.field("equipment"), offer=options, hint=hint)


def _count(
    caption: str, usual: Sequence[int], bounds: Bounds, option: Callable[[int], Option[Plan]]
) -> ChoiceQuestion[Plan]:
    def options(text: str) -> list[Option[Plan]]:
        return [option(count) for count in ([read_number(text, bounds)] if text.strip() else usual)]

    return ChoiceQuestion(key=PLAN, caption=caption, offer=options, hint=_("A number"))


def _intensity(plan: Plan) -> ChoiceQuestion[Plan]:
    def option(vitae: int) -> Option[Plan]:
        label = _("{count} Vitae").format(count=vitae)
        return Option(label, replace(plan, intensity=vitae), signed(INTENSITY_DICE * vitae))

    usual = [vitae for vitae in (*range(1, _USUAL_INTENSITY + 1), 0) if vitae != plan.intensity]
    return _count(_("Physical Intensity"), usual, Bounds(0, MODIFIER.most), option)


def _beast_dice(plan: Plan) -> ChoiceQuestion[Plan]:
    def option(count: int) -> Option[Plan]:
        return Option(terms.special_dice(Urge.BEAST, count), replace(plan, beast_dice=count))

    return _count(_("Beast dice"), [1, 2, 3, 4, 5, 0], BEAST_DICE, option)
