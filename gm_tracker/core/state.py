"""A campaign as it stands, and the draft on which an action writes its changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.changes import character_changes
from gm_tracker.core.conditions import Condition
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Changed, Event
from gm_tracker.core.records import (
    Bookmark,
    Campaign,
    Character,
    Exit,
    Fight,
    Order,
    Passing,
    Place,
    Record,
    Side,
    Turn,
    Who,
    key_for,
    key_of,
    names_of,
)
from gm_tracker.core.value import Sheet

R = TypeVar("R", bound=Record)

Writes = Mapping[str, Record | None]
"""Records by key. None deletes."""

CanAct = Callable[[int], bool]
"""`State.can_act`, or the same for a fight as the players have it."""

_CAMPAIGN = key_for(Campaign)


def _is_marked(record: Record | None) -> bool:
    if isinstance(record, Place):
        return bool(record.conditions or record.hiding)
    return bool(record and names_of(record)[1])


class State:
    """Never changes: `with_writes` gives the next state."""

    def __init__(
        self,
        game: Game,
        records: Mapping[str, Record],
        next_id: int,
        marked: Iterable[str] | None = None,
    ) -> None:
        self.game = game
        self.records = records
        # Not a record, so that undo never hands out an id that the log already knows.
        self.next_id = next_id
        keys = records if marked is None else marked
        self._marked = {key for key in keys if _is_marked(records.get(key))}
        """The records with a condition, a hiding or an alias, so that a step need not visit all."""

    def with_writes(self, writes: Writes, next_id: int | None = None) -> "State":
        records = dict(self.records)
        for key, record in writes.items():
            if record is None:
                records.pop(key, None)
            else:
                records[key] = record
        return State(self.game, records, next_id or self.next_id, chain(self._marked, writes))

    def seen_from(self, fight: int) -> "State":
        """With that fight on screen, if there is one."""
        if fight == self.campaign.fight or self.find(Fight, fight) is None:
            return self
        return self.with_writes({_CAMPAIGN: replace(self.campaign, fight=fight)})

    def find(self, kind: type[R], *ids: int) -> R | None:
        return self.records.get(key_for(kind, *ids))  # type: ignore[return-value]

    def get(self, kind: type[R], *ids: int) -> R:
        return self.records[key_for(kind, *ids)]  # type: ignore[return-value]

    def every(self, kind: type[R]) -> list[R]:
        return [record for record in self.records.values() if type(record) is kind]

    @property
    def campaign(self) -> Campaign:
        return self.records[_CAMPAIGN]  # type: ignore[return-value]

    @property
    def in_fight(self) -> bool:
        """Whether a fight is on screen, started or not."""
        return self.campaign.fight is not None

    @property
    def fight_id(self) -> int:
        fight = self.campaign.fight
        if fight is None:
            raise Refusal(Fault.NO_FIGHT)
        return fight

    @property
    def fight_ids(self) -> list[int]:
        """They are sorted, since no rule may depend on the order in which records were read."""
        return sorted(fight.id for fight in self.every(Fight))

    @property
    def in_scene(self) -> bool:
        return self.in_fight and self.fight.is_scene

    @property
    def fight(self) -> Fight:
        return self.get(Fight, self.fight_id)

    @property
    def order(self) -> Order:
        return self.get(Order, self.fight_id)

    @property
    def turn(self) -> Turn:
        return self.get(Turn, self.fight_id)

    @property
    def bookmark(self) -> Bookmark | None:
        """That of the Next with which this turn began."""
        return self.find(Bookmark, self.fight_id, self.turn.number)

    @property
    def round(self) -> int:
        """0 unless a fight is under way."""
        return self.turn.round if self.in_fight else 0

    @property
    def present(self) -> tuple[int, ...]:
        """The fight's combatants in order, or the party when there is no fight."""
        if not self.in_fight:
            return self.campaign.regulars
        return self.order.members

    def is_present(self, member: int) -> bool:
        return member in (self.order.slots_by_member if self.in_fight else self.campaign.regulars)

    @property
    def party(self) -> list[int]:
        """The players' characters who are here tonight."""
        return [each.id for each in self.whole_party if not each.absent]

    @property
    def whole_party(self) -> list[Character]:
        """With those who are absent."""
        return [each for each in self.characters(self.campaign.regulars) if each.side is Side.PARTY]

    def character(self, member: int) -> Character:
        # Not through `get`: every turn asks this hundreds of times.
        return self.records[key_for(Character, member)]  # type: ignore[return-value]

    def characters(self, members: Iterable[int]) -> list[Character]:
        records = self.records
        return [records[key_for(Character, member)] for member in members]  # type: ignore[misc]

    def who(self, members: Iterable[int]) -> tuple[Who, ...]:
        return tuple(self.character(member).who for member in members)

    def place(self, member: int) -> Place:
        return self.find(Place, self.fight_id, member) or Place(self.fight_id, member)

    def places(self) -> Iterator[Place]:
        """Give those of the combatants who have one."""
        keys = map(partial(key_for, Place, self.fight_id), self.present)
        return filter(None, map(self.records.get, keys))  # type: ignore[arg-type]

    def marked(self) -> list[Record]:
        """Give those with a condition, a hiding or an alias, in no particular order."""
        return [each for each in map(self.records.get, self._marked) if each and _is_marked(each)]

    def _marked_places(self) -> list[Place]:
        places = (each for each in map(self.records.get, self._marked) if isinstance(each, Place))
        own = (each for each in places if each.fight == self.campaign.fight and _is_marked(each))
        return sorted(own, key=lambda place: place.character)

    def timed_places(self) -> list[Place]:
        """Give those of the fight on screen that have conditions."""
        return [each for each in self._marked_places() if each.conditions]

    @property
    def hidden(self) -> list[int]:
        """Those in the fight on screen whom players cannot see."""
        marked = (each.character for each in self._marked_places() if each.hiding)
        return list(filter(self.is_present, marked))

    def conditions(self, member: int) -> tuple[Condition, ...]:
        fight = self.campaign.fight
        place = None if fight is None else self.find(Place, fight, member)
        own = self.character(member).conditions
        return own + place.conditions if place else own

    def innate(self, character: Character) -> tuple[Condition, ...]:
        sheet = character.sheet
        return () if sheet is None else self.game.innate(sheet, self.campaign.settings)

    def bearing(self, member: int) -> tuple[Condition, ...]:
        """All that changes its numbers: what is innate, then its conditions."""
        return self.innate(self.character(member)) + self.conditions(member)

    def exit_of(self, member: int) -> Exit | None:
        fight = self.campaign.fight
        place = None if fight is None else self.find(Place, fight, member)
        return place.exit if place else None

    def is_bystander(self, member: int) -> bool:
        """A neutral takes no turn until the GM gives it an initiative."""
        is_neutral = self.character(member).side is Side.NEUTRAL
        return is_neutral and not (self.in_fight and member in self.order.initiative)

    def is_out(self, member: int) -> bool:
        return not self.is_standing(member) or self.exit_of(member) is not None

    def played_by(self, member: int) -> int | None:
        """Give the one of the party whose player plays it: itself, or whoever evoked it."""
        if self.character(member).side is Side.PARTY:
            return member
        is_placed = self.in_fight and member in self.order.slots_by_member
        evoker = self.place(member).evoker if is_placed else None
        return evoker if evoker in self.party else None

    def can_act(self, member: int) -> bool:
        return not (self.is_out(member) or self.is_bystander(member))

    def is_standing(self, member: int) -> bool:
        sheet = self.character(member).sheet
        return sheet is None or self.game.can_act(sheet)

    def spent(self, member: int, what: str) -> int:
        return self.turn.spent.get(member, {}).get(what, 0) if self.in_fight else 0


