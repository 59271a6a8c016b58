"""A command is frozen, typed and stored. Its tag and its fields are part of the file format."""

from msgspec import Struct

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.core.value import Value
from gm_tracker.play.flows.asker import Asker


class Command(Value, frozen=True, tag_field="do", omit_defaults=True):
    def play(self, ask: Asker) -> Action:
        """This is its flow. Most commands ask nothing, and only have `apply`."""
        return self.apply

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


class OnMembers(Command, frozen=True):
    """In a replay, it leaves out those of its members who never came."""

    members: tuple[int, ...]

    def existing(self, state: State) -> list[int]:
        return some([each for each in self.members if state.find(Character, each)])

    def present(self, state: State) -> list[int]:
        there = set(state.present)
        return some([each for each in self.members if each in there])


class OnAnyone(OnMembers, frozen=True):
    """A correction can move it to others."""


class Manoeuvre(Struct, frozen=True):
    """A game's own use of a turn's main action, beside attacks and powers."""

    name: str
    command: Command
    has_targets: bool = False


def some(found: list[int]) -> list[int]:
    if not found:
        raise Refusal(Fault.NEVER_CAME)
    return found


def commands_in(*modules: object) -> list[type[Command]]:
    return [
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, Command)
        and kind.__module__ == vars(module)["__name__"]
        and not kind.__subclasses__()
    ]


def check_present(state: State, member: int | None) -> None:
    if member is not None and member not in state.present:
        raise Refusal(Fault.NEVER_CAME)
