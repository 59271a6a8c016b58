"""What players may see. Their screen and their log are built from these copies alone."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core import conditions, effects, turns
from gm_tracker.core import events as e
from gm_tracker.core.deeds import Deed
from gm_tracker.core.figures import Figure, Influence
from gm_tracker.core.free_dice import FreeRoll, FreeRollKept
from gm_tracker.core.game import Game, Track
from gm_tracker.core.log import Entry, Exchange, Standing
from gm_tracker.core.records import Character, Condition, Exit, Redaction, Side, Slot, Who
from gm_tracker.core.secrets import is_hidden, mentions
from gm_tracker.core.state import State
from gm_tracker.core.value import with_parts

_PUBLIC_EVENTS = (
    *(FreeRoll, FreeRollKept, Deed, e.Volley, e.GroupCheck),
    *(e.Healed, e.RoundBegan, e.Corrected, e.Exited),
)
_PRIVATE_FIELDS = ("notes", "alias", "tags", "counters", "powers", "disciplines", "servitors")


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    FAILING = "failing"


class Seen(NamedTuple):
    """One combatant. It has no id, since a gap in the ids would give a hidden one away."""

    name: str
    side: Side
    is_acting: bool
    is_next: bool
    is_down: bool
    exit: Exit | None
    conditions: tuple[tuple[Condition, int | None], ...]
    """Each with the rounds that it has left."""
    tracks: tuple[Track, ...]
    health: Health | None


class Scene(NamedTuple):
    round: int
    order: tuple[Seen, ...]


def scene(state: State, enemy_health: bool) -> Scene:
    members = state.present if state.round else state.party
    acting, following = _turn_as_seen(state) if state.round else ((), ())
    visible = (each for each in state.characters(members) if not is_hidden(state, each.id))
    return Scene(
        state.round, tuple(_seen(state, each, acting, following, enemy_health) for each in visible)
    )


def _turn_as_seen(state: State) -> tuple[Slot, Slot]:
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


def _seen(
    state: State, character: Character, acting: Slot, following: Slot, enemy_health: bool
) -> Seen:
    member, is_party = character.id, character.side is Side.PARTY
    tracks = state.game.tracks(character.sheet) if character.sheet else ()
    is_up = state.can_act(member)
    return Seen(
        character.alias or character.name,
        character.side,
        member in acting and is_up,
        member in following and is_up,
        not state.is_standing(member),
        state.exit_of(member),
        tuple(
            (_bare(each), conditions.rounds_left(state, each.expiry) if each.expiry else None)
            for each in state.conditions(member)
            if not each.is_secret
        ),
        tracks if is_party else (),
        _health(tracks[0]) if tracks and enemy_health and not is_party else None,
    )


def _bare(condition: Condition) -> Condition:
    return Condition(condition.name, condition.builtin)


def _health(track: Track) -> Health:
    if track.current == track.full:
        return Health.UNHURT
    if track.current * 2 > track.full:
        return Health.HURT
    return Health.BADLY_HURT if track.current * 4 > track.full else Health.FAILING


def for_players(state: State, exchange: Exchange) -> Exchange | None:
    """A secret exchange, or one with someone hidden, leaves only its effects on the visible.

    So does one that has been corrected, since its correction may be secret, or struck out.
    """
    if exchange.standing in (Standing.UNDONE, Standing.CANCELLED, Standing.STRUCK_OUT):
        return None
    game, withdrawn = state.game, exchange.withdrawn
    is_withheld = exchange.standing is Standing.CORRECTED or any(
        isinstance(event, e.KeptSecret) for event in exchange.events
    )
    is_redacted = (
        is_withheld
        or exchange.is_secret
        or any(
            _is_redacted(entry)
            for entry in exchange.entries
            if _is_for_players(game, entry.event) and not _stands_alone(entry.event)
        )
    )
    is_edit = any(isinstance(event, e.Edited) for event in exchange.events)
    entries = tuple(
        entry._replace(event=_aliased(state, event, entry.redaction), redaction=Redaction())
        for entry in exchange.told
        if entry.number not in withdrawn
        and not (is_withheld and isinstance(entry.event, e.Roll))
        and (event := _as_seen(game, entry, is_redacted, is_edit))
    )
    if all(isinstance(entry.event, e.Corrected) for entry in entries):
        return None
    return Exchange(entries, exchange.standing)


def _is_redacted(entry: Entry) -> bool:
    return entry.redaction.is_secret or bool(entry.redaction.hidden)


def _is_for_players(game: Game, event: e.Event) -> bool:
    is_private = isinstance(event, e.Caution) or type(event) in game.private_events
    return isinstance(event, _PUBLIC_EVENTS + game.event_types) and not is_private


def _stands_alone(event: e.Event) -> bool:
    return isinstance(event, e.RoundBegan) or (isinstance(event, e.Roll) and event.stands_alone)


def _as_seen(game: Game, entry: Entry, is_redacted: bool, is_edit: bool) -> e.Event | None:
    event, redaction = entry.event, entry.redaction
    if isinstance(event, e.Changed):
        changes = tuple(
            each
            for each in event.changes
            if each.field not in _PRIVATE_FIELDS
            and not (redaction.aliases and each.field == "name")
            and (
                not (redaction.outsiders or is_edit)
                or game.cost_of([each], False).is_down is not None
            )
        )
        return replace(event, changes=changes) if changes and not redaction.hidden else None
    if isinstance(event, e.ConditionSet | e.ConditionEnded):
        borne = tuple(
            replace(each, condition=_bare(each.condition))
            for each in event.borne
            if each.who.id not in redaction.hidden and not each.condition.is_secret
        )
        return type(event)(borne) if borne else None
    if isinstance(event, e.StruckOut) or (isinstance(event, e.OfTheSheet) and redaction.outsiders):
        return None
    if isinstance(event, e.FightEnded):
        return replace(event, summary=())
    is_covered = _is_redacted(entry) if _stands_alone(event) else is_redacted
    if is_covered or not _is_for_players(game, event):
        return None
    if isinstance(event, Deed):
        return replace(event, power=None, kept=None)
    seen: e.Event = with_parts(
        with_parts(event, Figure, _less_unused_secrets), Influence, _unnamed_if_secret
    )
    return seen


def _aliased(state: State, event: e.Event, redaction: Redaction) -> e.Event:
    """Under the alias of that time, or else one that has been given since."""

    def as_known(who: Who) -> Who:
        now = state.find(Character, who.id)
        since = now.alias if now else state.campaign.former_aliases.get(who.id)
        return Who(who.id, redaction.aliases.get(who.id) or since or who.name)

    renamed: e.Event = with_parts(event, Who, as_known)
    return renamed


def _less_unused_secrets(figure: Figure) -> Figure:
    shown = (each for each in figure.modifiers if not (each.is_off and each.influence.is_secret))
    return replace(figure, modifiers=tuple(shown))


def _unnamed_if_secret(influence: Influence) -> Influence:
    return Influence(influence.bearer, "") if influence.is_secret else influence


def players_log(state: State, exchanges: Iterable[Exchange]) -> Iterator[Exchange]:
    """Numbered afresh, so that no gap shows where something was left out."""
    number = 0
    for exchange in filter(None, (for_players(state, each) for each in exchanges)):
        first, number = number + 1, number + len(exchange.entries)
        entries = (
            entry._replace(number=at, exchange=first)
            for at, entry in enumerate(exchange.entries, first)
        )
        yield exchange._replace(entries=tuple(entries))


def last_roll(state: State, newest_first: Iterable[Exchange]) -> e.Roll | None:
    """Whoever has been hidden since takes their rolls off the screen with them."""
    hidden = {member for member in state.present if is_hidden(state, member)}
    for exchange in filter(None, (for_players(state, each) for each in newest_first)):
        if any(who.id in hidden for who in mentions(tuple(exchange.events))):
            continue
        if rolls := [event for event in exchange.events if isinstance(event, e.Roll)]:
            return rolls[-1]
    return None
