"""The commands of the window itself, as opposed to those of a campaign."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import WINDOW_KEYS, Bindings, Menu, MenuCommand
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.shell.campaign_files import CampaignFiles
from gm_tracker.ui.shell.pages import Pages


def _show_manual(window: Pages, page: str) -> None:
    from gm_tracker.ui.help.manual import Manual

    Manual(window, page).open()


def opening_commands(window: Pages, files: CampaignFiles) -> list[MenuCommand]:
    file = Menu.CAMPAIGN
    return [
        MenuCommand(
            "new",
            file,
            _("New campaign or sample…"),
            ("Ctrl+N",),
            lambda context: window.show_welcome(to_create=True),
        ),
        MenuCommand("open", file, _("Open…"), ("Ctrl+O",), lambda context: files.open(None)),
        MenuCommand("recent", file, _("Recent campaigns"), (), lambda context: None),
        MenuCommand(
            "guide",
            Menu.HELP,
            _("Guided first fight"),
            (),
            lambda context: files.guide(context.state.game),
        ),
        MenuCommand(
            "manual", Menu.HELP, _("Manual"), (), lambda context: _show_manual(window, "fights")
        ),
    ]


def campaign_window_commands(window: Pages) -> list[MenuCommand]:
    def everything() -> list[MenuCommand]:
        return list(window.menus.commands.values())

    def usable() -> list[MenuCommand]:
        return [each for each in everything() if window.menus.actions[each.name].isEnabled()]

    def palette(context: CommandContext) -> None:
        from gm_tracker.ui.help.palette import open_palette

        open_palette(context, usable(), window.run)

    def players(context: CommandContext) -> None:
        from gm_tracker.ui.players.choosing import choose_display

        choose_display(context, window.players_display, window.screen())

    def rules(context: CommandContext) -> None:
        _show_manual(window, f"rules-{context.state.game.id}")

    def bindings(context: CommandContext) -> None:
        from gm_tracker.ui.preferences.bindings import open_bindings

        open_bindings(context, everything(), save_keys)

    def save_keys(keys: Bindings) -> None:
        window.prefer(replace(window.home.preferences(), keys=dict(keys)))

    return [
        MenuCommand(
            "palette",
            Menu.VIEW,
            _("Find a command or combatant…"),
            WINDOW_KEYS["palette"],
            palette,
            starts_section=True,
        ),
        MenuCommand(
            "players",
            Menu.VIEW,
            _("Players’ screen…"),
            ("Ctrl+P",),
            players,
        ),
        MenuCommand("phones", Menu.VIEW, _("Players’ phones…"), ("Ctrl+L",), window.phones.open),
        MenuCommand(
            "rules",
            Menu.HELP,
            _("Rules reference"),
            ("Shift+F1",),
            rules,
        ),
        MenuCommand(
            "bindings",
            Menu.HELP,
            _("Change a key…"),
            (),
            bindings,
        ),
    ]


def closing_commands(window: Pages) -> list[MenuCommand]:
    view, now = Menu.VIEW, window.home.preferences

    def zoom(larger: bool, context: object) -> None:
        from gm_tracker.ui.preferences import dialog

        dialog.zoom(now(), larger, window.prefer)

    def preferences(context: object) -> None:
        from gm_tracker.ui.preferences.dialog import open_preferences

        open_preferences(window, now(), window.prefer)

    def keys(context: object) -> None:
        from gm_tracker.ui.help.key_sheet import show_keys

        show_keys(window, window.menus.commands.values())

    def about(context: object) -> None:
        from gm_tracker.ui.help.key_sheet import show_about

        show_about(window)

    return [
        MenuCommand(
            "larger",
            view,
            _("Larger text"),
            ("Ctrl++", "Ctrl+="),
            partial(zoom, True),
            starts_section=True,
        ),
        MenuCommand("smaller", view, _("Smaller text"), ("Ctrl+-",), partial(zoom, False)),
        MenuCommand(
            "preferences",
            view,
            _("Preferences…"),
            ("Ctrl+Shift+P",),
            preferences,
        ),
        MenuCommand(
            "quit",
            Menu.CAMPAIGN,
            _("Quit"),
            ("Ctrl+Q",),
            lambda context: window.close(),
            starts_section=True,
        ),
        MenuCommand(
            "keys",
            Menu.HELP,
            _("Keys"),
            WINDOW_KEYS["keys"],
            keys,
        ),
        MenuCommand(
            "about",
            Menu.HELP,
            _("About GM Tracker"),
            (),
            about,
        ),
    ]
