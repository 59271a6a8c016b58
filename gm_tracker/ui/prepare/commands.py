"""The commands that manage a campaign."""

from gm_tracker.core import fights, library
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import Command, Menu, on_first_use, to_selection


def campaign_commands() -> list[Command]:
    fight, shelf = Menu.FIGHT, Menu.LIBRARY
    return [
        Command(
            "fights",
            fight,
            _("Fights and scenes…"),
            ("F",),
            on_first_use("ui.prepare.fights", "open_fights"),
            starts_section=True,
        ),
        Command(
            "rename_fight",
            fight,
            _("Name and notes…"),
            ("Ctrl+J",),
            on_first_use("ui.prepare.fights", "describe_fight"),
        ),
        Command(
            "duplicate_fight",
            fight,
            _("Duplicate this fight"),
            ("Shift+F",),
            on_first_use("ui.prepare.fights", "duplicate_fight"),
        ),
        Command(
            "delete_fight",
            fight,
            _("Delete this fight"),
            (),
            lambda context: context.make_step(fights.delete),
        ),
        Command(
            "end_fight",
            fight,
            _("End the fight or scene"),
            ("Ctrl+E",),
            on_first_use("ui.prepare.fights", "end_fight"),
        ),
        Command(
            "library",
            shelf,
            _("Browse the library…"),
            ("B",),
            on_first_use("ui.prepare.library", "open_library"),
        ),
        Command(
            "shelve", shelf, _("Save to the library"), ("Shift+B",), to_selection(library.save)
        ),
        Command(
            "copy_from",
            shelf,
            _("Copy from another campaign…"),
            (),
            on_first_use("ui.prepare.copying", "copy_from_campaign"),
            starts_section=True,
        ),
        Command(
            "import",
            shelf,
            _("Import a roster…"),
            ("Ctrl+I",),
            on_first_use("ui.prepare.importing", "import_file"),
        ),
        Command(
            "paste",
            shelf,
            _("Paste cells as a roster…"),
            ("Ctrl+V",),
            on_first_use("ui.prepare.importing", "import_clipboard"),
        ),
        Command(
            "print",
            Menu.CAMPAIGN,
            _("Print or save as PDF…"),
            ("Ctrl+Alt+P",),
            on_first_use("ui.prepare.printing", "print_selection"),
        ),
        Command(
            "export",
            Menu.CAMPAIGN,
            _("Export…"),
            ("Ctrl+Shift+E",),
            on_first_use("ui.prepare.exporting", "open_export"),
            starts_section=True,
        ),
    ]
