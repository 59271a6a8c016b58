"""The campaign's settings."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_tracker.core.records import Campaign, Disclosure
from gm_tracker.core.typed.names import clean_name
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.patches import patch_between
from gm_tracker.play.flows.asker import Asker
from gm_tracker.text.changes import SWITCHES
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import ask_form, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.widgets.form import Form


def open_settings(context: CommandContext) -> None:
    open_dialog(context, ask_settings)


def ask_settings(ask: Asker, shown: Campaign | None = None) -> Command:
    """The form opens on `shown`, where that is a change which is being corrected."""
    campaign = shown or ask.state.campaign

    def fill(form: Form) -> Callable[[], Command]:
        form.line("name", _("Name"), campaign.name)
        form.end_row()
        read_settings = forms_for(ask.state.game).settings_form(form, campaign.settings)
        form.end_row()
        form.tick(
            "throws_for_enemies", _(SWITCHES["throws_for_enemies"]), campaign.throws_for_enemies
        )
        form.end_row()
        disclosures = {
            Disclosure.VERDICTS: _(SWITCHES["hides_enemy_numbers"]),
            Disclosure.OWN_ROLLS: _("Players also see the number that their roll needs"),
            Disclosure.EVERYTHING: _(SWITCHES["shows_enemy_numbers"]),
        }
        form.choice("disclosure", _("Public rolls"), disclosures, campaign.disclosure, stretch=1)

        def read() -> Command:
            edited = replace(
                campaign.disclosing(form.chosen("disclosure")),
                name=form.read("name", clean_name),
                settings=read_settings(),
                throws_for_enemies=form.ticked("throws_for_enemies"),
            )
            return Configure(patch_between(ask.state.campaign, edited))

        return read

    ask.set_title(_("Campaign settings"))
    return ask_form(ask, "settings", fill)
