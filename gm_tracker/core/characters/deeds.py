"""Deeds: a power, or anything else that a combatant does with its turn."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from gm_tracker.core.characters import abilities, cast, library
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition, Expiry, Moment
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, conditions, fights, order, secrets
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import Imposes, Power, Span, Summons
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import Draft
from gm_tracker.core.typed.names import fold


def do_deed(draft: Draft, deed: Deed) -> None:
    if deed.cost not in (None, *draft.game.actions):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    draft.log(deed)
    if deed.cost:
        actions.spend(draft, deed.who.id, deed.cost)
    if deed.kept:
        _save(draft, deed.who.id, deed.kept)


def _save(draft: Draft, member: int, power: Power) -> None:
    cast.put_character(draft, abilities.with_power(draft.game, draft.character(member), power))


def impose(draft: Draft, user: int, bearers: Sequence[int], outcome: Imposes) -> None:
    """Outside a fight there are no turns to count, so what is timed lasts as for a scene."""
    span, condition = outcome.span, outcome.condition

    def until(bearer: int) -> Expiry | None:
        if span in (Span.REMOVED, Span.ONE_ROLL):
            return None
        if span is Span.SCENE or not draft.in_fight:
            return UNTIL_FIGHT_ENDS
        return {
            Span.ROUNDS: conditions.for_rounds(draft, outcome.rounds),
            Span.ROUND: conditions.to_end_of_round(draft),
            Span.USERS_TURN: Expiry(user),
            Span.BEARERS_TURN: Expiry(bearer, Moment.END),
            Span.USERS_NEXT_TURN: conditions.to_end_of_next_turn(draft, user),
            Span.BEARERS_NEXT_TURN: conditions.to_end_of_next_turn(draft, bearer),
        }[span]

    for expiry, alike in groupby(bearers, until):
        timed = replace(condition, expiry=expiry, is_for_one_roll=span is Span.ONE_ROLL)
        conditions.impose(draft, list(alike), timed)


def follow_powers(draft: Draft, user: int, old: Sequence[Power], new: Sequence[Power]) -> None:
    """What its powers have given their user follows an edit of them, or of their dots."""

    def own(powers: Sequence[Power]) -> dict[tuple[str, str], Condition]:
        return {
            (power.name, each.condition.name): each.condition
            for power in powers
            for each in (power.use.outcomes if power.use else ())
            if isinstance(each, Imposes) and each.on_user
        }

    now = own(new)
    for key, was in own(old).items():
        conditions.amend(draft, user, was, now.get(key, was))


def heal(draft: Draft, members: Sequence[int], kind: str, amount: int) -> None:
    for character in draft.characters(members):
        if character.sheet is not None:
            draft.put_sheet(character.id, draft.game.regain(character.sheet, kind, amount))


def summon(draft: Draft, evoker: int, power: Power, outcome: Summons) -> None:
    """They join on their evoker's side, and never ahead of it. It keeps their statistics."""
    character = draft.character(evoker)
    model = Character(name=power.name, sheet=power.statistics, notes=power.note)
    if called := outcome.creature:
        kept = (each for each in library.creatures(draft) if fold(each.name) == fold(called.name))
        model = next(kept, Character(name=called.name, sheet=called.sheet, alias=called.alias))
    for known in abilities.powers_of(draft.game, character):
        if known.name == power.name:
            _save(draft, evoker, replace(known, statistics=power.statistics))
    side = Side.ALLY if character.side is Side.PARTY else character.side
    fights.ensure(draft)
    if evoker not in draft.present:  # A new fight has only tonight's party.
        cast.join(draft, [evoker])
    joined = cast.add(draft, replace(model, side=side), outcome.count, evoker, of=model.name)
    for member in joined:
        draft.put(replace(draft.place(member), evoker=evoker))
    is_slower = order.rank(draft, (joined[0],)) < order.rank(draft, draft.order.slot_of(evoker))
    if is_slower and order.initiative(draft, joined[0]) is not None:
        order.slot_in(draft, [(member,) for member in joined])
    if hiding := draft.place(evoker).hiding:
        secrets.hide(draft, joined, hiding)
