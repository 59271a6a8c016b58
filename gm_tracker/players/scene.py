"""What players may see of the fight as it stands. Their screen is built from this alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from gm_tracker.core.fight import clues, effects, turns
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.game import Track
from gm_tracker.core.limits import MOST_COMBATANTS
from gm_tracker.core.records import Character, Disclosure, Exit, Side, Slot, Who
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import stem
from gm_tracker.play.exchange.correction import Correction
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.questions.base import Question
from gm_tracker.play.questions.dice import Call, DiceQuestion
from gm_tracker.players.public import seen_conditions
from gm_tracker.text.characters import condition_text
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import exit_name, slot_name


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    FAILING = "failing"


class Seen(NamedTuple):
    """A combatant or a group. It has no id, since a gap in the ids would give a hidden one away."""

    name: str
    side: Side
    is_acting: bool
    is_next: bool
    is_down: bool
    states: tuple[str, ...]
    tracks: tuple[Track, ...]
    health: Health | None
    portrait: str
    boxes: Sequence[int] = ()


class Scene(NamedTuple):
    round: int = 0
    order: tuple[Seen, ...] = ()
    party: tuple[Seen, ...] = ()
    calls: tuple[str, ...] = ()
    """The dice that the GM is waiting for."""
    now: str = ""
    next: str = ""
    title: str = ""
    picture: str = ""
    clues: tuple[str, ...] = ()


def scene(
    state: State,
    enemy_health: bool,
    exchange: OpenExchange | None = None,
    is_brief: bool = False,
    most: int = MOST_COMBATANTS,
) -> Scene:
    """`is_brief` folds enemies of one kind who act in a row, as if they shared a turn.

    An order of more than `most` lines is cut down to those around the turn.
    """
    acting, following = turn_as_seen(state) if state.round else ((), ())

    def shown(slots: Iterable[Slot]) -> list[list[int]]:
        kept = filter(None, ([each for each in slot if _is_shown(state, each)] for slot in slots))
        if not is_brief:
            return list(kept)
        runs = groupby(kept, lambda slot: _kind_or_self(state, slot[0]))
        return [list(chain.from_iterable(run)) for _kind, run in runs]

    def seen(lines: Iterable[Sequence[int]]) -> tuple[Seen, ...]:
        return tuple(as_seen(state, each, acting, following, enemy_health) for each in lines)

    def named(slot: Slot) -> str:
        able = next(filter(state.can_act, slot), None)
        return "" if able is None else seen(shown([state.order.slot_of(able)]))[0].name

    return Scene(
        state.round,
        seen(_around(shown(state.order.slots if state.round else ()), acting, most)),
        seen(shown((member,) for member in state.party)),
        tuple(calls(state, open_to_players(state, exchange))) if exchange else (),
        named(acting),
        named(following),
        state.fight.title if state.round or state.in_scene else "",
        state.fight.showing if state.in_fight else "",
        tuple(clues.found(state)),
    )


def _around(lines: Sequence[Sequence[int]], acting: Slot, most: int) -> Sequence[Sequence[int]]:
    turn = next((at for at, line in enumerate(lines) if acting and acting[0] in line), 0)
    first = max(min(turn - 2, len(lines) - most), 0)
    return lines[first : first + most]


def _kind_or_self(state: State, member: int) -> str | int:
    character = state.character(member)
    return stem(character.alias or character.name) if character.side is Side.ENEMY else member


def _is_shown(state: State, member: int) -> bool:
    """Those who have fallen or fled are dropped, unless they are of the party."""
    is_gone = not state.is_standing(member) or state.exit_of(member) is Exit.FLED
    return not is_hidden(state, member) and (
        state.character(member).side is Side.PARTY or not is_gone
    )


def open_to_players(state: State, exchange: OpenExchange) -> Iterator[Question[Any]]:
    """What the table may know is asked. A correction speaks of a time that may be secret."""
    if not (exchange.is_secret or isinstance(exchange, Correction)):
        for question in exchange.questions:
            if question.player in state.party and not is_hidden(state, question.player):
                yield question


def dice_called(state: State, call: Call) -> str:
    is_brief = state.campaign.disclosure is Disclosure.VERDICTS
    return (is_brief and call.own_dice) or call.dice


def calls(state: State, questions: Iterable[Question[Any]]) -> Iterator[str]:
    for question in questions:
        if isinstance(question, DiceQuestion) and question.call and question.player:
            name = public_name(state, state.character(question.roller or question.player))
            yield question.call.template.format(name=name, dice=dice_called(state, question.call))


def turn_as_seen(state: State) -> tuple[Slot, Slot]:
    """On a hidden turn, the next visible one seems to act, or the last if none is left."""
    turn = state.turn

    def visible(slot: Iterable[int]) -> Slot:
        return tuple(member for member in slot if not is_hidden(state, member))

    def is_seen_standing(member: int) -> bool:
        is_seen_stopped = any(not each.is_secret for each in effects.turn_stoppers(state, member))
        return state.can_act(member) and not (is_seen_stopped or is_hidden(state, member))

    now = visible(turns.acting(state))
    due = turns.queue(turn, state.order.slots, is_seen_standing)
    queue = ([now] if now else []) + [visible(slot) for slot in islice(due, 2)]
    if not queue:
        done = [
            slot
            for slot in map(visible, state.order.slots)
            if not turn.acted.isdisjoint(slot) and any(map(state.can_act, slot))
        ]
        return (done[-1] if done else ()), ()
    return queue[0], (queue[1] if len(queue) > 1 else ())


def as_seen(
    state: State, members: Sequence[int], acting: Slot, following: Slot, enemy_health: bool
) -> Seen:
    everyone = state.characters(members)
    lead, able = everyone[0], set(filter(state.can_act, members))
    is_party = lead.side is Side.PARTY
    tracks = [state.game.tracks(each.sheet) for each in everyone if each.sheet]
    healths = [each[0] for each in tracks if each and enemy_health and not is_party]
    states = Counter(text for each in everyone for text in _states(state, each))
    return Seen(
        slot_name([Who(0, public_name(state, each)) for each in everyone]),
        lead.side,
        not able.isdisjoint(acting),
        not able.isdisjoint(following),
        not state.is_standing(lead.id),
        tuple(text if n == len(members) else f"{text} ×{n}" for text, n in states.items()),
        tracks[0] if is_party and tracks else (),
        _health(healths) if healths else None,
        # A face would give away who is behind an alias.
        "" if lead.alias and not is_party else lead.portrait,
        words_for(state.game).boxes(lead.sheet) if is_party and lead.sheet else (),
    )


def _states(state: State, character: Character) -> Iterator[str]:
    words = words_for(state.game)
    if exit := state.exit_of(character.id):
        yield exit_name(exit)
    borne = seen_conditions(state, character.id)
    if character.sheet and character.side is Side.PARTY:
        yield from words.open_states(character.sheet, state.campaign.settings, borne)
    yield from (condition_text(state, each) for each in borne)


def _health(tracks: Sequence[Track]) -> Health:
    current, full = sum(each.current for each in tracks), sum(each.full for each in tracks)
    if current == full:
        return Health.UNHURT
    if current * 2 > full:
        return Health.HURT
    return Health.BADLY_HURT if current * 4 > full else Health.FAILING


def health_name(health: Health | None) -> str:
    names = {
        Health.UNHURT: _("Unhurt"),
        Health.HURT: _("Hurt"),
        Health.BADLY_HURT: _("Badly hurt"),
        Health.FAILING: _("Barely standing"),
    }
    return names[health] if health else ""
