"""What players may see of the log. Their screen and their reports are built from these copies."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.changes import is_unmasking
from gm_tracker.core.conditions import Condition
from gm_tracker.core.fight.clues import still_found
from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.fight.true_names import TrueNames, as_namesake, true_names
from gm_tracker.core.figures import Figure, Influence
from gm_tracker.core.game import Game
from gm_tracker.core.log import events as e
from gm_tracker.core.log.events import Deed, Standing
from gm_tracker.core.log.exchanges import Entry, Exchange
from gm_tracker.core.log.free_rolls import FreeRoll, FreeRollKept
from gm_tracker.core.records import Character, Creature, Redaction, Who
from gm_tracker.core.state import State
from gm_tracker.core.value import Labelled, with_parts
from gm_tracker.players.late_secrets import with_late_secrets
from gm_tracker.players.working import without_enemy_numbers

V = TypeVar("V")

_PUBLIC_EVENTS = (
    *(FreeRoll, FreeRollKept, Deed, e.Volley, e.GroupCheck),
    *(e.Healed, e.RoundBegan, e.Exited, e.Described),
)
_PRIVATE_FIELDS = (
    "notes",
    "alias",
    "portrait",
    "tags",
    "counters",
    "powers",
)
_TYPED_FIELDS = ("description", "reason")


def bare(condition: Condition) -> Condition:
    return Condition(condition.name, condition.builtin)


def for_players(state: State, exchange: Exchange) -> Exchange | None:
    """A secret exchange, or one with someone hidden, leaves only its effects on the visible.

    Players read a corrected step in its own place, and never the correction.
    """
    if not (exchange.is_in_story or exchange.standing is Standing.UNFINISHED):
        return None
    game, withdrawn, exchange = state.game, exchange.withdrawn, with_late_secrets(state, exchange)
    is_withheld = any(isinstance(event, e.KeptSecret) for event in exchange.events)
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
    guests = (
        each for event in exchange.events if isinstance(event, e.Consulted) for each in event.guests
    )
    aliases = {each.id: each.alias for each in guests}
    entries = tuple(
        replace(
            entry,
            event=_aliased(state, event, aliases | entry.redaction.aliases),
            redaction=Redaction(),
        )
        for entry in exchange.told
        if entry.number not in withdrawn
        and not (is_withheld and isinstance(entry.event, e.Roll))
        and (public := _as_seen(state, entry, is_redacted, is_edit))
        and (discreet := without_enemy_numbers(state, public))
        and (event := _without_true_names(state, entry, discreet))
    )
    return Exchange(entries, exchange.standing) if entries else None


def _is_redacted(entry: Entry) -> bool:
    return entry.redaction.is_secret or bool(entry.redaction.hidden)


def _is_for_players(game: Game, event: e.Event) -> bool:
    is_private = isinstance(event, e.Caution) or type(event) in game.private_events
    return isinstance(event, _PUBLIC_EVENTS + game.event_types) and not is_private


def _stands_alone(event: e.Event) -> bool:
    return isinstance(event, e.RoundBegan) or (isinstance(event, e.Roll) and event.stands_alone)


def _as_seen(state: State, entry: Entry, is_redacted: bool, is_edit: bool) -> e.Event | None:
    game, event, redaction = state.game, entry.event, entry.redaction
    if isinstance(event, e.Changed):
        changes = tuple(
            each
            for each in event.changes
            if each.field not in _PRIVATE_FIELDS + game.private_fields
            and not (redaction.aliases and each.field == "name")
            and (
                not (redaction.outsiders or is_edit)
                or game.cost_of([each]).is_down is not None
                or is_unmasking(game, each)
                or (each.field in game.disguises and not redaction.outsiders)
            )
        )
        return replace(event, changes=changes) if changes and not redaction.hidden else None
    if isinstance(event, e.ConditionSet | e.ConditionEnded):
        borne = tuple(
            replace(each, condition=bare(each.condition))
            for each in event.borne
            if each.who.id not in redaction.hidden and not each.condition.is_secret
        )
        return type(event)(borne) if borne else None
    if isinstance(event, e.Recurred):
        return None if redaction.outsiders or redaction.hidden or event.cause.is_secret else event
    if isinstance(event, e.OfTheSheet) and redaction.outsiders:
        return None
    if isinstance(event, e.Found):
        return event if event.is_found and still_found(state, event.clue) else None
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


def _aliased(state: State, event: e.Event, aliases: Mapping[int, str]) -> e.Event:
    """Under the alias of that time, or else one that has been given since."""

    def as_known(who: Who) -> Who:
        creature = state.find(Creature, who.id)
        now = creature.model if creature else state.find(Character, who.id)
        since = now.alias if now else state.campaign.former_aliases.get(who.id)
        return Who(who.id, as_namesake(state, aliases.get(who.id) or since or who.name))

    renamed: e.Event = with_parts(event, Who, as_known)
    return renamed


def _without_true_names(state: State, entry: Entry, event: e.Event) -> e.Event | None:
    """A description, or the reason for an award, is left out if it gives a secret name away."""
    if not (secret := true_names(state, entry.fight)):
        return event

    def gives_away(text: str) -> bool:
        return bool(secret.given_away(text, entry.redaction.players_words))

    if isinstance(event, e.Described):
        return None if gives_away(event.text) else event
    withheld = {each: "" for each in _TYPED_FIELDS if gives_away(getattr(event, each, ""))}
    return _relabelled(secret, replace(event, **withheld))


def _relabelled(secret: TrueNames, value: V) -> V:
    seen: V = with_parts(value, Labelled, lambda part: part.relabelled(secret.covered))
    return seen


def seen_conditions(state: State, member: int) -> tuple[Condition, ...]:
    """Give those that players know a character to have, under the names that they read."""
    borne = tuple(each for each in state.conditions(member) if not each.is_secret)
    secret = true_names(state, state.campaign.fight) if borne else None
    return _relabelled(secret, borne) if secret else borne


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
            replace(entry, number=at, exchange=first)
            for at, entry in enumerate(exchange.entries, first)
        )
        yield replace(exchange, entries=tuple(entries))


def seen_acting(state: State, exchange: Exchange) -> Iterator[Who]:
    """Those whom players saw take a turn, as they know them."""
    for entry in with_late_secrets(state, exchange).entries:
        if isinstance(entry.event, e.TurnBegan):
            everyone = mentions(_aliased(state, entry.event, entry.redaction.aliases))
            yield from (who for who in everyone if who.id not in entry.redaction.hidden)


def seen_arriving(state: State, exchange: Exchange) -> Iterator[Who]:
    """Those outside the party who came, or were revealed, before the players' eyes."""
    for entry in with_late_secrets(state, exchange).entries if exchange.is_in_story else ():
        event, redaction = entry.event, entry.redaction
        is_reveal = isinstance(event, e.Hid) and event.hiding is None
        if is_reveal or isinstance(event, e.Joined):
            seen = redaction.outsiders if is_reveal else redaction.outsiders - redaction.hidden
            everyone = mentions(_aliased(state, event, redaction.aliases))
            yield from (who for who in everyone if who.id in seen)
