"""`T` and `L`: damage outside an attack, and healing by hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gm_tracker.core import turns
from gm_tracker.core.limits import AMOUNT, DICE, POSITIVE
from gm_tracker.core.numbers import is_number, read_number
from gm_tracker.core.state import Action
from gm_tracker.games.vault.rules import actions, combat
from gm_tracker.games.vault.rules.actions import Damaged, apply_damage
from gm_tracker.games.vault.rules.combat import Strike
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.rules.sheets import Npc, sheet_of, tracks
from gm_tracker.games.vault.text import terms
from gm_tracker.games.vault.ui.damage_stage import DamageStage
from gm_tracker.games.vault.ui.traits import with_traits
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.ui.dock.harm import ask_healing, begin_damage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage, matching


class _Way(NamedTuple):
    go: Callable[[], object]
    outright: Action | None = None


def damage(panel: Panel, members: Sequence[int]) -> None:
    victims = begin_damage(panel, members, combat.check_hurtable)

    def preview(way: _Way) -> str:
        return panel.preview(way.outright, _("No Vitality is lost.")) if way.outright else ""

    def ask() -> None:
        hint = _("A number, dice such as 4d, or who deals it")
        options = partial(_ways, panel, victims)
        panel.ask(
            PickStage(
                panel, _("How much"), options, lambda way: way.go(), hint=hint, preview=preview
            )
        )

    with_traits(panel, victims, combat.VICTIM_TRAITS, ask)


def _ways(panel: Panel, victims: Sequence[int], text: str) -> list[Option[_Way]]:
    state, text = panel.state, text.strip()
    who = state.who(victims)

    def outright(label: str, amount: int, detail: str, event: Damaged) -> Option[_Way]:
        action = partial(apply_damage, damaged=event)
        return Option(
            label.format(amount=amount), _Way(partial(panel.finish, action), action), detail
        )

    def lost(amount: int) -> Option[_Way]:
        return outright(
            _("{amount} Vitality lost"), amount, _("as it is"), Damaged(who=who, lost=amount)
        )

    def thrown(dice: int) -> Option[_Way]:
        label = _("{dice} of damage").format(dice=phrases.dice(dice))
        return Option(
            label, _Way(partial(ask_damage_dice, panel, None, dice, victims)), _("to be thrown")
        )

    number, letter, sides = text.lower().partition("d")
    if letter and is_number(number) and sides.strip() in ("", "6", "-"):
        return [thrown(read_number(number, DICE))]
    if is_number(text):
        amount = read_number(text, AMOUNT)
        raw = outright(
            _("{amount} raw damage"),
            amount,
            _("divided by Resistance"),
            Damaged(who=who, raw=amount),
        )
        return [lost(amount), raw, *([thrown(amount)] if DICE.least <= amount <= DICE.most else [])]
    dealers = [
        Option(
            each.name,
            _Way(partial(_dealt_by, panel, each.id, victims)),
            _("throws damage, under the cap of a blow"),
        )
        for each in state.characters(dict.fromkeys((*turns.acting(state), *state.present)))
        if each.sheet
        and each.id not in victims
        and not (isinstance(each.sheet, Npc) and not each.sheet.damage)
    ]
    if text:
        return matching(text, dealers)
    return [*dealers[:1], *map(lost, (1, 2, 3)), *map(thrown, (2, 3, 4, 5, 6)), *dealers[1:]]


def _dealt_by(panel: Panel, dealer: int, victims: Sequence[int]) -> None:
    def ask() -> None:
        character = panel.state.character(dealer)
        strike = Strike(
            character.who, ranged=isinstance(character.sheet, Npc) and character.sheet.ranged
        )
        ask_damage_dice(panel, strike, combat.damage_dice(character), victims)

    with_traits(panel, [dealer], combat.DAMAGE_TRAITS, ask)


def ask_damage_dice(
    panel: Panel,
    strike: Strike | None,
    dice: int,
    victims: Sequence[int],
    earlier: DamageRoll | None = None,
) -> None:
    def action(dealt: Strike | None, roll: DamageRoll) -> Action:
        return partial(
            apply_damage, damaged=Damaged(who=panel.state.who(victims), strike=dealt, roll=roll)
        )

    panel.ask(DamageStage(panel, strike, dice, victims, action, earlier))


def heal(panel: Panel, members: Sequence[int]) -> None:
    state = panel.state
    names = dict.fromkeys(
        name for each in state.characters(members) for name in tracks(sheet_of(each))
    )
    restore = partial(partial, actions.heal, members=members)

    def by(amount: int) -> list[Option[Action]]:
        template = _("{amount} {track} regained")
        return [
            Option(
                template.format(amount=amount, track=terms.trait(name)),
                restore(name=name, amount=amount),
            )
            for name in names
        ]

    def options(text: str) -> list[Option[Action]]:
        if is_number(text):
            return by(read_number(text, POSITIVE))
        whole: list[Option[Action]] = [
            Option(_("{track} in full").format(track=terms.trait(name)), restore(name=name))
            for name in names
        ]
        if len(names) > 1:
            whole.append(Option(_("Everything in full"), restore(name=None)))
        return matching(text, whole) if text.strip() else whole + by(1)

    ask_healing(panel, members, options)
