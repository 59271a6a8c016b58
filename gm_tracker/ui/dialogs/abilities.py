"""`Q`: making, changing and deleting a sheet's powers and attacks."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.abilities import with_attack, with_power
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.play.flows.harm import with_sheets
from gm_tracker.play.questions.options import Option, named
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import slot_name
from gm_tracker.text.powers import summary
from gm_tracker.ui.dialogs.power_form import PowerForm
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.widgets.form import Form

Change = Callable[[Sheet], Sheet]


def open_abilities(context: CommandContext) -> None:
    """What is saved goes on the sheet of everyone who is selected."""
    state, panel = context.state, Panel.on(context)
    everyone = state.characters(with_sheets(state, context.selected()))

    def save(change: Change) -> Action:
        edited = [replace(each, sheet=change(each.sheet)) for each in everyone if each.sheet]
        return lambda draft: cast.edit(draft, *edited)

    ask_abilities(panel, slot_name([each.who for each in everyone]), everyone[0], save)


def ask_abilities(
    panel: Panel, name: str, character: Character, save: Callable[[Change], Action]
) -> None:
    game, words, sheet = panel.state.game, panel.context.words, character.sheet
    assert sheet is not None
    panel.set_title(_("Powers and attacks of {name}").format(name=name))
    editor = _Editor(panel, sheet, save)
    known = [
        Option[Go](
            each.name, partial(editor.power, each), summary(words, each) or _("not set up yet")
        )
        for each in words_for(game).powers(panel.state, sheet)
    ] + [
        Option[Go](words.attack_text(each), partial(editor.attack, each))
        for each in game.attacks(sheet)
    ]

    def options(text: str) -> list[Option[Go]]:
        typed = " ".join(text.split())
        new: list[Option[Go]] = [
            Option(_("A new power…"), partial(editor.power, Power(typed), is_new=True), typed),
            Option(_("A new attack…"), partial(editor.attack, None, typed)),
        ]
        found = named(text, known) if typed else known
        return [*found, *new]

    hint = _("One to change, or a new name")
    panel.ask(PickStage.of_steps(panel, _("Which"), options, hint=hint, rows=8))


class _Editor:
    def __init__(self, panel: Panel, sheet: Sheet, save: Callable[[Change], Action]) -> None:
        self._panel, self._sheet, self._save = panel, sheet, save
        self._game = panel.state.game
        self._forms = forms_for(self._game)

    def _finish(self, change: Change) -> None:
        self._panel.finish(self._save(change))

    def _ask(self, form: Form, submit: Callable[[], None], delete: Change | None) -> None:
        stage = FormStage(self._panel, form, submit, _("Save"))
        if delete:
            stage.offer_deletion(partial(self._finish, delete))
        self._panel.ask(stage)

    def attack(self, attack: NamedAttack | None, name: str = "") -> None:
        form, old = Form(), attack.name if attack else ""
        read = self._forms.attack_form(form, "", self._sheet, attack)
        form.set_text("name", old or name)

        def becoming(new: NamedAttack | None) -> Change:
            return lambda sheet: with_attack(self._game, sheet, new, old)

        self._ask(form, lambda: self._finish(becoming(read())), becoming(None) if attack else None)

    def power(self, power: Power, is_new: bool = False) -> None:
        form = PowerForm(self._panel.state, self._sheet, power)
        old = "" if is_new else power.name

        def becoming(new: Power | None) -> Change:
            return lambda sheet: with_power(self._game, sheet, new, old)

        def submit() -> None:
            edited = form.power()
            if edited.use and edited.use.summons:
                self._ask_statistics(edited, becoming)
            else:
                self._finish(becoming(edited))

        is_saved = power in self._game.powers(self._sheet)
        self._ask(form, submit, becoming(None) if is_saved else None)

    def _ask_statistics(self, power: Power, becoming: Callable[[Power], Change]) -> None:
        form, sheet = Form(), power.statistics or self._forms.new_servitor()
        self._panel.set_title(_("{name}, if it joins a fight:").format(name=power.name))
        read = forms_for(self._game).sheet_form(form, sheet, power.statistics is None)
        self._ask(form, lambda: self._finish(becoming(replace(power, statistics=read()))), None)
