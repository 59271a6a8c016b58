"""`U`: a Discipline, a Servitor or any other deed, with its cost and perhaps a roll."""

from functools import partial

from gm_tracker.core.deeds import Deed, DeedKind, do_deed
from gm_tracker.core.state import Draft
from gm_tracker.text.events import overspent
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage, matching
from gm_tracker.ui.game_ui import Power, Upshot


def open_deed(context: CommandContext, out_of_turn: bool = False) -> None:
    doer, panel = (
        context.state.character(context.actor(out_of_turn)),
        Panel(context).offer_secrecy(),
    )
    panel.set_title(_("A deed by {name}").format(name=doer.name))
    powers = [Option(power.name, power, power.note) for power in context.game.powers(doer)]

    def options(text: str) -> list[Option[Power]]:
        typed = " ".join(text.split())
        own = [Option(typed, Power(typed, DeedKind.OTHER), _("a deed in your own words"))]
        return matching(text, powers) + (own if typed else [])

    def chosen(power: Power) -> None:
        panel.set_title(_("{name}: {what}").format(name=doer.name, what=power.name))
        if power.prepare:
            power.prepare(panel, partial(_ask_cost, panel, doer.id, power))
        else:
            _ask_cost(panel, doer.id, power, Upshot())

    panel.ask(
        PickStage(panel, _("What"), options, chosen, hint=_("A power from the sheet, or anything"))
    )


def _ask_cost(panel: Panel, doer: int, power: Power, upshot: Upshot) -> None:
    state, words = panel.state, panel.context.words
    character = state.character(doer)
    costs = {words.action(action): action for action in state.game.actions} | {_("No action"): None}
    options = [Option(label, (cost, False)) for label, cost in costs.items()]
    if character.sheet:
        template = _("Roll for it: {cost}")
        options += [
            Option(template.format(cost=label), (cost, True)) for label, cost in costs.items()
        ]

    def warning(choice: tuple[str | None, bool]) -> str:
        cost = choice[0]
        return overspent(words, character.name, cost) if cost and state.spent(doer, cost) else ""

    def chosen(choice: tuple[str | None, bool]) -> None:
        cost, rolled = choice

        def deed(draft: Draft) -> None:
            do_deed(draft, Deed(character.who, power.name, power.sort, cost))
            if upshot.always:
                upshot.always(draft)

        panel.prelude, panel.on_success = deed, upshot.on_success
        if rolled:
            panel.context.game.check(panel, doer)
        else:
            panel.finish(lambda draft: None, succeeded=True)

    panel.ask(PickStage(panel, _("Cost"), options, chosen, preview=warning, rows=6))
