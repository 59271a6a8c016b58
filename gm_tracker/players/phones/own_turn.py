"""A player's turn as their phone offers it, and what they then declare."""

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.fight.targets import are_foes
from gm_tracker.core.records import Who
from gm_tracker.core.state import State
from gm_tracker.play.declarations import Ability, Declaration, abilities_of, groups_in_sight
from gm_tracker.players.phones.messages import Declare
from gm_tracker.players.phones.view import AbilityChoice, Choice, Handles, Turn
from gm_tracker.players.scene import as_seen, health_name, turn_as_seen
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names


class OwnTurn:
    def __init__(self, state: State, member: int, handles: Handles) -> None:
        """It has nothing to offer unless that player is seen to be acting."""
        self._state, self._member = state, member
        is_acting = state.round and member in turn_as_seen(state)[0]
        own = abilities_of(state, state.character(member)) if is_acting else ()
        self._abilities = {handles("ability", each.what): each for each in own}
        groups = groups_in_sight(state, member) if self._abilities else []
        self._groups = {handles("target", each[0]): each for each in groups}

    def _aimed_at(self, ability: Ability) -> list[str]:
        """An attack is offered on the other side only. The GM can aim it at anyone."""
        own = self._state.character(self._member)
        return [
            key
            for key, group in self._groups.items()
            if ability.has_targets
            and (ability.takes_several or are_foes(own, self._state.character(group[0])))
        ]

    def draw(self, declared: Declaration | None, enemy_health: bool) -> Turn | None:
        if not self._abilities:
            return None
        state, targets = self._state, []
        for key, group in self._groups.items():
            seen = as_seen(state, group, (), (), enemy_health)
            targets.append(Choice(key, seen.name, health_name(seen.health)))
        abilities = [
            AbilityChoice(key, each.name, "", self._aimed_at(each), each.takes_several)
            for key, each in self._abilities.items()
        ]
        is_told = declared and declared.holds(state) and self._is_in_sight(declared)
        has_acted = any(state.spent(self._member, each) for each in state.game.actions)
        return Turn(
            abilities, targets, self._told(declared) if declared and is_told else "", has_acted
        )

    def _is_in_sight(self, declared: Declaration) -> bool:
        return not any(is_hidden(self._state, each) for each in declared.targets)

    def _told(self, declared: Declaration) -> str:
        state = self._state
        aimed = [Who(0, public_name(state, each)) for each in state.characters(declared.targets)]
        template = (
            _("The GM has been told: {what}, on {names}.")
            if aimed
            else _("The GM has been told: {what}.")
        )
        return template.format(what=declared.ability.name, names=names(aimed))

    def declare(self, sent: Declare) -> Declaration:
        """An attack on a group is on the first of them who stands."""
        ability, keys = self._abilities.get(sent.ability), dict.fromkeys(sent.targets)
        if ability is None or not set(keys) <= set(self._aimed_at(ability)):
            raise Refusal(Fault.NO_LONGER_ASKED)
        if ability.has_targets and not (len(keys) == 1 or (keys and ability.takes_several)):
            raise Refusal(Fault.NOTHING_CHOSEN)
        groups = (self._groups[key] for key in keys)
        targets = tuple(
            each for group in groups for each in group[: None if ability.takes_several else 1]
        )
        described = " ".join(
            "".join(each if each.isprintable() else " " for each in sent.description).split()
        )
        when = (self._state.campaign.fight, self._state.round)
        return Declaration(self._member, when, ability, targets, described)
