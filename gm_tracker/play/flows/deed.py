"""A Discipline, a Servitor or any other deed, with its cost and perhaps a roll."""

from collections.abc import Callable

from gm_tracker.core.deeds import Deed, DeedKind, do_deed
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft
from gm_tracker.play.choices import ChoiceQuestion
from gm_tracker.play.flow import Asker
from gm_tracker.play.game_flows import CheckResult, DeedOutcome, Power, flows_for
from gm_tracker.play.options import Option, matching
from gm_tracker.text.events import overspent
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _


def deed(ask: Asker, doer: int) -> Action:
    character, flows = ask.state.character(doer), flows_for(ask.state.game)
    ask.set_title(_("A deed by {name}").format(name=character.name))
    ask.involve(doer)
    power = _ask_what(ask, flows.powers(character))
    _name_it(ask, character.name, power.name)
    outcome = power.ask_outcome(ask) if power.ask_outcome else DeedOutcome()
    with ask.supposing(outcome.always):
        cost, is_rolled = _ask_cost(ask, character)
        result = flows.check_by(ask, doer) if is_rolled else None
    return _step(Deed(character.who, power.name, power.sort, cost), outcome, result)


def deed_again(
    ask: Asker,
    done: Deed,
    payment: Action | None,
    roll: Callable[[Asker], CheckResult],
    ask_outcome: Callable[[Asker], DeedOutcome] | None = None,
) -> Action:
    """For a correction: the same deed at the same cost, with its roll and what follows from it."""
    _name_it(ask, done.who.name, done.what)
    ask.involve(done.who.id)
    with ask.supposing(payment):
        result = roll(ask)
    outcome = ask_outcome(ask) if ask_outcome and result.succeeded else DeedOutcome()
    return _step(done, outcome._replace(always=payment), result)


def _name_it(ask: Asker, doer: str, what: str) -> None:
    ask.set_title(_("{name}: {what}").format(name=doer, what=what))


def _step(done: Deed, outcome: DeedOutcome, result: CheckResult | None) -> Action:
    def action(draft: Draft) -> None:
        do_deed(draft, done)
        if outcome.always:
            outcome.always(draft)
        if result:
            result.action(draft)
        if outcome.on_success and (result is None or result.succeeded):
            outcome.on_success(draft)

    return action


def _ask_what(ask: Asker, powers: list[Power]) -> Power:
    known = [Option(power.name, power, power.note) for power in powers]

    def options(text: str) -> list[Option[Power]]:
        typed = " ".join(text.split())
        own = [Option(typed, Power(typed, DeedKind.OTHER), _("a deed in your own words"))]
        return matching(text, known) + (own if typed else [])

    hint = _("A power from the sheet, or anything")
    return ask(ChoiceQuestion(key="deed", caption=_("What"), offer=options, hint=hint))


def _ask_cost(ask: Asker, doer: Character) -> tuple[str | None, bool]:
    state, words = ask.state, words_for(ask.state.game)
    costs = {words.action(action): action for action in state.game.actions} | {_("No action"): None}

    def option(label: str, cost: str | None, is_rolled: bool) -> Option[tuple[str | None, bool]]:
        spent = overspent(words, doer.name, cost) if cost and state.spent(doer.id, cost) else ""
        return Option(label, (cost, is_rolled), spent)

    options = [option(label, cost, False) for label, cost in costs.items()]
    if doer.sheet:
        template = _("Roll for it: {cost}")
        options += [
            option(template.format(cost=label), cost, True) for label, cost in costs.items()
        ]
    return ask(ChoiceQuestion(key="cost", caption=_("Cost"), offer=options, rows=6))
