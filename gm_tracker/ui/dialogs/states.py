"""`C`: conditions, and every other state that the GM sets by hand."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core import cast, conditions, order, secrets
from gm_tracker.core.limits import Bounds
from gm_tracker.core.names import clean_name, fold
from gm_tracker.core.numbers import has_words, is_number, read_number
from gm_tracker.core.records import UNTIL_FIGHT_ENDS, Condition, Exit, Expiry, Hiding, Moment, Side
from gm_tracker.play.options import Option, combatant_options, matching, named
from gm_tracker.text.events import condition_name
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import exit_name, names
from gm_tracker.ui.dialogs.command import commands_for
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage

_ROUNDS = Bounds(1, 99)


def open_states(context: CommandContext) -> None:
    members, panel = context.selected(), Panel(context)
    panel.set_title(_("State of {names}").format(names=names(context.state.who(members))))
    known = [*_conditions(panel, members), *_others(panel, members)]

    def options(text: str) -> list[Option[Go]]:
        found = matching(text, known)
        if has_words(text) and all(fold(option.label) != fold(text.strip()) for option in found):
            own = Condition(clean_name(text))
            found.append(
                Option(own.name, partial(_ask_duration, panel, members, own), _("a new condition"))
            )
        return found

    hint = _("A few letters, or a condition of your own")
    panel.ask(PickStage.of_steps(panel, _("Condition or state"), options, hint=hint, rows=7))


def _conditions(panel: Panel, members: Sequence[int]) -> list[Option[Go]]:
    state = panel.state
    borne = (each for member in (*members, *state.present) for each in state.conditions(member))
    builtin = (Condition(key, builtin=True) for key in state.game.conditions)
    distinct = {condition_name(panel.context.words, each): each for each in (*builtin, *borne)}
    lifts: list[Option[Go]] = []
    sets: list[Option[Go]] = []
    for name, condition in distinct.items():
        bearers = [member for member in members if conditions.bears(state, member, condition)]
        if bearers:
            lift = partial(conditions.lift, members=members, condition=condition)
            lifts.append(Option(name, partial(panel.finish, lift), _("remove it")))
        detail = _("change how long it lasts") if bearers == members else ""
        if bearers != members or state.in_fight:
            sets.append(Option(name, partial(_ask_duration, panel, members, condition), detail))
    everyone_has = {
        name
        for name, each in distinct.items()
        if all(conditions.bears(state, m, each) for m in members)
    }
    first = [option for option in lifts if option.label in everyone_has]
    return [*first, *sets, *(option for option in lifts if option not in first)]


def _others(panel: Panel, members: Sequence[int]) -> list[Option[Go]]:
    state = panel.state
    choices = [
        (each.label, each.action) for each in commands_for(state.game).state_choices(state, members)
    ]
    if state.round:
        turn = state.turn
        new = [
            member for member in members if member in turn.newcomers - turn.acted - {turn.current}
        ]
        if new:
            now = not turn.waiting.isdisjoint(new)
            label = _("Acts this round") if now else _("Acts next round")
            choices.append((label, partial(order.set_entry, members=new, this_round=now)))
    if state.in_fight:
        hidings = {
            Hiding.ALWAYS: _("Hidden"),
            Hiding.UNTIL_TURN: _("Hidden until its first turn"),
            None: _("Seen by the players"),
        }
        choices += [
            (label, partial(secrets.hide, members=members, hiding=hiding))
            for hiding, label in hidings.items()
            if any(state.place(member).hiding is not hiding for member in members)
        ]
        exits = [*((each, exit_name(each)) for each in Exit), (None, _("Fights on"))]
        choices += [
            (label, partial(cast.set_exit, members=members, exit=exit))
            for exit, label in exits
            if any(state.exit_of(member) is not exit for member in members)
        ]
    everyone = state.characters(members)
    if all(each.side is Side.PARTY for each in everyone):
        absent = not all(each.absent for each in everyone)
        label = _("Absent tonight") if absent else _("Present tonight")
        choices.append((label, partial(cast.set_absent, members=members, absent=absent)))
    elif state.in_fight and all(each.side is not Side.PARTY for each in everyone):
        recurs = not set(members) <= set(state.campaign.regulars)
        label = _("Recurring: kept between fights") if recurs else _("No longer recurring")
        choices.append((label, partial(cast.set_recurring, members=members, recurs=recurs)))
    return [Option(label, partial(panel.finish, action)) for label, action in choices]


def _ask_duration(panel: Panel, members: Sequence[int], condition: Condition) -> None:
    state = panel.state
    panel.set_title(
        _("{names}: {condition}").format(
            names=names(state.who(members)),
            condition=condition_name(panel.context.words, condition),
        )
    )
    panel.offer_remark(
        _("Add a reminder"), _("A reminder to show on that turn"), condition.reminder
    )

    def impose(expiry: Expiry | None) -> None:
        timed = replace(condition, expiry=expiry, reminder=panel.remark)
        panel.finish(lambda draft: conditions.impose(draft, members, timed))

    hint = _("A number of rounds, or a name") if state.in_fight else ""
    options = partial(_durations, panel, members)
    panel.ask(
        PickStage(panel, _("How long"), options, impose, hint=hint, primary=_("Apply"), rows=6)
    )


def _durations(panel: Panel, members: Sequence[int], text: str) -> list[Option[Expiry | None]]:
    state = panel.state
    lasting: Option[Expiry | None] = Option(_("Until removed"), None)
    if not state.in_fight:
        return [lasting]

    def rounds(count: int) -> Option[Expiry | None]:
        label = ngettext("For {count} round", "For {count} rounds", count).format(count=count)
        return Option(label, conditions.for_rounds(state, count))

    if is_number(text):
        return [rounds(read_number(text, _ROUNDS))]
    everyone = combatant_options(
        panel.state, panel.state.characters(dict.fromkeys((*members, *state.present)))
    )
    templates = {
        Moment.START: _("Until the turn of {name} starts"),
        Moment.END: _("Until the turn of {name} ends"),
    }
    anchored: list[Option[Expiry | None]] = [
        Option(template.format(name=each.label), Expiry(each.value, moment))
        for each in named(text, everyone)
        for moment, template in templates.items()
    ]
    fight: Option[Expiry | None] = Option(_("Until the fight ends"), UNTIL_FIGHT_ENDS)
    if text.strip():
        return [*anchored, *named(text, [fight])]
    return [lasting, rounds(1), rounds(2), *anchored[:2], fight, *anchored[2:]]
