"""The campaign's library of creatures. Whatever goes in or comes out is a copy."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import fights, hunts, turns
from gm_tracker.core.log.events import Consulted, Shelved
from gm_tracker.core.records import Character, Creature, Fight, Order, Place, Side
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.typed.names import clean_name, fold, stem

_FOLLOWED = ("sheet", "powers", "side", "notes", "tags", "portrait", "counters")


def by_name(model: Character) -> str:
    return fold(model.name)


def creatures(state: State) -> list[Character]:
    """In the order of their names. Each model carries its creature's id."""
    return sorted([each.model for each in state.every(Creature)], key=by_name)


def has_name_of(own: Sequence[Character], model: Character) -> bool:
    """`own` are in the order of their names."""
    at = bisect_left(own, by_name(model), key=by_name)
    return at < len(own) and by_name(own[at]) == by_name(model)


def search(models: Sequence[Character], text: str) -> list[Character]:
    """By name first, then by the words of tags and notes."""
    named = best_matches(text, models, lambda model: model.name)
    found, words = set(map(id, named)), fold(text).split()

    def mentions(model: Character) -> bool:
        about = fold(" ".join((model.name, model.alias, *model.tags, model.notes)))
        return all(word in about for word in words)

    return named + [model for model in models if id(model) not in found and mentions(model)]


def shelve(draft: Draft, model: Character, creature: int | None) -> None:
    if model.sheet is not None:
        draft.game.check(model.sheet)
    creature = creature or draft.new_id(Creature, of=model.name)
    side = Side.ALLY if model.side is Side.PARTY else model.side
    draft.put(Creature(creature, replace(model, id=creature, side=side, absent=False)))


def follow_changes(draft: Draft, replaced: Mapping[str, Character] = {}) -> None:
    """Bring the creatures that this step changed up to date in fights that have not begun.

    `replaced` has, by the new one's name, any shipped creature that it stands in for.
    """
    changed = {}
    for new in (each for each in draft.writes().values() if isinstance(each, Creature)):
        own = draft.base.find(Creature, new.id)
        if old := own.model if own else replaced.get(new.model.name):
            changed[old.name] = (old, new.model)
    everything = [draft.get(Fight, each) for each in draft.fight_ids] if changed else []
    begun = [each for each in everything if hunts.has_begun(draft, each)]
    played = {member for each in begun for member in draft.get(Order, each.id).members}
    played.update(draft.campaign.regulars)
    for fight in (each for each in everything if each not in begun):
        with draft.looking_at(fight.id):
            for copy in draft.characters(each for each in draft.present if each not in played):
                if pair := changed.get(copy.name) or changed.get(stem(copy.name)):
                    cast.put_character(draft, _following(draft, copy, *pair))


def _following(state: State, copy: Character, old: Character, new: Character) -> Character:
    """One whose numbers were edited stays as it is. Otherwise only what was edited stays."""
    if (copy.sheet, copy.powers) != (old.sheet, old.powers):
        return copy
    same = (each for each in _FOLLOWED if getattr(copy, each) == getattr(old, each))
    name, alias, number = copy.name, copy.alias, copy.name.removeprefix(old.name)
    if fold(new.name + number) not in map(fold, cast.names_in_use(state)):
        name = new.name + number
    if new.alias != old.alias and stem(alias) == old.alias:
        alias = new.alias and new.alias + number
    return replace(copy, name=name, alias=alias, **{each: getattr(new, each) for each in same})


def save(draft: Draft, members: Sequence[int]) -> None:
    """Unhurt and unnumbered, in place of a creature of the same name."""
    known = {fold(model.name): model.id for model in creatures(draft)}
    models = {stem(each.name): cast.fresh_copy(draft, each) for each in draft.characters(members)}
    for name, model in models.items():
        shelve(draft, replace(model, name=name, alias=stem(model.alias)), known.get(fold(name)))
    draft.log(Shelved(tuple(models), kept=True))
    follow_changes(draft)


def edit(draft: Draft, model: Character, shipped: Character | None = None) -> None:
    """A model with no id is a new creature, which may take the place of a `shipped` one."""
    name = clean_name(model.name)
    others = (each.model for each in draft.every(Creature) if each.id != model.id)
    if fold(name) in {fold(other.name) for other in others}:
        raise Refusal(Fault.NAME_TAKEN, field="name", name=name)
    shelve(draft, replace(model, name=name), model.id)
    draft.log(Shelved((name,), kept=True))
    follow_changes(draft, {name: shipped} if shipped else {})


def delete(draft: Draft, creatures: Sequence[int]) -> None:
    draft.log(
        Shelved(tuple(draft.get(Creature, each).model.name for each in creatures), kept=False)
    )
    for each in creatures:
        fights.remember_alias(draft, draft.get(Creature, each).model)
        draft.delete(Creature, each)


def host(draft: Draft, guests: Sequence[Character], action: Action) -> None:
    """They are characters for just as long as `action` takes, so nothing of theirs is spent."""
    for guest in guests:
        draft.put(guest)
    action(draft)
    draft.log(Consulted(tuple(guests)))
    for guest in guests:
        draft.delete(Character, guest.id)
        if draft.in_fight:
            draft.delete(Place, draft.fight_id, guest.id)
    if draft.round:
        draft.put(turns.only(draft.turn, frozenset(draft.present)))
