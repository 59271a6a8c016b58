"""Deeds: a power, or anything else that a combatant does with its turn."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from gm_tracker.core.characters import abilities, cast
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, conditions, fights, secrets
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import Heals, Imposes, Power, Span
from gm_tracker.core.records import UNTIL_FIGHT_ENDS, Character, Expiry, Moment, Side
from gm_tracker.core.state import Draft


def do_deed(draft: Draft, deed: Deed) -> None:
    if deed.cost not in (None, *draft.game.actions):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    draft.log(deed)
    if deed.cost:
        actions.spend(draft, deed.who.id, deed.cost)
    if deed.kept:
        _save(draft, deed.who.id, deed.kept)


def _save(draft: Draft, member: int, power: Power) -> None:
    sheet = draft.character(member).sheet
    assert sheet is not None
    draft.put_sheet(member, abilities.with_power(draft.game, sheet, power))


def impose(draft: Draft, user: int, bearers: Sequence[int], outcome: Imposes) -> None:
    """Outside a fight there are no turns to count, so what is timed lasts as for a scene."""
    span, condition = outcome.span, outcome.condition

    def until(bearer: int) -> Expiry | None:
        if span in (Span.REMOVED, Span.ONE_ROLL):
            return None
        if span is Span.SCENE or not draft.in_fight:
            return UNTIL_FIGHT_ENDS
        if span is Span.ROUNDS:
            return conditions.for_rounds(draft, outcome.rounds)
        return Expiry(user) if span is Span.USERS_TURN else Expiry(bearer, Moment.END)

    for expiry, alike in groupby(bearers, until):
        timed = replace(condition, expiry=expiry, is_for_one_roll=span is Span.ONE_ROLL)
        conditions.impose(draft, list(alike), timed)


def heal(draft: Draft, members: Sequence[int], outcome: Heals) -> None:
    for character in draft.characters(members):
        if character.sheet is not None:
            draft.put_sheet(
                character.id, draft.game.regain(character.sheet, outcome.kind, outcome.amount)
            )


def summon(draft: Draft, evoker: int, servitor: Power) -> None:
    """It joins right after its evoker, whose sheet keeps its statistics."""
    character = draft.character(evoker)
    assert character.sheet is not None
    for known in draft.game.powers(character.sheet):
        if known.name == servitor.name:
            _save(draft, evoker, replace(known, statistics=servitor.statistics))
    side = Side.ALLY if character.side is Side.PARTY else character.side
    model = Character(name=servitor.name, side=side, sheet=servitor.statistics, notes=servitor.note)
    fights.ensure(draft)
    if evoker not in draft.present:  # A new fight has only tonight's party.
        cast.join(draft, [evoker])
    joined = cast.add(draft, model, after=evoker)
    if hiding := draft.place(evoker).hiding:
        secrets.hide(draft, joined, hiding)
