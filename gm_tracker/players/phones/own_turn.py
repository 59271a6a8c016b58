"""What a phone offers its player to ask for, and what they then declare."""

from collections.abc import Sequence

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.targets import are_foes
from gm_tracker.core.records import Who
from gm_tracker.core.state import State
from gm_tracker.play.declarations import (
    Ability,
    Declaration,
    at_any_time,
    in_sight,
    powers,
    something_else,
    turn_abilities,
)
from gm_tracker.play.questions.options import Option
from gm_tracker.players.phones.messages import MOST_TARGETS, Declare
from gm_tracker.players.phones.view import AbilityChoice, Choice, Handles, Turn
from gm_tracker.players.scene import as_seen, health_name, turn_as_seen
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names


class OwnTurn:
    def __init__(self, state: State, member: int, handles: Handles) -> None:
        """It is their turn when their character, or one that it has evoked, is seen to act."""
        acting = turn_as_seen(state)[0] if state.round else ()
        actor = next((each for each in acting if state.played_by(each) == member), None)
        self._state, self._member, self._actor = state, member, actor
        self._handles = handles
        self._own = state.character(member if actor is None else actor)
        abilities = list(turn_abilities(state, self._own)) if actor is not None else []
        if self._own.id == member and member in state.present and state.is_standing(member):
            abilities += [*(() if state.round else powers(state, self._own))]
            abilities += at_any_time(state, self._own)
        if self._own.id in state.present and state.is_standing(self._own.id):
            abilities.append(something_else(self._own))
        seen = in_sight(state, self._own.id) if any(each.has_targets for each in abilities) else []
        self._targets = {handles("target", each.id): each for each in seen[:MOST_TARGETS]}
        self._abilities = {
            handles("ability", each.identity): each
            for each in abilities
            if self._aimed_at(each) or not each.has_targets
        }

    def _key(self, trait: Option[str | None]) -> str:
        return self._handles("trait", trait.value)

    def _aimed_at(self, ability: Ability) -> list[str]:
        """An attack is offered on the other side only. The GM can aim it at anyone."""
        return [
            key
            for key, each in self._targets.items()
            if ability.has_targets and (ability.takes_several or are_foes(self._own, each))
        ]

    def draw(
        self,
        declared: Declaration | None,
        offered: Sequence[Ability],
        enemy_health: bool,
        cancelled: str,
    ) -> Turn | None:
        """The last exchange has `offered` more, which may be what was `declared`.

        With nothing declared, the words of what was `cancelled` are given back.
        """
        if not self._abilities:
            return None
        state, targets = self._state, []
        for key, each in self._targets.items():
            seen = as_seen(state, [each.id], (), (), enemy_health)
            targets.append(Choice(key, seen.name, health_name(seen.health)))
        abilities = [
            AbilityChoice(
                *(key, each.name, each.detail, self._aimed_at(each), each.takes_several),
                [[Choice(self._key(e), e.label) for e in options] for options in each.lists],
            )
            for key, each in self._abilities.items()
        ]
        has_acted = bool(state.spent(self._own.id, state.game.actions[0]))
        told = self._told(declared, offered) if declared else ""
        description = declared.description if declared else cancelled
        return Turn(self._heading, abilities, targets, told, has_acted, description)

    @property
    def _heading(self) -> str:
        if self._actor in (None, self._member):
            return "" if self._actor is None else _("Your turn")
        return _("The turn of your {name}").format(name=public_name(self._state, self._own))

    def _told(self, declared: Declaration, offered: Sequence[Ability]) -> str:
        state = self._state
        aimed = [Who(0, public_name(state, each)) for each in state.characters(declared.targets)]
        template = (
            _("The GM has been told: {what}, on {names}.")
            if aimed
            else _("The GM has been told: {what}.")
        )
        known = (*self._abilities.values(), *offered)
        alike = (each for each in known if each.identity == declared.ability.identity)
        return template.format(what=declared.name(next(alike, None)), names=names(aimed))

    def declare(self, sent: Declare) -> Declaration:
        ability, keys = self._abilities.get(sent.ability), dict.fromkeys(sent.targets)
        if ability is None or not set(keys) <= set(self._aimed_at(ability)):
            raise Refusal(Fault.NO_LONGER_ASKED)
        chosen = tuple(
            option.value
            for key, options in zip(sent.chosen, ability.lists, strict=False)
            for option in options
            if self._key(option) == key
        )
        fits = len(chosen) == len(ability.lists)
        is_aimed = len(keys) == 1 or (keys and ability.takes_several)
        if not fits or (ability.has_targets and not is_aimed):
            raise Refusal(Fault.NOTHING_CHOSEN)
        described = " ".join(
            "".join(each if each.isprintable() else " " for each in sent.description).split()
        )
        when = (self._state.campaign.fight, self._state.round)
        targets = tuple(self._targets[key].id for key in keys)
        return Declaration(self._own.id, when, ability, targets, described, chosen)
