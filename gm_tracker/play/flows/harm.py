"""What damage and healing share in every game."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State, rehearse
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names

T = TypeVar("T")


def with_sheets(state: State, members: Sequence[int]) -> list[int]:
    found = [character.id for character in state.characters(members) if character.sheet]
    if not found:
        raise Refusal(Fault.NO_SHEET, name=state.character(members[0]).name)
    return found


def begin_damage(
    ask: Asker, members: Sequence[int], check_hurtable: Callable[[Character], None]
) -> list[int]:
    """Those of `members` who can still be hurt. The GM is told of the others."""
    state, spared = ask.state, dict[int, Refusal]()
    members = with_sheets(state, members)
    for character in state.characters(members):
        try:
            check_hurtable(character)
        except Refusal as refusal:
            spared[character.id] = refusal
    victims = [member for member in members if member not in spared]
    if not victims:
        raise spared[members[0]]
    if spared:
        template = _("Left out, being already out of the fight: {names}.")
        ask.warn(template.format(names=names(state.who(spared))))
    ask.set_title(_("Damage to {names}").format(names=names(state.who(victims))))
    ask.involve(*victims)
    return victims


def ask_healing(
    ask: Asker,
    members: Sequence[int],
    key: Key[T],
    choices: Callable[[str], list[Option[T]]],
    option_for: Callable[[T], Option[T]],
    action: Callable[[T], Action],
) -> T:
    """What would restore nothing comes last."""
    state = ask.state
    ask.set_title(_("Heal {names}").format(names=names(state.who(members))))

    def is_pointless(option: Option[T]) -> bool:
        try:
            rehearse(state, action(option.value))
        except Refusal as refusal:
            # What cannot be paid for keeps its place, or Enter would heal for nothing instead.
            return refusal.reason is Fault.NOTHING_TO_HEAL
        return False

    return ask(
        ChoiceQuestion(
            key=key,
            caption=_("How much"),
            offer=lambda text: sorted(choices(text), key=is_pointless),
            option_for=option_for,
            hint=_("A number"),
            primary=_("Apply"),
        )
    )


def may_assume_damage(state: State, victims: Sequence[int]) -> bool:
    """Not on the one who acts, where `T` and Enter may be a target whose `A` was dropped."""
    return set(turns.acting(state)).isdisjoint(victims)
