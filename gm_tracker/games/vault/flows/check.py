"""A check by one Stalker or by several: who rolls what, against which threshold."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.log.events import Event
from gm_tracker.core.powers import Contest, PowerRoll
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State
from gm_tracker.core.value import Value
from gm_tracker.games.vault.flows.check_line import (
    Outline,
    as_now,
    attribute_options,
    read_loose,
    read_outlines,
    skill_options,
)
from gm_tracker.games.vault.flows.check_stages import (
    ATTRIBUTE,
    SKILL,
    ask_in_stages,
    ask_loose,
    outlined_checks,
)
from gm_tracker.games.vault.flows.rolling import roll_check
from gm_tracker.games.vault.rules.actions import Checked, apply_check
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Threshold
from gm_tracker.games.vault.rules.sheets import Stalker
from gm_tracker.games.vault.text import rolls
from gm_tracker.games.vault.text.events import why
from gm_tracker.games.vault.text.numbers import number_key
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
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext

_USUAL_POOLS = range(2, 8)


class SetUp(Value, frozen=True, omit_defaults=True):
    """The first line of a check settles this much. The rest is asked a stage at a time."""

    members: tuple[int, ...] = ()
    outline: Outline | None = None
    loose: Check | None = None


_OPENING, WHO = Key("opening", Opening[SetUp]), Key("who", SetUp)


def check_events() -> tuple[type[Event], ...]:
    return (Checked,)


def check(ask: Asker) -> Action:
    ask.set_title(_("A check, or free dice"))
    hint = _("ash dex attack 12, all dex 10, 3d6+2")
    options, label = partial(_check_options, ask, ask.suggestions), partial(_label, ask.state)
    return open_check(ask, _OPENING, hint, options, label, _set_up_and_roll)


def check_lists(character: Character) -> Sequence[Sequence[Option[str | None]]]:
    attributes = [Option[str | None](each.label, each.value) for each in attribute_options()]
    skills = [Option[str | None](_("No skill"), None), *skill_options([character])]
    return [attributes, skills] if isinstance(character.sheet, Stalker) else []


def check_answers(member: int, chosen: Sequence[str | None]) -> Answers:
    """The threshold is left for the GM."""
    return {_OPENING: Opening(check=SetUp((member,))), ATTRIBUTE: chosen[0], SKILL: chosen[1]}


def _checks_of(ask: Asker, set_up: SetUp) -> list[Check]:
    if set_up.loose:
        return ask_loose(ask, set_up.loose)
    members = ask.still_up(set_up.members)
    if set_up.outline:
        return outlined_checks(ask, members, set_up.outline)
    return ask_in_stages(ask, members, is_titled=True)


def _label(state: State, set_up: SetUp) -> str:
    if set_up.loose:
        return rolls.pool(set_up.loose)
    rollers = name_rollers(state, set_up.members)
    return _outlined(rollers, set_up.outline).label if set_up.outline else rollers.label


def check_by(ask: Asker, member: int) -> CheckResult:
    if isinstance(ask.state.character(member).sheet, Stalker):
        due = ask_in_stages(ask, [member])
    else:
        # Whoever has fixed numbers is rolled for by a Stalker, or with loose numbers.
        hint = _("A Stalker, or loose numbers such as 4+2")
        offer = partial(_check_options, ask, Suggestions())
        question = ChoiceQuestion(
            key=WHO,
            caption=_("Who or what"),
            offer=offer,
            option_for=lambda set_up: Option(_label(ask.state, set_up), set_up),
            hint=hint,
        )
        due = _checks_of(ask, ask(question))
    due = [replace(each, is_for_power=True) for each in due]
    return roll_checks(ask, due)._replace(as_roll=_as_power_roll(member, due[0]))


def _as_power_roll(user: int, check: Check) -> PowerRoll:
    rolled = (*filter(None, (check.attribute, check.skill)),) or (check.dice, check.bonus)
    threshold = next(iter(check.thresholds), Threshold(0))
    if check.who and check.who.id != user and check.attribute:
        return PowerRoll(Contest.RESISTED, theirs=rolled, number=threshold.value)
    if threshold.against and threshold.trait and threshold.against.id != user:
        return PowerRoll(Contest.TRAIT, rolled, (number_key(threshold.trait),))
    return PowerRoll(Contest.OWN, rolled, number=threshold.value)


def roll_each(ask: Asker, due: Sequence[Check]) -> list[CheckRoll]:
    karma_spent = Counter[int]()
    ask.involve(*(who.id for check in due for who in (check.who, *check.opponents) if who))
    return ask.each(partial(roll_check, ask, line_of(each), each, karma_spent) for each in due)


def roll_checks(ask: Asker, due: Sequence[Check]) -> CheckResult:
    results = [
        CheckResult(partial(apply_check, roll=roll), not roll.failed)
        for roll in roll_each(ask, due)
    ]
    return together(ask.state, [each.who.id for each in due if each.who], results)


def line_of(check: Check) -> str:
    return path("check", check.who.id if check.who else 0)


def _set_up_and_roll(ask: Asker, set_up: SetUp) -> Action:
    due = _checks_of(ask, set_up)
    several = ngettext("{names} rolls {traits}", "{names} roll {traits}", len(due)).format(
        names=phrases.names([each.who for each in due if each.who]), traits=rolls.traits(due[0])
    )
    ask.set_title(several if len(due) > 1 else why(due[0]))
    return roll_checks(ask, due).action


def _check_options(ask: Asker, suggestions: Suggestions, text: str) -> list[Option[SetUp]]:
    state = ask.state
    stalkers = [
        each
        for each in roller_candidates(state, suggestions.selection)
        if isinstance(each.sheet, Stalker)
    ]
    if loose := read_loose(text):
        return [_loose_option(loose)]
    rollers = read_rollers(state, stalkers, suggestions.selection, text)
    again = _made_before(state, suggestions)
    if not text.strip():
        staged = [option for each in rollers for option in _of_line(ask, each)]
        return [
            *staged[:1],
            *again,
            *staged[1:],
            *(_loose_option(Check(dice=n)) for n in _USUAL_POOLS),
        ]
    rollers = rollers or unnamed_rollers(state, stalkers, suggestions.selection, text)
    if (
        rollers
        and rollers[0].rest == text
        and not named(text.replace("+", " ").split(" ")[0], attribute_options())
    ):
        rollers = []

    def of_guest(guest: Rollers) -> list[Option[SetUp]]:
        rolls_dice = isinstance(state.character(guest.members[0]).sheet, Stalker)
        return _of_line(ask, guest) if rolls_dice else []

    options = [option for each in rollers for option in _of_line(ask, each)]
    return [*options, *guest_options(ask, text, of_guest)]


def _of_line(ask: Asker, rollers: Rollers) -> list[Option[SetUp]]:
    if not rollers.rest:
        return [Option(rollers.label, SetUp(rollers.members))]
    outlines = read_outlines(ask, ask.state.characters(rollers.members), rollers.rest)
    return [_outlined(rollers, each) for each in outlines]


def _outlined(rollers: Rollers, outline: Outline, detail: str = "") -> Option[SetUp]:
    label = _("{name}: {what}").format(name=rollers.label, what=outline)
    against = outline.threshold and outline.threshold.against
    set_up = SetUp(rollers.members, outline)
    return Option(label, set_up, detail or (against.name if against else ""))


def _made_before(state: State, suggestions: Suggestions) -> list[Option[SetUp]]:
    options: dict[str, Option[SetUp]] = {}
    for events in suggestions.recent:
        made = [each.roll.check for each in events if isinstance(each, Checked)]
        members = [each.who.id for each in made if each.who and each.who.id in state.present]
        threshold = next(iter(made[0].thresholds), None)
        is_there = not (threshold and threshold.against) or threshold.against.id in state.present
        if members and made[0].attribute and is_there:
            outline = Outline(made[0].attribute, made[0].skill, as_now(state, threshold))
            option = _outlined(name_rollers(state, members), outline, _("as before"))
            options.setdefault(option.label, option)
    return list(options.values())


def _loose_option(check: Check) -> Option[SetUp]:
    return Option(rolls.pool(check), SetUp(loose=check), _("a check with loose numbers"))
