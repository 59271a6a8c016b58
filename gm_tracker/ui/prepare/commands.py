"""The commands that manage a campaign."""

from gm_tracker.play.commands.edits import Shelve
from gm_tracker.play.commands.fights import DeleteFight, PlayAsScene
from gm_tracker.play.commands.hunts import next_scene
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import Menu, MenuCommand, on_members
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play


def campaign_commands() -> list[MenuCommand]:
    fight, shelf = Menu.FIGHT, Menu.LIBRARY
    return [
        MenuCommand(
            "fights",
            fight,
            _("Fights and scenes…"),
            ("F",),
            _open_fights,
            starts_section=True,
        ),
        MenuCommand(
            "rename_fight",
            fight,
            _("Name and notes…"),
            ("Ctrl+J",),
            _describe_fight,
        ),
        MenuCommand(
            "as_scene",
            fight,
            _("Play it as a scene"),
            (),
            lambda context: context.make_step(PlayAsScene()),
        ),
        MenuCommand(
            "duplicate_fight",
            fight,
            _("Duplicate this fight"),
            ("Shift+F",),
            _duplicate_fight,
        ),
        MenuCommand(
            "delete_fight",
            fight,
            _("Delete this fight"),
            (),
            lambda context: context.make_step(DeleteFight(context.state.fight_id)),
        ),
        MenuCommand(
            "end_fight",
            fight,
            _("End the fight or scene"),
            ("Ctrl+E",),
            _end_fight,
        ),
        MenuCommand(
            "next_scene",
            fight,
            _("Next scene"),
            ("Shift+G",),
            lambda context: play(context, next_scene(context.state)),
            starts_section=True,
        ),
        MenuCommand("clues", fight, _("Clues…"), ("Shift+C",), _open_clues),
        MenuCommand("pictures", fight, _("Pictures…"), ("Shift+I",), _open_pictures),
        MenuCommand(
            "library",
            shelf,
            _("Browse the library…"),
            ("B",),
            _open_library,
        ),
        MenuCommand("shelve", shelf, _("Save to the library"), ("Shift+B",), on_members(Shelve)),
        MenuCommand(
            "copy_from",
            shelf,
            _("Copy from another campaign…"),
            (),
            _copy_from_campaign,
            starts_section=True,
        ),
        MenuCommand(
            "import",
            shelf,
            _("Import a roster…"),
            ("Ctrl+I",),
            _import_file,
        ),
        MenuCommand(
            "paste",
            shelf,
            _("Paste cells as a roster…"),
            ("Ctrl+V",),
            _import_clipboard,
        ),
        MenuCommand(
            "print",
            Menu.CAMPAIGN,
            _("Print or save as PDF…"),
            ("Ctrl+Alt+P",),
            _print_selection,
        ),
        MenuCommand(
            "export",
            Menu.CAMPAIGN,
            _("Export…"),
            ("Ctrl+Shift+E",),
            _open_export,
            starts_section=True,
        ),
    ]


# Each dialog is loaded on first use, so that a launch does not wait for it.


def _open_fights(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.fights import open_fights

    open_fights(context)


def _describe_fight(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.fights import describe_fight

    describe_fight(context)


def _duplicate_fight(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.fights import duplicate_fight

    duplicate_fight(context)


def _end_fight(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.fights import end_fight

    end_fight(context)


def _open_library(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.library import open_library

    open_library(context)


def _copy_from_campaign(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.copying import copy_from_campaign

    copy_from_campaign(context)


def _import_file(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.importing import import_file

    import_file(context)


def _import_clipboard(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.importing import import_clipboard

    import_clipboard(context)


def _print_selection(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.printing import print_selection

    print_selection(context)


def _open_export(context: CommandContext) -> None:
    from gm_tracker.ui.prepare.exporting import open_export

    open_export(context)


def _open_clues(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.scene import open_clues

    open_clues(context)


def _open_pictures(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.scene import open_pictures

    open_pictures(context)
