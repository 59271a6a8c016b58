"""A check and a deed by mouse: one form, in place of the line that the keys type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.fight import turns
from gm_tracker.core.powers import DeedKind, Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name
from gm_tracker.play.commands.rolls import DoDeed, MakeCheck
from gm_tracker.play.flows.asker import Answers
from gm_tracker.play.flows.checks import Opening, roller_candidates
from gm_tracker.play.flows.deed import COST, POWER
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.games import usable_powers, words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.powers import summary
from gm_tracker.ui.dialogs.abilities import ask_abilities
from gm_tracker.ui.dock.asking import open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.exchange_panel import ExchangePanel
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.playing import aiming
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, row


def open_check(context: CommandContext) -> None:
    fill = partial(_check_form, context.state, context.selection)
    ExchangePanel.on(context).draw_exchange(context.session.begin(MakeCheck()), fill)


def open_deed(context: CommandContext, doer: int, power: Power | None = None) -> None:
    panel, character = ExchangePanel.on(context), context.state.character(doer)

    def add_power() -> None:
        panel.cancel()
        open_dialog(context, partial(ask_abilities, everyone=[character]))

    fill = partial(_deed_form, context.state, character, power, add_power)
    panel.draw_exchange(context.session.begin(DoDeed(doer), aiming(context)), fill)


def _check_form(
    state: State, selection: Sequence[int], form: Form, key: Key[Any]
) -> Callable[[], Answers]:
    forms = forms_for(state.game)
    able = {
        each.id: each.name
        for each in roller_candidates(state, (*turns.acting(state), *selection))
        if each.sheet and forms.throws_dice(each.sheet)
    }
    selected = tuple(each for each in selection if each in able)
    party = tuple(each for each in state.party if each in able and state.can_act(each))
    rollers: dict[tuple[int, ...], str] = {}
    if len(selected) > 1:
        rollers[selected] = str(names(state.who(selected)))
    singly = [((member,), name) for member, name in able.items()]
    rollers |= dict(singly[:1]) | ({party: _("The whole party")} if len(party) > 1 else {})
    rollers |= dict(singly[1:]) | {(): _("Nobody: free dice")}
    form.choice("who", _("Who rolls"), rollers, next(iter(rollers)), stretch=1)
    with form.shown_if(lambda: not form.chosen("who")):
        form.line("formula", _("Dice"), hint="3d6+2")
    form.end_row()
    with form.shown_if(lambda: bool(form.chosen("who"))):
        read_check = forms.check_form(form, state, lambda: form.chosen("who"))

    def read() -> Answers:
        if form.chosen("who"):
            return {key: Opening(check=read_check())}
        return {key: Opening[Any](form.read("formula", read_formula))}

    return read


def _deed_form(
    state: State,
    doer: Character,
    first: Power | None,
    add_power: Callable[[], None],
    form: Form,
    key: Key[Any],
) -> Callable[[], Answers]:
    words, powers = words_for(state.game), usable_powers(state, doer)
    listed = {**dict(enumerate(each.name for each in powers)), len(powers): _("Another action…")}
    box = form.choice("what", _("What"), listed, powers.index(first) if first in powers else 0, 1)

    def chosen() -> Power:
        at = form.chosen("what")
        return powers[at] if at < len(powers) else Power("", sort=DeedKind.OTHER)

    with form.shown_if(lambda: not chosen().name):
        form.line("name", _("In a few words"), stretch=1)
    if not powers:
        form.add_row(boxed(row(Button(_("Give it a power…"), add_power, "small"), STRETCH)))
    form.add_row(about := Label(font="small"))
    box.currentIndexChanged.connect(lambda: about.say(summary(words, chosen()) or chosen().note))
    about.say(summary(words, chosen()) or chosen().note)
    with form.shown_if(lambda: not chosen().use):
        costs = {each: words.action(each) for each in state.game.actions} | {None: _("No action")}
        form.choice("cost", _("Takes"), costs, state.game.actions[0], stretch=1)
        ways = {False: _("No roll")} | ({True: _("A roll")} if doer.sheet else {})
        form.choice("rolled", _("Needs"), ways, False, stretch=1)
        read_own = forms_for(state.game).deed_form(
            form, state, doer, chosen, lambda: form.chosen("rolled")
        )

    def read() -> Answers:
        power = chosen()
        if power.use:
            return {POWER: power}
        power = power if power.name else Power(form.read("name", clean_name), sort=power.sort)
        return {POWER: power, COST: (form.chosen("cost"), form.chosen("rolled")), **read_own()}

    return read
