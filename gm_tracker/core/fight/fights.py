"""Preparing, switching between and ending fights."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_tracker.core.fight import conditions, hunts, order
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.log.events import FightChange, FightChanged, FightEnded
from gm_tracker.core.records import (
    Bookmark,
    Character,
    Fight,
    Hunt,
    Order,
    Place,
    Side,
    Tally,
    Turn,
)
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.core.typed.names import Namer, clean_name


def prepare(draft: Draft, name: str = "", notes: str = "", is_scene: bool = False) -> None:
    """Put a new fight on screen, with the party in it. Any other is kept as it stands."""
    fight = draft.new_id(Fight)
    draft.put(Fight(fight, name, notes=notes, is_scene=is_scene))
    draft.put(Order(fight))
    draft.put(Turn(fight))
    draft.put(replace(draft.campaign, fight=fight))
    muster(draft)


def ensure(draft: Draft) -> None:
    if not draft.in_fight:
        prepare(draft)


def muster(draft: Draft) -> None:
    """Before a fight starts, its party is tonight's party."""
    was, present = draft.order, {*draft.present, *draft.fight.left_out}
    staying = tuple(slot for slot in was.slots if not draft.character(slot[0]).absent)
    coming = tuple((member,) for member in draft.party if member not in present)
    draft.put(replace(was, slots=staying + coming))
    order.slot_in(draft, coming)


def _free_name(state: State, name: str, hunt: Hunt | None) -> str:
    """Each Hunt can have its own Binding."""
    return Namer(each.name for each in hunts.scenes(state, hunt)).free(clean_name(name))


def create(
    draft: Draft,
    name: str,
    notes: str = "",
    is_scene: bool = False,
    hunt: int | None = None,
    before: int | None = None,
) -> None:
    """It goes into the `hunt`, ahead of the scene `before` or else last."""
    within = draft.find(Hunt, hunt) if hunt else None
    prepare(draft, name and _free_name(draft, name, within), notes, is_scene)
    hunts.place(draft, draft.fight_id, within.id if within else None, before)
    draft.log(FightChanged(draft.fight.name, FightChange.PREPARED))


def show(draft: Draft, fight: int | None) -> None:
    """Go to another fight just where it was left, or to the party."""
    if fight == draft.campaign.fight:
        return
    if draft.in_fight:
        draft.put(replace(draft.fight, showing=""))
    if fight is None:
        draft.log(FightChanged(draft.fight.name, FightChange.PAUSED))
    look_at(draft, fight)
    if fight is not None:
        draft.log(FightChanged(draft.fight.name, FightChange.SHOWN))


def look_at(draft: Draft, fight: int | None) -> None:
    """One that has yet to start is seen with tonight's party."""
    draft.put(replace(draft.campaign, fight=fight))
    if fight is not None and not (draft.round or draft.fight.ended):
        muster(draft)


def work_aside(draft: Draft, fight: int | None, action: Action, needs_fight: bool) -> None:
    """Do `action` to a fight, or with None to the party, and leave the screen as it was."""
    shown = draft.campaign.fight
    look_at(draft, fight)
    if needs_fight:
        ensure(draft)
    action(draft)
    draft.aside = draft.campaign.fight or fight
    look_at(draft, shown if shown and draft.find(Fight, shown) else None)


def describe(draft: Draft, name: str, notes: str, title: str) -> None:
    """An unnamed fight may stay so."""
    if (name or draft.fight.name) and clean_name(name) != draft.fight.name:
        hunt = hunts.hunt_of(draft, draft.fight_id)
        draft.put(replace(draft.fight, name=_free_name(draft, name, hunt)))
        draft.log(FightChanged(draft.fight.name, FightChange.RENAMED))
    if (notes, title) != (draft.fight.notes, draft.fight.title):
        draft.put(replace(draft.fight, notes=notes, title=title))
        draft.log(FightChanged(draft.fight.name, FightChange.NOTED))


