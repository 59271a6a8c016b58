"""Damage outside an attack, healing by hand, and rest."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from gm_tracker.core.fight import turns
from gm_tracker.core.fight.public_names import known_as
from gm_tracker.core.limits import AMOUNT, DICE, POSITIVE
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State, in_order
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.vault.flows.blow import deal, unmasking
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import actions, combat
from gm_tracker.games.vault.rules.actions import Damaged, apply_damage
from gm_tracker.games.vault.rules.combat import Strike
from gm_tracker.games.vault.rules.sheets import Npc, sheet_of, tracks
from gm_tracker.games.vault.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.harm import ask_healing, begin_damage, may_assume_damage, with_sheets
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, matching, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext


class _Way(StrEnum):
    LOST = "lost"
    RAW = "raw"
    DICE = "dice"
    DEALER = "dealer"


class _HowMuch(NamedTuple):
    way: _Way
    number: int
    """For a dealer, this is its id."""


class _Healing(NamedTuple):
    track: str | None
    """None is every track."""
    amount: int | None = None
    """None is in full."""


_HOW_MUCH, _HEALING = Key("how_much", _HowMuch), Key("healing", _Healing)
_HOURS = Key("hours", int)
_USUAL_RESTS = (1, 4, 8, 24)


def damage(ask: Asker, members: Sequence[int]) -> Action:
    victims = begin_damage(ask, members, combat.check_hurtable)
    require(ask, victims, combat.VICTIM_TRAITS)
    way, number = ask(
        ChoiceQuestion(
            key=_HOW_MUCH,
            caption=_("How much"),
            offer=partial(_ways, ask.state, victims),
            option_for=partial(_option, ask.state),
            has_default=may_assume_damage(ask.state, victims),
            hint=_("A number, dice such as 4d, or who deals it"),
            no_effect=_("No Vitality is lost."),
        )
    )
    if way is _Way.DEALER:
        return _dealt_by(ask, ask.still_up([number])[0], victims)
    if way is _Way.DICE:
        return deal(ask, "damage", None, victims, number)
    who = ask.state.who(victims)
    damaged = Damaged(who=who, raw=number) if way is _Way.RAW else Damaged(who=who, lost=number)
    return partial(apply_damage, damaged=damaged)


def _dealt_by(ask: Asker, dealer: int, victims: Sequence[int]) -> Action:
    ask.involve(dealer)
    require(ask, [dealer], combat.DAMAGE_TRAITS)
    character = ask.state.character(dealer)
    strike = Strike.of(character.who, combat.weapons(ask.state, character)[0])
    first = unmasking(ask, strike, victims)
    with ask.supposing(first):
        return in_order([first, deal(ask, "damage", strike, victims)])


def _option(state: State, how_much: _HowMuch) -> Option[_HowMuch]:
    way, number = how_much
    if way is _Way.DEALER:
        dealer = state.find(Character, number) or Character(name="?")
        detail = _("rolls damage, as if it had hit")
        return Option(dealer.name, how_much, detail, (known_as(state, dealer),))
    label, detail = {
        _Way.LOST: (_("{amount} Vitality lost"), _("not divided by Resistance")),
        _Way.RAW: (_("{amount} raw damage"), _("divided by Resistance")),
        _Way.DICE: (_("{dice} of damage"), _("to be thrown")),
    }[way]
    return Option(label.format(amount=number, dice=phrases.dice(number)), how_much, detail)


def _ways(state: State, victims: Sequence[int], text: str) -> list[Option[_HowMuch]]:
    def options(way: _Way, *numbers: int) -> list[Option[_HowMuch]]:
        return [_option(state, _HowMuch(way, number)) for number in numbers]

    text = text.strip()
    number, letter, sides = text.lower().partition("d")
    if letter and is_number(number) and sides.strip() in ("", "6", "-"):
        return options(_Way.DICE, read_number(number, DICE))
    if is_number(text):
        amount = read_number(text, AMOUNT)
        in_dice = options(_Way.DICE, amount) if DICE.least <= amount <= DICE.most else []
        return [*options(_Way.LOST, amount), *options(_Way.RAW, amount), *in_dice]
    able = (
        each.id
        for each in state.characters(dict.fromkeys((*turns.acting(state), *state.present)))
        if each.sheet
        and each.id not in victims
        and not (isinstance(each.sheet, Npc) and not each.sheet.damage)
    )
    dealers = options(_Way.DEALER, *able)
    if text:
        # One letter is what is left of a target's name when the A before it was dropped.
        return named(text, dealers) if len(text) > 1 else []
    usual = [*options(_Way.LOST, 1, 2, 3), *options(_Way.DICE, 2, 3, 4, 5, 6)]
    return [*dealers[:1], *usual, *dealers[1:]]


def heal(ask: Asker, members: Sequence[int]) -> Action:
    members = with_sheets(ask.state, members)
    names = dict.fromkeys(
        name for each in ask.state.characters(members) for name in tracks(sheet_of(each))
    )

    def option(healing: _Healing) -> Option[_Healing]:
        if healing.track is None:
            return Option(_("Everything in full"), healing)
        template = _("{amount} {track} regained") if healing.amount else _("{track} in full")
        return Option(
            template.format(amount=healing.amount, track=terms.trait(healing.track)), healing
        )

    def by(amount: int | None) -> list[Option[_Healing]]:
        return [option(_Healing(name, amount)) for name in names]

    def options(text: str) -> list[Option[_Healing]]:
        if is_number(text):
            return by(read_number(text, POSITIVE))
        whole = by(None) + [option(_Healing(None))] * (len(names) > 1)
        return matching(text, whole) if text.strip() else whole + by(1)

    def action(healing: _Healing) -> Action:
        amount = healing.amount or AMOUNT.most
        return partial(actions.heal, members=members, name=healing.track, amount=amount)

    return action(ask_healing(ask, members, _HEALING, options, option, action))


def rest(ask: Asker) -> Action:
    def option(hours: int) -> Option[int]:
        template = ngettext("Rest for {count} hour", "Rest for {count} hours", hours)
        return Option(template.format(count=hours), hours)

    def options(text: str) -> list[Option[int]]:
        return [*map(option, [read_number(text, POSITIVE)] if text.strip() else _USUAL_RESTS)]

    ask.set_title(_("Rest"))
    nothing = _("Nobody regains anything. Stalkers, the Unbidden and Mortals are healed by hand.")
    question = ChoiceQuestion(
        key=_HOURS,
        caption=_("Hours"),
        offer=options,
        option_for=option,
        primary=_("Apply"),
        no_effect=nothing,
    )
    return partial(actions.rest, hours=ask(question))
