"""Editing a character, or a creature of the library."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import json
from msgspec.structs import replace

from gm_tracker.core import campaign
from gm_tracker.core.characters import abilities, cast, deeds, library
from gm_tracker.core.game import Game
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character, Creature
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.play.commands.base import Command, OnMembers, some
from gm_tracker.play.commands.patches import Patch, patch_between, patched
from gm_tracker.text.games import usable_powers


def subject(state: State, member: int) -> Character | None:
    """Find a character or a creature, which never share an id."""
    creature = state.find(Creature, member)
    return creature.model if creature else state.find(Character, member)


def _subjects(state: State, members: Iterable[int]) -> list[Character]:
    found = {each: known for each in members if (known := subject(state, each))}
    return [found[each] for each in some(list(found))]


def _save(draft: Draft, edited: Sequence[Character], ability: str = "") -> None:
    if draft.find(Creature, edited[0].id):
        library.edit(draft, edited[0])
        return
    before = draft.characters(each.id for each in edited)
    cast.edit(draft, *edited, ability=ability)
    for was, now in zip(before, edited, strict=True):
        if draft.conditions(was.id):
            deeds.follow_powers(draft, was.id, usable_powers(draft, was), usable_powers(draft, now))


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
    """This fills in what a roll asked for. It leaves whatever is known by then."""

    patches: dict[int, Patch] = {}
    rows: dict[str, list[Any]] = {}
    """These go at the end of tables in the campaign's settings, by the table's name."""
    is_corrected: bool = False
    """The GM has been through the sheets since, so all of the patches count."""

    def apply(self, draft: Draft) -> None:
        if self.patches:
            everyone = _subjects(draft, self.patches)
            fill = partial(patched, draft.game, only_blanks=not self.is_corrected)
            _save(draft, [fill(each, self.patches[each.id]) for each in everyone])
        if self.rows:
            known = _tables(draft)
            longer = {
                name: [*known[name], *(each for each in rows if each not in known[name])]
                for name, rows in self.rows.items()
            }
            campaign.configure(draft, patched(draft.game, draft.campaign, {"settings": longer}))


def _tables(state: State) -> dict[str, list[Any]]:
    fields = json.decode(json.encode(state.campaign.settings))
    return {name: rows for name, rows in fields.items() if isinstance(rows, list)}


def learning(draft: Draft) -> Learn:
    """Give the command for the traits and the rows that a flow has put on this draft."""
    changed = (each for each in draft.writes().values() if isinstance(each, Character))
    before = _tables(draft.base)
    return Learn(
        {each.id: patch_between(draft.base.character(each.id), each) for each in changed},
        {name: new for name, rows in _tables(draft).items() if (new := rows[len(before[name]) :])},
    )


class SaveAbility(OnMembers, frozen=True):
    old: str = ""
    """This names the one that is replaced, or removed if there is no new one."""

    def changed(self, game: Game, character: Character) -> Character:
        raise NotImplementedError

    @property
    def saved(self) -> Power | NamedAttack | None:
        raise NotImplementedError

    def apply(self, draft: Draft) -> None:
        edited = [self.changed(draft.game, each) for each in _subjects(draft, self.members)]
        _save(draft, edited, self.saved.name if self.saved else self.old)


class SavePower(SaveAbility, frozen=True, tag="save_power"):
    power: Power | None = None

    @property
    def saved(self) -> Power | None:
        return self.power

    def changed(self, game: Game, character: Character) -> Character:
        return abilities.with_power(game, character, self.power, self.old)


class SaveAttack(SaveAbility, frozen=True, tag="save_attack"):
    attack: NamedAttack | None = None

    @property
    def saved(self) -> NamedAttack | None:
        return self.attack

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
