"""Any pool, by one or by several: alone, simultaneous or opposed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Event
from gm_tracker.core.powers import Contest, PowerRoll, Terms
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, State
from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.core.value import Value
from gm_tracker.games.requiem.flows.consequences import (
    after,
    roll_and_accept,
    roll_with_others,
)
from gm_tracker.games.requiem.flows.fallen import allow_despite_state
from gm_tracker.games.requiem.flows.modifiers import PLAN, simultaneous
from gm_tracker.games.requiem.flows.traits import ask_traits, require_beast_count
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import health, pools
from gm_tracker.games.requiem.rules.actions import Rolled, apply_rolls
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import margin
from gm_tracker.games.requiem.rules.sheets import ATTRIBUTES, MODIFIER, SKILLS, sheet_of
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.text.sums import candidates, dots_of, read_sums, split_sum, sum_name
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.play.flows.asker import Answers, Asker, Suggestions
from gm_tracker.play.flows.checks import (
    Opening,
    Rollers,
    guest_options,
    name_rollers,
    open_check,
    read_rollers,
    roller_candidates,
    together,
    unnamed_rollers,
)
from gm_tracker.play.flows.game_flows import CheckResult
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, in_every_language, ngettext, pgettext

_OPPOSING = "opposing"


class SetUp(Value, frozen=True, omit_defaults=True):
    """The first line of a roll settles this much."""

    members: tuple[int, ...] = ()
    """With nobody, it is a bare pool."""
    terms: Terms = ()
    """With none, they are asked for, unless the `purpose` has its own."""
    difficulty: int = 0
    purpose: Purpose = Purpose.ACTION


_OPENING, TRAITS = Key("opening", Opening[SetUp]), Key("traits", Terms)
_OPPOSED, _OPPONENT = Key("opposed", bool), Key("opponent", SetUp)
_OPPOSING_TRAITS = Key("opposing_traits", Terms)


def check_events() -> tuple[type[Event], ...]:
    return (Rolled,)


def check(ask: Asker) -> Action:
    def set_ups(text: str) -> list[Option[SetUp]]:
        return [
            *named(text, _stamina_rolls(ask.state)),
            *_check_options(ask, ask.suggestions, text),
        ]

    ask.set_title(_("A roll, or free dice"))
    hint = _("ines dex fire -2, all wits, 6 or 3d6+2")
    return open_check(ask, _OPENING, hint, set_ups, partial(_label, ask.state), _set_up_and_roll)


def check_lists(character: Character) -> Sequence[Sequence[Option[str | None]]]:
    def listed(traits: Iterable[str]) -> list[Option[str | None]]:
        return [Option(trait_name(each), each) for each in traits]

    sheet, nothing = sheet_of(character), Option[str | None](_("Nothing"), None)
    skills = sorted({*SKILLS, *sheet.skills}, key=lambda each: fold(trait_name(each)))
    lists = [listed(ATTRIBUTES), [nothing, *listed((*skills, *ATTRIBUTES))]]
    lists += [[nothing, *listed(sheet.disciplines)]] * bool(sheet.disciplines)
    return lists if sheet.pool is None else [listed(["pool"])]


def check_answers(member: int, chosen: Sequence[str | None]) -> Answers:
    return {_OPENING: Opening(check=SetUp((member,), tuple(filter(None, chosen))))}


def _plans(ask: Asker, set_up: SetUp, traits: Key[Terms]) -> list[Plan]:
    state, members = ask.state, ask.still_up(set_up.members)
    ask.involve(*members)
    if set_up.purpose is Purpose.CONTROL:
        return [pools.control_plan(state, who, set_up.difficulty) for who in state.who(members)]
    if set_up.purpose is Purpose.CONSCIOUSNESS:
        if not (faint := fainting(state, members)):
            raise Refusal(Fault.NO_EFFECT)
        return [pools.consciousness_plan(each.who, sheet_of(each)) for each in faint]
    terms = set_up.terms or ask_traits(ask, traits, next(iter(state.who(members)), None))
    plans = [pools.plan_for(each, terms) for each in state.characters(members)]
    return [replace(each, difficulty=set_up.difficulty) for each in plans or [Plan(terms=terms)]]


def _label(state: State, set_up: SetUp) -> str:
    who = name_rollers(state, set_up.members).label
    if set_up.purpose is not Purpose.ACTION:
        what = words.what(Plan(terms=(), purpose=set_up.purpose)) + phrases.plus(set_up.difficulty)
    elif not (who and set_up.terms):
        return who or (words.what(Plan(terms=set_up.terms)) if set_up.terms else _("A bare pool"))
    else:
        what = sum_name((*set_up.terms, *filter(None, [set_up.difficulty])))
    return _("{name}: {what}").format(name=who, what=what)


def _option(state: State, set_up: SetUp, detail: str = "") -> Option[SetUp]:
    return Option(_label(state, set_up), set_up, detail)


def check_by(ask: Asker, member: int) -> CheckResult:
    return roll_plans(ask, _plans(ask, SetUp((member,)), TRAITS))


def _set_up_and_roll(ask: Asker, set_up: SetUp) -> Action:
    plans = _plans(ask, set_up, TRAITS)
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
    return path("check", plan.who.id if plan.who else 0)


def _roll(ask: Asker, plan: Plan, is_alone: bool) -> CheckResult:
    state, line, is_opposed = ask.state, line_of(plan), ask.setting(_OPPOSED, False)

    def extras(planned: Plan) -> Iterator[Switch]:
        if planned.purpose is Purpose.CONTROL:
            return
        if planned.who:
            yield simultaneous(state, PLAN.of(line), planned)
        if is_alone:
            yield Switch(
                key=_OPPOSED,
                hotkey="V",
                label=_("Opposed: by whom comes after these dice") if is_opposed else _("Opposed"),
                is_on=is_opposed,
                is_likely=True,
                value=not is_opposed,
            )

    done = roll_with_others(ask, PoolPrompt(line, extras, is_opposed=is_opposed), plan)
    opposing, lead = None, done[0].roll.successes
    if is_opposed:
        with ask.supposing(after(done)):
            prompt = PoolPrompt(_OPPOSING, is_opposed=True)
            opposing = roll_and_accept(ask, prompt, _opposing_plan(ask, plan.who))
        lead = margin(done[0].roll, opposing.roll)
        ask.favour(_OPPOSING if lead > 0 else line)
    as_roll = PowerRoll(
        Contest.OPPOSED if opposing else Contest.OWN,
        plan.traits,
        opposing.roll.pool.plan.traits if opposing else (),
        done[0].roll.pool.plan.difficulty,
    )
    return CheckResult(
        partial(apply_rolls, rolled=Rolled(rolls=done, opposing=opposing)), lead > 0, as_roll
    )


def _opposing_plan(ask: Asker, but: Who | None) -> Plan:
    question = ChoiceQuestion(
        key=_OPPONENT,
        caption=_("Opposed by"),
        offer=partial(_check_options, ask, Suggestions(), but=but),
        option_for=partial(_option, ask.state),
        hint=_("A character, or a bare pool such as 6"),
    )
    plan, *others = _plans(ask, ask(question), _OPPOSING_TRAITS)
    if others:
        raise Refusal(RequiemFault.ONE_OPPONENT)
    return plan


def fainting(state: State, members: Sequence[int]) -> list[Character]:
    able = (each for each in state.characters(members) if each.sheet)
    return [each for each in able if health.must_roll_to_stay_conscious(sheet_of(each))]


def _stamina_rolls(state: State) -> list[Option[SetUp]]:
    return [
        Option(
            each.name,
            SetUp((each.id,), purpose=Purpose.CONSCIOUSNESS),
            _("Stamina, to stay conscious"),
        )
        for each in fainting(state, turns.acting(state))
    ]


def _check_options(
    ask: Asker, suggestions: Suggestions, text: str, but: Who | None = None
) -> list[Option[SetUp]]:
    state = ask.state
    if is_number(text, signed=True):
        return [_option(state, SetUp(terms=(read_number(text, pools.BARE_DICE),)))]
    able = [
        each
        for each in roller_candidates(state, suggestions.selection)
        if each.sheet and each.who != but
    ]
    rollers = read_rollers(state, able, suggestions.selection, text)
    bare = named(text, [_option(state, SetUp())])
    if not (rollers or bare):
        rollers = unnamed_rollers(state, able, suggestions.selection, text)
        sheet = sheet_of(state.character(rollers[0].members[0])) if rollers else None
        if not (
            _control_difficulty(text) is not None or candidates(split_sum(text, sheet)[0], sheet)
        ):
            rollers = []
    options = [option for each in rollers for option in _of_line(state, each)]
    again = [] if text.strip() else _made_before(state, suggestions)
    guests = guest_options(ask, text, partial(_of_line, state))
    return [*options[:1], *again, *options[1:], *bare, *guests]


def _control_difficulty(typed: str) -> int | None:
    """Read `control -2`. It takes four letters, since three also start two skills in French."""
    spellings = in_every_language(lambda: fold(pgettext("typed for the control roll", "control")))
    word = "".join(takewhile(str.isalpha, fold(typed.strip())))
    number = typed.strip()[len(word) :].replace(" ", "")
    if len(word) < 4 or not any(each.startswith(word) for each in spellings):
        return None
    if is_number(number, signed=True):
        return read_number(number, MODIFIER)
    return None if number.strip("+-") else 0


def _of_line(state: State, rollers: Rollers) -> list[Option[SetUp]]:
    """A number after the traits is the difficulty."""
    members = rollers.members
    if not rollers.rest:
        return [Option(rollers.label, SetUp(members))]
    if (change := _control_difficulty(rollers.rest)) is not None:
        return [_option(state, SetUp(members, (), change, Purpose.CONTROL))]
    sheet, options = sheet_of(state.character(members[0])), []
    for summed in read_sums(rollers.rest, sheet):
        traits = tuple(term for term in summed if isinstance(term, str))
        difficulty = sum(term for term in summed if isinstance(term, int)) if traits else 0
        rolled = pools.plan_for(state.character(members[0]), summed).terms
        detail = dots_of(rolled, sheet) if len(members) == 1 else ""
        options.append(_option(state, SetUp(members, traits or summed, difficulty), detail))
    return options


def _made_before(state: State, suggestions: Suggestions) -> list[Option[SetUp]]:
    """The same traits and difficulty. What was spent is not spent again."""
    options: dict[str, Option[SetUp]] = {}
    for events in suggestions.recent:
        made = [each.rolls[0].roll.pool.plan for each in events if isinstance(each, Rolled)]
        members = [each.who.id for each in made if each.who and each.who.id in state.present]
        if members and made[0].purpose is Purpose.ACTION:
            set_up = SetUp(tuple(members), made[0].traits, made[0].difficulty)
            option = _option(state, set_up, _("as before"))
            options.setdefault(option.label, option)
    return list(options.values())
