"""What a player intends to do on their turn, until the GM takes it up."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gm_tracker.core.fight import targets
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import stem
from gm_tracker.core.value import NamedAttack
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.rolls import DoDeed, MakeAttack
from gm_tracker.play.flows.asker import Answers
from gm_tracker.play.flows.targets import TARGETS
from gm_tracker.text.games import words_for

_CROWD = 4


class Ability(NamedTuple):
    """An attack or a power."""

    name: str
    what: NamedAttack | Power

    @property
    def has_targets(self) -> bool:
        what = self.what
        return not isinstance(what, Power) or bool(what.use and what.use.has_targets)

    @property
    def takes_several(self) -> bool:
        return isinstance(self.what, Power)


class Declaration(NamedTuple):
    who: int
    when: tuple[int | None, int]
    """The fight and the round."""
    ability: Ability
    targets: tuple[int, ...]
    description: str

    @property
    def command(self) -> Command:
        what = self.ability.what
        return (
            DoDeed(self.who, what) if isinstance(what, Power) else MakeAttack(self.who, weapon=what)
        )

    @property
    def answers(self) -> Answers:
        return {TARGETS: self.targets} if self.ability.has_targets else {}

    def holds(self, state: State) -> bool:
        """Whether its turn is not over, and all whom it names are still there."""
        return (
            self.when == (state.campaign.fight, state.round)
            and {self.who, *self.targets} <= set(state.present)
            and self.who not in state.turn.acted
        )


def abilities_of(state: State, character: Character) -> Iterator[Ability]:
    """Those that it has an action left for. An attack from a secret condition is the GM's."""
    if character.sheet is None:
        return
    words = words_for(state.game)
    secret = [each.attack for each in state.conditions(character.id) if each.is_secret]
    if not state.spent(character.id, state.game.actions[0]):
        attacks = words.attacks(state, character).items()
        yield from (Ability(name, attack) for attack, name in attacks if attack not in secret)
    for power in words.powers(state, character.sheet):
        cost = power.use.action if power.use else state.game.actions[0]
        if not (cost and state.spent(character.id, cost)):
            yield Ability(power.name, power)


def groups_in_sight(state: State, member: int) -> list[tuple[int, ...]]:
    """Whom a player can aim at, the other side first. The unhurt of a crowd are one choice."""
    there = [
        each
        for each in (*targets.candidates(state, member), state.character(member))
        if (each.side is Side.PARTY or not state.is_out(each.id)) and not is_hidden(state, each.id)
    ]
    kinds = {each.id: (stem(public_name(state, each)), each.side) for each in there}
    counts, groups = Counter(kinds.values()), dict[object, list[int]]()
    for each in there:
        health = state.game.tracks(each.sheet)[:1] if each.sheet else ()
        is_unhurt = all(track.current == track.full for track in health)
        is_faceless = is_enemy(each) and is_unhurt and counts[kinds[each.id]] >= _CROWD
        groups.setdefault(kinds[each.id] if is_faceless else each.id, []).append(each.id)
    return [tuple(members) for members in groups.values()]
