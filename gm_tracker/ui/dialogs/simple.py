"""The small dialogs: a note, going to a name, stepping back in, and the settings."""

from functools import partial

from gm_tracker.core import turns
from gm_tracker.core.campaign import configure
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.events import Note
from gm_tracker.core.names import clean_name
from gm_tracker.play.options import combatant_options
from gm_tracker.text.changes import SWITCHES
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.game_sheets import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import PickStage
from gm_tracker.ui.widgets.form import Form


def open_note(context: CommandContext) -> None:
    panel, form = Panel.on(context), Form()
    panel.set_title(_("A note for the log"))
    form.lines("note", _("Note"), "", _("Shift+Enter starts a new line"), count=4)

    def submit() -> None:
        if not form.text("note"):
            raise Refusal(Fault.NO_NOTE, field="note")
        panel.finish(lambda draft: draft.log(Note(form.text("note"))))

    panel.ask(FormStage(panel, form, submit, _("Save")))


def open_go_to(context: CommandContext) -> None:
    panel = Panel.on(context)
    panel.set_title(_("Go to a combatant"))

    def go(member: int) -> None:
        panel.cancel()
        context.single_out_wanted.emit(member)

    panel.ask(
        PickStage(
            panel,
            _("Who"),
            combatant_options(panel.state, panel.state.characters(context.state.present)),
            go,
            primary=_("Go"),
        )
    )


def step_in(context: CommandContext) -> None:
    """The selected one if it is delaying, else whoever is."""
    state = context.state
    delaying = [slot[0] for slot in state.order.slots if slot[0] in state.turn.delaying]
    chosen = [member for member in context.selection if member in state.turn.delaying][
        :1
    ] or delaying
    if len(chosen) > 1:
        panel = Panel.on(context)
        panel.set_title(_("Step back in"))
        options = combatant_options(panel.state, panel.state.characters(chosen))
        panel.ask(
            PickStage(
                panel,
                _("Who"),
                options,
                lambda who: panel.finish(partial(turns.step_in, member=who)),
            )
        )
    else:
        context.make_step(partial(turns.step_in, member=(chosen or context.selected())[0]))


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
