"""The campaign's settings."""

from functools import partial

from gm_tracker.core.campaign import configure
from gm_tracker.core.typed.names import clean_name
from gm_tracker.text.changes import SWITCHES
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.widgets.form import Form


def open_settings(context: CommandContext) -> None:
    panel, form, campaign = Panel.on(context), Form(), context.state.campaign
    panel.set_title(_("Campaign settings"))
    form.line("name", _("Name"), campaign.name)
    form.end_row()
    read_settings = forms_for(context.state.game).settings_form(form, campaign.settings)
    for key, label in SWITCHES.items():
        form.end_row()
        form.tick(key, _(label), getattr(campaign, key))

    def submit() -> None:
        panel.finish(
            partial(
                configure,
                name=form.read("name", clean_name),
                settings=read_settings(),
                switches={key: form.ticked(key) for key in SWITCHES},
            )
        )

    panel.ask(FormStage(panel, form, submit, _("Save")))
