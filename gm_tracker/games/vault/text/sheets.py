"""A Vault sheet in words."""

from collections.abc import Iterable, Sequence
from functools import partial

from gm_tracker.core.conditions import Condition
from gm_tracker.core.figures import Figure
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import Settings, Sheet
from gm_tracker.games.vault.rules import numbers
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    Npc,
    Stalker,
    Weapon,
    as_vault,
    sheet_of,
    trait,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.sheets import Rating, SheetParts, Statistic, plain

_STATISTICS = ("initiative", "attack", "defence", "damage", "resistance", "vitality")
_SKILL_FOR = {"attack": "attack", "defence": "defend"}


def _statistic(name: str, sheet: Sheet) -> tuple[int | None, str]:
    own = as_vault(sheet)
    if name in ("resistance", "vitality"):
        return plain(getattr(own, f"full_{name}"))
    if name == "damage":
        dice = own.damage if isinstance(own, Npc) else own.strength
        return plain(None) if dice is None else (dice, f"{dice}d")
    if isinstance(own, Npc):
        return plain(getattr(own, name))
    if name not in _SKILL_FOR or own.dexterity is None:
        return plain(None)
    bonus = own.skills.get(_SKILL_FOR[name], 0)
    return own.dexterity + bonus, f"{own.dexterity}d{phrases.signed(bonus)}"


def statistics() -> Sequence[Statistic]:
    return [
        Statistic(terms.trait(name), terms.short(name), name, partial(_statistic, name))
        for name in _STATISTICS
    ]


def sheet_parts(sheet: Sheet, settings: Settings) -> SheetParts:
    own = as_vault(sheet)
    if isinstance(own, Npc):
        further = phrases.figures((terms.trait(name), n) for name, n in own.attributes.items())
        return SheetParts(
            [
                Rating(each.name, each.short, each.read(own)[1], key=each.key)
                for each in statistics()
            ],
            [
                (_("Further attributes"), further),
                (_("Habits"), _("usually attacks at range") if own.ranged else ""),
            ],
        )
    skills = ((terms.own_trait(name), phrases.signed(n)) for name, n in own.skills.items())
    return SheetParts(
        [
            Rating(
                terms.trait(name), terms.short(name), phrases.value(getattr(own, name)), key=name
            )
            for name in ATTRIBUTES
        ],
        [(_("Skills"), phrases.figures(skills))],
    )


def rating_now(state: State, character: Character, key: str) -> Figure | None:
    sheet = sheet_of(character)
    if isinstance(sheet, Stalker) and trait(sheet, key) is None:
        return None
    if key == "resistance":
        return numbers.resistance(state, character)
    if isinstance(sheet, Stalker):
        return numbers.dice(state, character, key)
    if key == "damage":
        return numbers.damage_dice(state, character, Weapon())
    is_fixed = key in ("attack", "defence")
    return numbers.fixed(state, character, key, getattr(sheet, key)) if is_fixed else None


def open_states(sheet: Sheet, settings: Settings, borne: Iterable[Condition]) -> list[str]:
    return [_("Masked")] if as_vault(sheet).masked else []


def boxes(sheet: Sheet) -> list[int]:
    return []
