"""Damage outside an attack, and healing by hand."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.fight import turns
from gm_tracker.core.figures import Figure
from gm_tracker.core.limits import AMOUNT, DICE, POSITIVE
from gm_tracker.core.state import Action, State
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.vault.flows.damage_throw import throw_damage
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import actions, combat
from gm_tracker.games.vault.rules.actions import Damaged, apply_damage
from gm_tracker.games.vault.rules.combat import Strike
from gm_tracker.games.vault.rules.sheets import Npc, sheet_of, tracks
from gm_tracker.games.vault.text import terms
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.flows.harm import ask_healing, begin_damage, may_assume_damage, with_sheets
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.options import Option, matching, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _


def damage(ask: Asker, members: Sequence[int]) -> Action:
    victims = begin_damage(ask, members, combat.check_hurtable)
    require(ask, victims, combat.VICTIM_TRAITS)
    flow = ask(
        ChoiceQuestion(
            key="amount",
            caption=_("How much"),
            offer=partial(_ways, ask.state, victims),
            has_default=may_assume_damage(ask.state, victims),
            hint=_("A number, dice such as 4d, or who deals it"),
            no_effect=_("No Vitality is lost."),
        )
    )
    return flow(ask)


def thrown(
    ask: Asker,
    strike: Strike | None,
    dice: Figure | int,
    victims: Sequence[int],
    line: str = "damage",
) -> Action:
    strike, roll = throw_damage(ask, line, strike, dice, victims)
    return partial(
        apply_damage, damaged=Damaged(who=ask.state.who(victims), strike=strike, roll=roll)
    )


def _dealt_by(ask: Asker, dealer: int, victims: Sequence[int]) -> Action:
    ask.involve(dealer)
    require(ask, [dealer], combat.DAMAGE_TRAITS)
    character = ask.state.character(dealer)
    strike = Strike.of(character.who, combat.weapons(ask.state, character)[0])
    return thrown(ask, strike, combat.damage_dice(ask.state, strike), victims)


def _ways(state: State, victims: Sequence[int], text: str) -> list[Option[Flow]]:
    who, text = state.who(victims), text.strip()

    def outright(label: str, detail: str, event: Damaged) -> Option[Flow]:
        return Option(label, lambda ask: partial(apply_damage, damaged=event), detail)

    def lost(amount: int) -> Option[Flow]:
        label = _("{amount} Vitality lost").format(amount=amount)
        return outright(label, _("as it is"), Damaged(who=who, lost=amount))

    def in_dice(dice: int) -> Option[Flow]:
        label = _("{dice} of damage").format(dice=phrases.dice(dice))
        return Option(
            label, partial(thrown, strike=None, dice=dice, victims=victims), _("to be thrown")
        )

    number, letter, sides = text.lower().partition("d")
    if letter and is_number(number) and sides.strip() in ("", "6", "-"):
        return [in_dice(read_number(number, DICE))]
    if is_number(text):
        amount = read_number(text, AMOUNT)
        label = _("{amount} raw damage").format(amount=amount)
        raw = outright(label, _("divided by Resistance"), Damaged(who=who, raw=amount))
        return [
            lost(amount),
            raw,
            *([in_dice(amount)] if DICE.least <= amount <= DICE.most else []),
        ]
    dealers = [
        Option[Flow](
            each.name,
            partial(_dealt_by, dealer=each.id, victims=victims),
            _("throws damage, under the cap of a blow"),
            (each.alias,),
        )
        for each in state.characters(dict.fromkeys((*turns.acting(state), *state.present)))
        if each.sheet
        and each.id not in victims
        and not (isinstance(each.sheet, Npc) and not each.sheet.damage)
    ]
    if text:
        # One letter is what is left of a target's name when the A before it was dropped.
        return named(text, dealers) if len(text) > 1 else []
    return [*dealers[:1], *map(lost, (1, 2, 3)), *map(in_dice, (2, 3, 4, 5, 6)), *dealers[1:]]


def heal(ask: Asker, members: Sequence[int]) -> Action:
    members = with_sheets(ask.state, members)
    names = dict.fromkeys(
        name for each in ask.state.characters(members) for name in tracks(sheet_of(each))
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

    return ask_healing(ask, members, options)