class Draft(State):
    """A scratch copy of a state. Saving it makes one step; dropping it changes nothing."""

    def __init__(self, base: State) -> None:
        self._records = dict(base.records)
        super().__init__(base.game, self._records, base.next_id, base._marked)
        self.base = base
        self.logged: list[Event] = []
        self.ids: dict[str, list[int]] = {}
        """The ids that this step has given out, by the kind of record."""
        self.spare_ids: dict[str, list[int]] = {}
        """A replay gives out the same ids again, since later steps name them."""
        self.passed: Passing | None = None
        """Where this step has left the turn, if it passed it."""
        self.passing: Passing | None = None
        """A replay passes the turn to the same one, whoever the order now has next."""
        self.missed: list[int] = []
        """Those who could have acted, and whom a replay has passed over."""
        self.aside: int | None = None
        """The fight that this step worked on, if another stayed on screen."""
        self._touched: dict[str, None] = {}
        self._accounted: dict[str, Record | None] = {}

    def new_id(self, kind: type[Record], of: object = "") -> int:
        """`of` is what it is a copy of, so that in a replay no copy takes the id of another."""
        tag = f"{key_for(kind)}/{of}".removesuffix("/")
        if spare := self.spare_ids.get(tag):
            given = spare.pop(0)
        else:
            given, self.next_id = self.next_id, self.next_id + 1
        self.ids.setdefault(tag, []).append(given)
        return given

    def put(self, record: Record) -> None:
        key = key_of(record)
        self._records[key] = record
        if _is_marked(record):
            self._marked.add(key)
        self._touched[key] = None

    def delete(self, kind: type[Record], *ids: int) -> None:
        key = key_for(kind, *ids)
        self._records.pop(key, None)
        self._touched[key] = None

    def become(self, other: State) -> None:
        """Take on all of another state's records."""
        for key in {**self._records, **other.records}:
            self._touched[key] = None
        self._records.clear()
        self._records.update(other.records)
        self._marked |= other._marked
        self.next_id = max(self.next_id, other.next_id)

    def put_sheet(self, member: int, sheet: Sheet, midway: Iterable[Sheet] = ()) -> None:
        """A summary counts the logged changes, so each sheet `midway` to this one is logged too."""
        for each in midway:
            self.put_sheet(member, each)
            self.log_changes()
        game, character = self.game, self.character(member)
        if character.sheet and game.powers(sheet) == game.powers(character.sheet):
            game.check_numbers(sheet)
        else:
            game.check(sheet)
        self.put(replace(character, sheet=sheet))

    def log(self, event: Event) -> None:
        self.logged.append(event)

    def follow_effects(self) -> None:
        """Fit the sheets that this step concerns to the effects that they are now under."""
        touched = (self._records.get(key) or self.base.records.get(key) for key in self._touched)
        members = {
            each.id if isinstance(each, Character) else each.character
            for each in touched
            if isinstance(each, Character | Place)
        }
        if self.campaign.settings != self.base.campaign.settings:
            members = {each.id for each in self.every(Character)}
        for character in filter(None, (self.find(Character, member) for member in sorted(members))):
            # The second look reads every fight, so it waits until the first has found a change.
            if self._fitted(character, self.bearing(character.id)) != character:
                self.put(self._fitted(character, self._borne_anywhere(character)))

    def _fitted(self, character: Character, borne: Iterable[Condition]) -> Character:
        if character.sheet is None:
            return character
        sheet = self.game.under(
            character.sheet, [effect for each in borne for effect in each.effects]
        )
        return character if sheet is character.sheet else replace(character, sheet=sheet)

    def _borne_anywhere(self, character: Character) -> Iterable[Condition]:
        """In fights that are set aside too, so that looking at another changes no sheet."""
        places = (self.find(Place, fight, character.id) for fight in self.fight_ids)
        borne = chain(
            *(place.conditions for place in places if place), self.conditions(character.id)
        )
        return (
            *self.innate(character),
            *{(each.name, each.builtin): each for each in borne}.values(),
        )

    @contextmanager
    def looking_at(self, fight: int | None) -> Iterator[None]:
        """Within this, that fight is the one on screen."""
        shown = self.campaign.fight
        self.put(replace(self.campaign, fight=fight))
        yield
        self.put(replace(self.campaign, fight=shown))

    def writes(self) -> dict[str, Record | None]:
        now, before = self._records, self.base.records
        return {key: now.get(key) for key in self._touched if now.get(key) != before.get(key)}

    def changes(self) -> Iterator[Changed]:
        """What happened to each character, so that no change can miss the log."""
        return self._changes_since(self._accounted)

    def _changes_since(self, versions: Writes) -> Iterator[Changed]:
        for key in self._touched:
            before = versions.get(key) or self.base.records.get(key)
            after = self._records.get(key)
            if not (isinstance(before, Character) and isinstance(after, Character)):
                continue
            if before != after and (changes := character_changes(self.game, before, after)):
                yield Changed(after.who, changes)

    def log_changes(self) -> None:
        """For a step with several blows, so that each is followed by what it did."""
        self.logged += self.changes()
        self._accounted = {key: self._records.get(key) for key in self._touched}

    def net_changes(self) -> Iterator[Changed]:
        """What the whole step comes to, whatever has been logged along the way."""
        return self._changes_since({})


Action = Callable[[Draft], object]


def rehearse(state: State, action: Action) -> Draft:
    """Run an action without saving it. Previews and real steps both come through here."""
    draft = Draft(state)
    action(draft)
    draft.follow_effects()
    return draft


def in_order(actions: Iterable[Action]) -> Action:
    listed = tuple(actions)

    def action(draft: Draft) -> None:
        for each in listed:
            each(draft)

    return action
