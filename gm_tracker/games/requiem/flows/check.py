"""Any pool, by one or by several: alone, simultaneous or opposed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Event
from gm_tracker.core.powers import Contest, PowerRoll
from gm_tracker.core.records import Who
from gm_tracker.core.state import Action, State
from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.consequences import (
    accepted_answers,
    after,
    answers_with_others,
    roll_and_accept,
    roll_with_others,
)
from gm_tracker.games.requiem.flows.fallen import allow_despite_state, despite_key
from gm_tracker.games.requiem.flows.modifiers import simultaneous
from gm_tracker.games.requiem.flows.traits import ask_traits, require_beast_count
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import health, pools
from gm_tracker.games.requiem.rules.actions import Rolled, apply_rolls
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import margin
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.text.sums import candidates, dots_of, read_sums, split_sum, sum_name
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.flows.checks import (
    Rollers,
    guest_options,
    name_rollers,
    read_rollers,
    roller_candidates,
    together,
    unnamed_rollers,
)
from gm_tracker.play.flows.free_dice import with_free_dice
from gm_tracker.play.flows.game_flows import CheckResult, Suggestions
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.options import Option, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, in_every_language, ngettext, pgettext

_OPPOSING = "opposing"

SetUp = Callable[[Asker], list[Plan]]
"""Asks whatever the first line left open."""


def check_events() -> tuple[type[Event], ...]:
    return (Rolled,)


def check(ask: Asker, suggestions: Suggestions) -> Action:
    state = ask.state

    def set_ups(text: str) -> list[Option[SetUp]]:
        return [*named(text, _fainting(state)), *_check_options(ask, suggestions, text, "traits")]

    def options(text: str) -> list[Option[Flow]]:
        return with_free_dice(text, partial(set_ups, text), check_flow)

    ask.set_title(_("A roll, or free dice"))
    hint = _("ines dex fire -2, all wits, 6 or 3d6+2")
    return ask(
        ChoiceQuestion(key="what", caption=_("Who or what"), offer=options, hint=hint, rows=6)
    )(ask)


def check_by(ask: Asker, member: int) -> CheckResult:
    return roll_plans(ask, _by_stages(ask, "traits", [member]))


def check_flow(ask: Asker, plans: Sequence[Plan]) -> Action:
    who, what = [each.who for each in plans if each.who], words.what(plans[0])
    template = ngettext("{names} rolls {traits}", "{names} roll {traits}", len(plans))
    ask.set_title(template.format(names=phrases.names(who) or _("The Storyteller"), traits=what))
    return roll_plans(ask, plans).action


def roll_plans(ask: Asker, plans: Sequence[Plan]) -> CheckResult:
    members = [each.who.id for each in plans if each.who]
    ask.involve(*members)
    allow_despite_state(ask, members)
    for plan in (each for each in plans if each.purpose is not Purpose.CONTROL):
        require_beast_count(ask, plan.who)
    results = ask.each(partial(_roll, ask, each, len(plans) == 1) for each in plans)
    return together(ask.state, members, results)


def line_of(plan: Plan) -> str:
    return f"check/{plan.who.id if plan.who else 0}"


def _roll(ask: Asker, plan: Plan, is_alone: bool) -> CheckResult:
    state, line, is_opposed = ask.state, line_of(plan), ask.setting("opposed", False)

    def extras(planned: Plan) -> Iterator[Switch]:
        if planned.purpose is Purpose.CONTROL:
            return
        if planned.who:
            yield simultaneous(state, f"{line}/plan", planned)
        if is_alone:
            yield Switch(
                key="opposed",
                hotkey="V",
                label=_("Opposed"),
                is_on=is_opposed,
                value=not is_opposed,
            )

    done = roll_with_others(ask, PoolPrompt(line, extras), plan)
    opposing, lead = None, done[0].roll.successes
    if is_opposed:
        with ask.supposing(after(done)):
            opposing = roll_and_accept(ask, PoolPrompt(_OPPOSING), _opposing_plan(ask, plan.who))
        lead = margin(done[0].roll, opposing.roll)
    as_roll = PowerRoll(
        Contest.OPPOSED if opposing else Contest.OWN,
        plan.terms,
        opposing.roll.pool.plan.terms if opposing else (),
        done[0].roll.pool.plan.difficulty,
    )
    return CheckResult(
        partial(apply_rolls, rolled=Rolled(rolls=done, opposing=opposing)), lead > 0, as_roll
    )


def _opposing_plan(ask: Asker, but: Who | None) -> Plan:
    plan: Plan | None = ask.earlier(f"{_OPPOSING}/plan", None)
    if plan is None:
        offer = partial(_check_options, ask, Suggestions(), key="opposing_traits", but=but)
        hint = _("A character, or a bare pool such as 6")
        set_up = ask(
            ChoiceQuestion(key="opponent", caption=_("Opposed by"), offer=offer, hint=hint)
        )
        plan, *others = set_up(ask)
        if others:
            raise Refusal(RequiemFault.ONE_OPPONENT)
    if plan.who:
        ask.involve(plan.who.id)
    return plan


def rolled_answers(rolled: Rolled) -> dict[str, object]:
    earlier = answers_with_others(line_of(rolled.rolls[0].roll.pool.plan), rolled.rolls)
    if roller := rolled.rolls[0].roll.roller:
        earlier[despite_key(roller.id)] = True
    if rolled.opposing:
        earlier |= {"opposed": True, **accepted_answers(_OPPOSING, rolled.opposing)}
    return earlier


def _ready(*plans: Plan) -> SetUp:
    return lambda ask: list(plans)


def _fainting(state: State) -> list[Option[SetUp]]:
    return [
        Option(
            each.name,
            _ready(pools.consciousness_plan(each.who, sheet_of(each))),
            _("Stamina, to stay conscious"),
        )
        for each in state.characters(turns.acting(state))
        if each.sheet and health.must_roll_to_stay_conscious(sheet_of(each))
    ]


def _check_options(
    ask: Asker, suggestions: Suggestions, text: str, key: str, but: Who | None = None
) -> list[Option[SetUp]]:
    state = ask.state
    if is_number(text, signed=True):
        plan = Plan(terms=(read_number(text, pools.BARE_DICE),))
        return [Option(words.what(plan), _ready(plan))]
    able = [
        each
        for each in roller_candidates(state, suggestions.selection)
        if each.sheet and each.who != but
    ]
    rollers = read_rollers(state, able, suggestions.selection, text)
    bare = named(text, [Option[SetUp](_("A bare pool"), partial(_by_stages, key=key, members=()))])
    if not (rollers or bare):
        rollers = unnamed_rollers(state, able, suggestions.selection, text)
        sheet = sheet_of(state.character(rollers[0].members[0])) if rollers else None
        if not (_is_control(text) or candidates(split_sum(text, sheet)[0], sheet)):
            rollers = []
    options = [option for each in rollers for option in _of_line(state, each, key)]
    again = [] if text.strip() else _made_before(state, suggestions)
    guests = guest_options(ask, text, partial(_of_line, state, key=key))
    return [*options[:1], *again, *options[1:], *bare, *guests]


def _is_control(typed: str) -> bool:
    """From four letters, since three also start the French for Drive and for Streetwise."""
    spellings = in_every_language(lambda: fold(pgettext("typed for the control roll", "control")))
    return len(typed) > 3 and any(each.startswith(fold(typed)) for each in spellings)


def _of_line(state: State, rollers: Rollers, key: str) -> list[Option[SetUp]]:
    """A number after the traits is the difficulty."""
    if not rollers.rest:
        return [Option(rollers.label, partial(_by_stages, key=key, members=rollers.members))]
    if _is_control(rollers.rest):
        plans = [pools.control_plan(state, who) for who in state.who(rollers.members)]
        label = _("{name}: {what}").format(name=rollers.label, what=words.what(plans[0]))
        return [Option(label, _ready(*plans))]
    sheet, options = sheet_of(state.character(rollers.members[0])), []
    for summed in read_sums(rollers.rest, sheet):
        traits = tuple(term for term in summed if isinstance(term, str))
        difficulty = sum(term for term in summed if isinstance(term, int)) if traits else 0
        plan = Plan(terms=traits or summed, difficulty=difficulty)
        options.append(
            _planned(
                state, rollers, plan, dots_of(summed, sheet) if len(rollers.members) == 1 else ""
            )
        )
    return options


def _planned(state: State, rollers: Rollers, plan: Plan, detail: str) -> Option[SetUp]:
    what = sum_name((*plan.terms, *filter(None, [plan.difficulty])))
    plans = (replace(plan, who=who) for who in state.who(rollers.members))
    return Option(_("{name}: {what}").format(name=rollers.label, what=what), _ready(*plans), detail)


def _made_before(state: State, suggestions: Suggestions) -> list[Option[SetUp]]:
    """The same traits and difficulty. What was spent is not spent again."""
    options: dict[str, Option[SetUp]] = {}
    for events in suggestions.recent:
        made = [each.rolls[0].roll.pool.plan for each in events if isinstance(each, Rolled)]
        members = [each.who.id for each in made if each.who and each.who.id in state.present]
        if members and made[0].purpose is Purpose.ACTION:
            plan = Plan(terms=made[0].terms, difficulty=made[0].difficulty)
            option = _planned(state, name_rollers(state, members), plan, _("as before"))
            options.setdefault(option.label, option)
    return list(options.values())


def _by_stages(ask: Asker, key: str, members: Sequence[int]) -> list[Plan]:
    ask.involve(*members)
    everyone: Sequence[Who | None] = ask.state.who(members) or [None]
    summed = ask_traits(ask, key, everyone[0])
    return [Plan(who=who, terms=summed) for who in everyone]
