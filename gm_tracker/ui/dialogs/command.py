"""A command: one entry of a menu, with its keys."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.state import State
from gm_tracker.play.commands.base import Command
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext


class Menu(Enum):
    CAMPAIGN = auto()
    EDIT = auto()
    FIGHT = auto()
    DICE = auto()
    LIBRARY = auto()
    VIEW = auto()
    HELP = auto()


class MenuCommand(Struct, frozen=True):
    name: str
    menu: Menu
    label: str
    keys: tuple[str, ...]
    run: Callable[..., object]
    """Is given the `CommandContext`."""
    starts_section: bool = False


Bindings = Mapping[str, tuple[str, ...]]
"""The keys that the GM has chosen, by the command's name."""


def rebound(commands: Sequence[MenuCommand], chosen: Bindings) -> list[MenuCommand]:
    """A key that the GM chose is taken from any command that has it by default."""
    taken = {key for keys in chosen.values() for key in keys}
    return [
        replace(
            each, keys=chosen.get(each.name, tuple(key for key in each.keys if key not in taken))
        )
        for each in commands
    ]


def menu_titles() -> dict[Menu, str]:
    return {
        Menu.CAMPAIGN: _("&Campaign"),
        Menu.EDIT: _("&Edit"),
        Menu.FIGHT: _("&Fight"),
        Menu.DICE: _("&Dice"),
        Menu.LIBRARY: _("&Library"),
        Menu.VIEW: _("&View"),
        Menu.HELP: _("&Help"),
    }


class OnSelection:
    """Marks what a command runs as being about the selected combatants."""

    def __init__(self, run: Callable[[CommandContext], object]) -> None:
        self._run = run

    def __call__(self, context: CommandContext) -> object:
        return self._run(context)


def to_selection(command: Callable[[State, tuple[int, ...]], Command]) -> OnSelection:
    return OnSelection(
        lambda context: context.make_step(command(context.state, context.selected()))
    )


def on_members(command: Callable[[tuple[int, ...]], Command]) -> OnSelection:
    return to_selection(lambda state, members: command(members))


class Choice(Struct, frozen=True):
    """A change of state that the GM can make by hand."""

    label: str
    command: Command


WINDOW_KEYS = {"palette": ("Ctrl+K",), "keys": ("F1", "?")}
"""Of the window's own commands, which the pages hint at but do not hold."""
