"""A Requiem sheet in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from gm_tracker.core.conditions import Condition
from gm_tracker.core.figures import Figure
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import Settings, Sheet
from gm_tracker.games.requiem.rules import health, numbers, sheets, thirst
from gm_tracker.games.requiem.rules.settings import RequiemSettings
from gm_tracker.games.requiem.rules.sheets import ATTRIBUTES, Kind, RequiemSheet, as_requiem
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.gear import item_text
from gm_tracker.games.requiem.text.lists import afflictions_text, specialties_text
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.text.sheets import Rating, SheetParts, Statistic, dots, plain

_STATISTICS: dict[str, Callable[[RequiemSheet], int | None]] = {
    "pool": lambda sheet: sheet.pool,
    "initiative": sheets.own_initiative,
    "defense": sheets.full_defense,
    "armour": lambda sheet: sheet.armour,
    "willpower": sheets.full_willpower,
    "health": sheets.boxes,
}


def _statistic(name: str, sheet: Sheet) -> tuple[int | None, str]:
    return plain(_STATISTICS[name](as_requiem(sheet)))


def statistics() -> Sequence[Statistic]:
    return [
        Statistic(terms.field(name), terms.short(name), name, partial(_statistic, name))
        for name in _STATISTICS
    ]


def _ratings(sheet: RequiemSheet) -> list[Rating]:
    """An extra has no attributes, only its few numbers."""
    if sheet.pool is not None:
        return [
            Rating(each.name, each.short, each.read(sheet)[1], key=each.key)
            for each in statistics()
        ]
    return [
        Rating(
            terms.field(name), terms.short(name), str(value := getattr(sheet, name)), value, name
        )
        for name in ATTRIBUTES
    ]


def _dotted(ratings: Mapping[str, int]) -> str:
    return phrases.figures((trait_name(name), dots(n) or 0) for name, n in ratings.items())


def sheet_parts(sheet: Sheet, settings: Settings) -> SheetParts:
    own = as_requiem(sheet)
    is_whole = own.pool is None
    figures = {
        "defense": is_whole and sheets.full_defense(own),
        "initiative": is_whole and sheets.own_initiative(own),
        "humanity": is_whole and own.humanity,
        "blood_potency": own.kind is Kind.VAMPIRE and own.blood_potency,
        "armour": is_whole and own.armour,
        **{name: getattr(own, name) for name in ("ballistic", "beats", "experience")},
    }
    sections = {
        "skills": _dotted(own.skills),
        "specialties": specialties_text(own.specialties),
        "disciplines": _dotted(own.disciplines),
        "merits": _dotted(own.merits),
        "banes": afflictions_text(own, own.banes),
        "derangement": afflictions_text(own, [own.derangement]),
        "equipment": join(map(item_text, own.equipment)),
        "clan": own.clan,
        "covenant": own.covenant,
    }
    others = phrases.figures((terms.field(name), n) for name, n in figures.items() if n)
    return SheetParts(
        _ratings(own),
        [
            *((terms.field(name), text) for name, text in sections.items()),
            (_("Other traits"), others),
        ],
    )


def rating_now(state: State, character: Character, key: str) -> Figure | None:
    derived = {"defense": numbers.defense, "armour": numbers.armour, "health": numbers.boxes}
    if key in derived:
        return derived[key](state, character)
    return numbers.trait_of(state, character, key) if key in (*ATTRIBUTES, "pool") else None


def open_states(sheet: Sheet, settings: Settings, borne: Iterable[Condition]) -> list[str]:
    assert isinstance(settings, RequiemSettings)
    own = as_requiem(sheet)
    count = thirst.beast_dice(own, settings)
    states = [terms.special_dice(sheets.urge(own), count)] if count else []
    if (wounds := health.wounds(own)).total:
        states.append(terms.damage(wounds))
    is_lifted = any(e.number == numbers.IGNORES_WOUNDS for each in borne for e in each.effects)
    if (penalty := health.wound_penalty(own)) and not is_lifted:
        states.append(_("wound penalty {dice}").format(dice=phrases.signed(-penalty)))
    return states


def boxes(sheet: Sheet) -> list[int]:
    wounds, own = health.wounds(as_requiem(sheet)), as_requiem(sheet)
    marked = [3] * wounds.aggravated + [2] * wounds.lethal + [1] * wounds.bashing
    return marked + [0] * (sheets.boxes(own) - len(marked))
