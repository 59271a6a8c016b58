"""A deed: a saved power, which asks only for targets and dice, or anything else."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters.deeds import do_deed, heal, impose, summon
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import (
    DeedKind,
    Harms,
    Heals,
    Imposes,
    Measured,
    Outcome,
    Power,
    Span,
    Summons,
    Use,
)
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State, in_order
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.description import describe, tell_how_they_read
from gm_tracker.play.flows.free_dice import ask_free_roll
from gm_tracker.play.flows.game_flows import CheckResult, PowerResult, flows_for
from gm_tracker.play.flows.targets import Targets, ask_power_targets
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.events import overspent
from gm_tracker.text.games import usable_powers, words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import summary

FreeCheck = Callable[[Asker], CheckResult]
"""The roll of a deed that has none saved."""

POWER, COST = Key("power", Power), Key("cost", tuple[str | None, bool])
_IN_ORDER: tuple[type[Outcome], ...] = (Harms, Heals, Imposes, Summons)
_KEEP = Key("keep_power", bool)


def deed(ask: Asker, doer: int, power: Power | None = None) -> Action:
    user, flows = ask.state.character(doer), flows_for(ask.state.game)
    ask.set_title(_("Discipline or other action of {name}").format(name=user.name))
    ask.involve(doer)
    known = usable_powers(ask.state, user)
    power = power or _ask_what(ask, known)
    if power.use and power not in known:  # A correction may have changed it on the sheet since.
        power = next((each for each in known if each.name == power.name and each.use), power)
    if power.use:
        return use_power(ask, user.id, power)
    _name_it(ask, user, power)
    describe(ask)  # The GM chooses its cost by what the player has said.
    if power.sort is not DeedKind.OTHER:
        power = flows.first_use(ask, user, power)
    use = power.use or Use()
    _check_price(ask, user, power.name, use)
    action, is_rolled = _ask_cost(ask, user)
    power = replace(power, use=replace(use, action=action))
    check = partial(flows.check_by, member=doer) if is_rolled else None
    return use_power(ask, doer, power, check, may_keep=True)


def use_power(
    ask: Asker,
    doer: int,
    power: Power,
    check: FreeCheck | None = None,
    may_keep: bool = False,
) -> Action:
    state, flows, use = ask.state, flows_for(ask.state.game), power.use or Use()
    user = state.character(doer)
    _name_it(ask, user, power)
    ask.involve(doer)
    description = describe(ask)
    if use.action and state.spent(doer, use.action):
        ask.warn(overspent(words_for(state.game), user.name, use.action))
    _check_price(ask, user, power.name, use)
    if use.price and use.outcomes and all(_is_in_effect(ask.state, doer, e) for e in use.outcomes):
        raise Refusal(Fault.STILL_IN_EFFECT, power=power.name, name=user.name)
    targets = ask_power_targets(ask, user, use) if use.has_targets else ()
    steps: list[Action] = [
        partial(flows.pay, who=user.who, track=track, points=n) for track, n in use.price.items()
    ]
    if any(isinstance(each, Harms) and not each.on_user for each in use.outcomes):
        steps.append(flows.prepare_harm(ask, user, targets))
    result, as_roll = PowerResult(in_order(()), True), None
    with ask.supposing(in_order(steps)):
        if use.roll:
            result = flows.power_roll(ask, user, power.name, use.roll, targets)
        elif check:
            rolled, succeeded, as_roll = check(ask)
            result = PowerResult(rolled, succeeded)
    steps.append(result.action)
    hurt = _add_outcomes(ask, user, power, targets, result, steps)
    is_kept = may_keep and _offer_to_keep(ask)
    kept = replace(power, use=replace(use, roll=as_roll)) if is_kept else None
    done = Deed(
        *(user.who, power.name, power.sort, use.action, power, state.who(targets)),
        spared=state.who(each for each in targets if each in result.spared),
        succeeded=result.succeeded if use.roll else None,
        hurt=state.who(hurt),
        kept=kept,
        description=description,
    )
    return in_order([partial(do_deed, deed=done), *steps])


def _add_outcomes(
    ask: Asker,
    user: Character,
    power: Power,
    targets: Targets,
    result: PowerResult,
    steps: list[Action],
) -> list[int]:
    """Add each to `steps`, and give those who take damage.

    Damage comes first however they are listed, so that no outcome changes what another meets.
    """
    flows, hurt = flows_for(ask.state.game), dict[int, None]()
    listed = enumerate(power.use.outcomes if power.use else ())
    for at, outcome in sorted(listed, key=lambda each: _IN_ORDER.index(type(each[1]))):
        if outcome.on_user:
            members = [user.id] if outcome.on_failure != result.succeeded else []
        else:
            members = [each for each in targets if outcome.on_failure == (each in result.spared)]
        if not members:
            continue
        match outcome:
            case Harms():
                for amount, alike in _amounts(ask, at, user, outcome, members, result).items():
                    line = path("power_damage", at)
                    with ask.supposing(in_order(steps)):
                        blow = flows.power_damage(ask, line, user, alike, outcome, amount)
                    if blow:
                        steps.append(blow)
                        hurt |= dict.fromkeys(alike)
            case Heals():
                for amount, alike in _amounts(ask, at, user, outcome, members, result).items():
                    steps.append(partial(heal, members=alike, kind=outcome.kind, amount=amount))
            case Imposes():
                steps.append(partial(impose, user=user.id, bearers=members, outcome=outcome))
            case Summons():
                steps.append(partial(summon, evoker=user.id, power=power, outcome=outcome))
    return list(hurt)


def _amounts(
    ask: Asker,
    at: int,
    user: Character,
    outcome: Measured,
    members: Sequence[int],
    result: PowerResult,
) -> dict[int, list[int]]:
    """Give who gets each amount that is above nothing. Its dice are thrown once for them all."""
    base, alike = outcome.amount, defaultdict[int, list[int]](list)
    if outcome.dice:
        base = ask_free_roll(ask, path("amount", at), outcome.formula, user.who).total
    for member in members:
        if amount := outcome.dealt(base, result.successes.get(member, 0)):
            alike[amount].append(member)
    return alike


def _name_it(ask: Asker, user: Character, power: Power) -> None:
    ask.set_title(_("{name}: {what}").format(name=user.name, what=power.name))
    ask.progress.subject = power.name
    outcomes = power.use.outcomes if power.use else ()
    given = (each.condition for each in outcomes if isinstance(each, Imposes))
    tell_how_they_read(ask, power.name, *(e.name for e in given if not (e.builtin or e.is_secret)))


def _is_in_effect(state: State, user: int, outcome: Outcome) -> bool:
    """Say whether it would only give its user what they already have for the whole scene."""
    if not (isinstance(outcome, Imposes) and outcome.on_user and outcome.span is Span.SCENE):
        return False
    given = replace(outcome.condition, expiry=UNTIL_FIGHT_ENDS)
    return any(replace(each, is_secret=given.is_secret) == given for each in state.conditions(user))


def _check_price(ask: Asker, user: Character, name: str, use: Use) -> None:
    """Before anything else is asked, so that no dice are thrown in vain."""
    game = ask.state.game
    flows_for(game).prepare_use(ask, user.id, use)
    held = {each.name: each.current for each in game.tracks(user.sheet)} if user.sheet else {}
    for track, needs in use.price.items():
        if (has := held.get(track, 0)) < needs:
            called = words_for(game).track_name(track)
            raise Refusal(
                Fault.CANNOT_PAY, power=name, needs=needs, track=called, name=user.name, has=has
            )


def _offer_to_keep(ask: Asker) -> bool:
    line, label = next(reversed(ask.progress.lines), ""), _("Keep these answers for next time")
    return ask.tick(line, _KEEP, "Ctrl+U", label, False, outlasts_step=True)


def _ask_what(ask: Asker, powers: Sequence[Power]) -> Power:
    words = words_for(ask.state.game)
    known = [Option(power.name, power, summary(words, power) or power.note) for power in powers]

    def options(text: str) -> list[Option[Power]]:
        typed = " ".join(text.split())
        own = [
            Option(typed, Power(typed, sort=DeedKind.OTHER), _("another action, in your own words"))
        ]
        return matching(text, known) + (own if typed else [])

    hint = _("A power from the sheet, or anything")
    return ask(
        ChoiceQuestion(
            key=POWER,
            caption=_("What"),
            offer=options,
            option_for=lambda power: Option(power.name, power),
            hint=hint,
        )
    )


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
    return ask(ChoiceQuestion(key=COST, caption=_("Cost"), offer=options, rows=6))