def go_back_to(draft: Draft, fight: int) -> None:
    """One that had ended opens again as a scene, with everyone as they were left."""
    draft.put(replace(draft.get(Fight, fight), ended=False, is_scene=True))
    draft.put(Turn(fight))
    show(draft, fight)


def duplicate(draft: Draft, began: State, source: int, name: str) -> None:
    """A fight that has yet to start, with the opposition that `source` had in `began`.

    What the GM has hidden or aliased since then stays so.
    """
    lineup = began.get(Order, source).slots
    model, hunt = draft.get(Fight, source), hunts.hunt_of(draft, source)
    before = hunts.following(hunt, source) if hunt else None
    create(draft, name, model.notes, began.get(Fight, source).is_scene, model.hunt, before)
    draft.put(replace(draft.fight, title=model.title, pictures=model.pictures))

    def copy(original: Character) -> int | None:
        member = original.id
        if member not in draft.campaign.regulars:
            if original.side is Side.PARTY:
                return None  # It has left the campaign since.
            member = draft.new_id(Character, of=original.id)
            now = draft.find(Character, original.id)
            alias = now.alias if now else draft.campaign.former_aliases.get(original.id, "")
            draft.put(replace(original, id=member, alias=original.alias or alias))
        places = (state.find(Place, source, original.id) for state in (began, draft))
        if hiding := next((each.hiding for each in places if each and each.hiding), None):
            draft.put(Place(draft.fight_id, member, hiding=hiding))
        return member

    slots = (tuple(filter(None, map(copy, began.characters(slot)))) for slot in lineup)
    draft.put(replace(draft.order, slots=tuple(filter(None, slots))))
    muster(draft)
    order.sort_by_initiative(draft)


def _clear_rounds(draft: Draft) -> None:
    fight = draft.fight_id
    for member in draft.present:
        draft.delete(Place, fight, member)
    for mark in draft.every(Bookmark):
        if mark.fight == fight:
            draft.delete(Bookmark, fight, mark.number)
    draft.put(Turn(fight, draft.round))
    draft.put(replace(draft.campaign, fight=None))


def end(draft: Draft, summary: tuple[Tally, ...] = ()) -> None:
    """Wounds stay with the characters. What only served the rounds is dropped."""
    draft.log(FightEnded(draft.round, summary, draft.fight.is_scene))
    draft.put(replace(draft.fight, ended=True, summary=summary, showing=""))
    conditions.end_with_scene(draft, draft.present)
    lasting = [each for each in draft.places() if each.hiding or each.exit or each.evoker]
    _clear_rounds(draft)
    for each in lasting:
        draft.put(
            Place(
                each.fight, each.character, hiding=each.hiding, exit=each.exit, evoker=each.evoker
            )
        )


def delete(draft: Draft) -> None:
    """Its log stays."""
    fight, members = draft.fight, draft.present
    draft.log(FightChanged(fight.name, FightChange.DELETED))
    hunts.place(draft, fight.id, None)
    _clear_rounds(draft)
    for kind in (Fight, Order, Turn):
        draft.delete(kind, fight.id)
    forget(draft, members)


def forget(draft: Draft, members: Iterable[int]) -> None:
    """Delete those of `members` who are in no fight and are not regulars."""
    needed = {member for each in draft.every(Order) for member in each.members}
    needed.update(draft.campaign.regulars)
    for member in members:
        if member not in needed:
            remember_alias(draft, draft.character(member))
            draft.delete(Character, member)


def remember_alias(draft: Draft, leaving: Character) -> None:
    if leaving.alias:
        aliases = {**draft.campaign.former_aliases, leaving.id: leaving.alias}
        draft.put(replace(draft.campaign, former_aliases=aliases))


def enemies_are_beaten(state: State) -> bool:
    """Whether each is down, has fled or has surrendered."""
    anyone = False
    for each in map(state.character, state.present):
        if is_enemy(each) and each.sheet is not None:
            if state.can_act(each.id):
                return False
            anyone = True
    return anyone
