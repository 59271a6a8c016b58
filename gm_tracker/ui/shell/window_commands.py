"""The commands of the window itself, as opposed to those of a campaign."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import WINDOW_KEYS, Bindings, Command, Menu, on_first_use
from gm_tracker.ui.shell.campaign_files import CampaignFiles
from gm_tracker.ui.shell.pages import Pages


def opening_commands(window: Pages, files: CampaignFiles) -> list[Command]:
    file = Menu.CAMPAIGN
    return [
        Command(
            "new",
            file,
            _("New campaign or sample…"),
            ("Ctrl+N",),
            lambda context: window.show_welcome(to_create=True),
        ),
        Command("open", file, _("Open…"), ("Ctrl+O",), lambda context: files.open(None)),
        Command("recent", file, _("Recent campaigns"), (), lambda context: None),
    ]


def campaign_window_commands(window: Pages) -> list[Command]:
    def everything() -> list[Command]:
        return list(window.menus.commands.values())

    def usable() -> list[Command]:
        return [each for each in everything() if window.menus.actions[each.name].isEnabled()]

    def save_keys(keys: Bindings) -> None:
        window.prefer(replace(window.home.preferences(), keys=dict(keys)))

    return [
        Command(
            "palette",
            Menu.VIEW,
            _("Find a command or combatant…"),
            WINDOW_KEYS["palette"],
            lambda context: on_first_use("ui.help.palette", "open_palette")(
                context, usable(), window.run
            ),
            starts_section=True,
        ),
        Command(
            "players",
            Menu.VIEW,
            _("Players’ screen…"),
            ("Ctrl+P",),
            lambda context: on_first_use("ui.players.choosing", "choose_display")(
                context, window.players_display, window.screen()
            ),
        ),
        Command("phones", Menu.VIEW, _("Players’ phones…"), ("Ctrl+L",), window.phones.open),
        Command(
            "rules",
            Menu.HELP,
            _("Rules reference"),
            ("Shift+F1",),
            lambda context: on_first_use("ui.help.reference", "show_rules")(
                window, context.state.game
            ),
        ),
        Command(
            "bindings",
            Menu.HELP,
            _("Change a key…"),
            (),
            lambda context: on_first_use("ui.preferences.bindings", "open_bindings")(
                context, everything(), save_keys
            ),
        ),
    ]


def closing_commands(window: Pages) -> list[Command]:
    view, now = Menu.VIEW, window.home.preferences

    def zoom(larger: bool, context: object) -> None:
        on_first_use("ui.preferences.dialog", "zoom")(now(), larger, window.prefer)

    return [
        Command(
            "larger",
            view,
            _("Larger text"),
            ("Ctrl++", "Ctrl+="),
            partial(zoom, True),
            starts_section=True,
        ),
        Command("smaller", view, _("Smaller text"), ("Ctrl+-",), partial(zoom, False)),
        Command(
            "preferences",
            view,
            _("Preferences…"),
            ("Ctrl+Shift+P",),
            lambda context: on_first_use("ui.preferences.dialog", "open_preferences")(
                window, now(), window.prefer
            ),
        ),
        Command(
            "quit",
            Menu.CAMPAIGN,
            _("Quit"),
            ("Ctrl+Q",),
            lambda context: window.close(),
            starts_section=True,
        ),
        Command(
            "keys",
            Menu.HELP,
            _("Keys"),
            WINDOW_KEYS["keys"],
            lambda context: on_first_use("ui.help.key_sheet", "show_keys")(
                window, window.menus.commands.values()
            ),
        ),
        Command(
            "about",
            Menu.HELP,
            _("About GM Tracker"),
            (),
            lambda context: on_first_use("ui.help.key_sheet", "show_about")(window),
        ),
    ]
