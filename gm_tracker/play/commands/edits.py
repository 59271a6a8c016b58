"""Editing a character, or a creature of the library."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import abilities, cast, library
from gm_tracker.core.game import Game
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character, Creature
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.play.commands.base import Command, OnMembers, some
from gm_tracker.play.commands.patches import Patch, patch_between, patched


def subject(state: State, member: int) -> Character | None:
    """Find a character or a creature, which never share an id."""
    creature = state.find(Creature, member)
    return creature.model if creature else state.find(Character, member)


def _subjects(state: State, members: Iterable[int]) -> list[Character]:
    found = {each: known for each in members if (known := subject(state, each))}
    return [found[each] for each in some(list(found))]


def _save(draft: Draft, edited: Sequence[Character]) -> None:
    if draft.find(Creature, edited[0].id):
        library.edit(draft, edited[0])
    else:
        cast.edit(draft, *edited)


def with_patch(game: Game, character: Character, patch: Patch) -> Character:
    """The status follows the tracks, unless the GM has set it too."""
    edited = patched(game, character, patch)
    if character.sheet and edited.sheet and "status" not in patch.get("sheet", ["status"]):
        return replace(edited, sheet=game.after_edit(character.sheet, edited.sheet))
    return edited


class Edit(Command, frozen=True, tag="edit"):
    member: int
    patch: Patch

    def apply(self, draft: Draft) -> None:
        (character,) = _subjects(draft, [self.member])
        _save(draft, [with_patch(draft.game, character, self.patch)])


class AddCreature(Command, frozen=True, tag="add_creature"):
    model: Character
    shipped: Character | None = None
    """It is the campaign's own version of this one."""

    def apply(self, draft: Draft) -> None:
        library.edit(draft, self.model, self.shipped)


def edit_of(before: Character, after: Character) -> Command:
    """A shipped creature has no id. Editing one saves the campaign's own version of it."""
    if before.id:
        return Edit(before.id, patch_between(before, after))
    return AddCreature(after, before if before.name else None)


def sheet_edit(character: Character, sheet: Sheet) -> Command:
    return edit_of(character, replace(character, sheet=sheet))


class Learn(Command, frozen=True, tag="learn"):
    """This fills in traits that a roll asked for. It leaves any that a sheet has by then."""

    patches: dict[int, Patch]

    def apply(self, draft: Draft) -> None:
        everyone = _subjects(draft, self.patches)
        _save(draft, [patched(draft.game, each, self.patches[each.id], True) for each in everyone])


def learning(draft: Draft) -> Learn:
    """Give the command for the traits that a flow has put on this draft."""
    changed = (each for each in draft.writes().values() if isinstance(each, Character))
    return Learn({each.id: patch_between(draft.base.character(each.id), each) for each in changed})


class SaveAbility(OnMembers, frozen=True):
    old: str = ""
    """This names the one that is replaced, or removed if there is no new one."""

    def changed(self, game: Game, character: Character) -> Character:
        raise NotImplementedError

    def apply(self, draft: Draft) -> None:
        _save(draft, [self.changed(draft.game, each) for each in _subjects(draft, self.members)])


class SavePower(SaveAbility, frozen=True, tag="save_power"):
    power: Power | None = None

    def changed(self, game: Game, character: Character) -> Character:
        return abilities.with_power(game, character, self.power, self.old)


class SaveAttack(SaveAbility, frozen=True, tag="save_attack"):
    attack: NamedAttack | None = None

    def changed(self, game: Game, character: Character) -> Character:
        own = character.sheet
        return replace(
            character, sheet=own and abilities.with_attack(game, own, self.attack, self.old)
        )


class Shelve(OnMembers, frozen=True, tag="shelve"):
    def apply(self, draft: Draft) -> None:
        library.save(draft, self.existing(draft))


class DeleteCreatures(Command, frozen=True, tag="delete_creatures"):
    creatures: tuple[int, ...]

    def apply(self, draft: Draft) -> None:
        library.delete(draft, some([each for each in self.creatures if draft.find(Creature, each)]))
