"""A check by one Stalker or by several: who rolls what, against which threshold."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.events import Event
from gm_tracker.core.limits import AMOUNT, SIGNED
from gm_tracker.core.names import clean_name, fold
from gm_tracker.core.numbers import has_words, is_number, read_number
from gm_tracker.core.powers import Contest, PowerRoll
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State
from gm_tracker.games.vault.flows.check_line import (
    Outline,
    attribute_options,
    read_loose,
    read_outlines,
    skill_options,
    threshold_options,
    thresholds_of,
)
from gm_tracker.games.vault.flows.rolling import roll_check
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import Checked, apply_check
from gm_tracker.games.vault.rules.checks import CIRCUMSTANCES, Check, CheckRoll, Purpose, Threshold
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Stalker, trait
from gm_tracker.games.vault.text import rolls, terms
from gm_tracker.games.vault.text.events import why
from gm_tracker.games.vault.text.numbers import number_key
from gm_tracker.play.choices import ChoiceQuestion
from gm_tracker.play.flow import Asker, Flow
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
from gm_tracker.play.game_flows import CheckResult, Suggestions
from gm_tracker.play.options import Option, matching, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext

_USUAL_POOLS = range(2, 8)
_HIGHEST_USUAL_THRESHOLD = 99


def check_events() -> tuple[type[Event], ...]:
    return (Checked,)


def check(ask: Asker, suggestions: Suggestions) -> Action:
    ask.set_title(_("A check, or free dice"))
    hint = _("ash dex attack 12, all dex 10, a name alone, 4+2, or 3d6+2")
    offer = partial(_openings, ask, suggestions)
    flow = ask(ChoiceQuestion(key="what", caption=_("Who or what"), offer=offer, hint=hint, rows=6))
    return flow(ask)


def check_by(ask: Asker, member: int) -> CheckResult:
    if isinstance(ask.state.character(member).sheet, Stalker):
        due = _by_stages(ask, [member])
    else:
        # Whoever has fixed numbers is rolled for by a Stalker, or with loose numbers.
        hint = _("A Stalker, or loose numbers such as 4+2")
        offer = partial(_check_options, ask, Suggestions())
        due = ask(ChoiceQuestion(key="who", caption=_("Who or what"), offer=offer, hint=hint))(ask)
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
    return f"check/{check.who.id if check.who else 0}"


def check_flow(ask: Asker, due: Sequence[Check]) -> Action:
    several = ngettext("{names} rolls {traits}", "{names} roll {traits}", len(due)).format(
        names=phrases.names([each.who for each in due if each.who]), traits=rolls.traits(due[0])
    )
    ask.set_title(several if len(due) > 1 else why(due[0]))
    return roll_checks(ask, due).action


SetUp = Callable[[Asker], list[Check]]
"""Asks whatever the first line left open."""


def _openings(ask: Asker, suggestions: Suggestions, text: str) -> list[Option[Flow]]:
    return with_free_dice(text, partial(_check_options, ask, suggestions, text), check_flow)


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
        return [Option(rollers.label, partial(_by_stages, members=rollers.members, is_titled=True))]
    outlines = read_outlines(ask, ask.state.characters(rollers.members), rollers.rest)
    return [_outlined(rollers, each) for each in outlines]


def _outlined(rollers: Rollers, outline: Outline, detail: str = "") -> Option[SetUp]:
    label = _("{name}: {what}").format(name=rollers.label, what=outline)
    against = outline.threshold and outline.threshold.against
    set_up = partial(_checks, members=rollers.members, outline=outline)
    return Option(label, set_up, detail or (against.name if against else ""))


def _made_before(state: State, suggestions: Suggestions) -> list[Option[SetUp]]:
    options: dict[str, Option[SetUp]] = {}
    for events in suggestions.recent:
        made = [each.roll.check for each in events if isinstance(each, Checked)]
        members = [each.who.id for each in made if each.who and each.who.id in state.present]
        threshold = next(iter(made[0].thresholds), None)
        is_there = not (threshold and threshold.against) or threshold.against.id in state.present
        if members and made[0].attribute and is_there:
            outline = Outline(made[0].attribute, made[0].skill, _as_now(state, threshold))
            option = _outlined(name_rollers(state, members), outline, _("as before"))
            options.setdefault(option.label, option)
    return list(options.values())


def _as_now(state: State, threshold: Threshold | None) -> Threshold | None:
    """A character's number may have changed since."""
    if not (threshold and threshold.against and threshold.trait):
        return threshold
    now = thresholds_of(state, state.character(threshold.against.id)).get(threshold.trait)
    return now.moved(threshold.circumstances) if now else threshold


def _loose_option(check: Check) -> Option[SetUp]:
    return Option(
        rolls.pool(check), partial(_loosely, check=check), _("a check with loose numbers")
    )


def _loosely(ask: Asker, check: Check) -> list[Check]:
    return [_against(check, _ask_threshold(ask))]


def _against(check: Check, threshold: Threshold | None) -> Check:
    """A number that is past all use is most likely faces, typed one Enter too soon."""
    if threshold and threshold.value > max(_HIGHEST_USUAL_THRESHOLD, check.most):
        raise Refusal(VaultFault.THRESHOLD_OUT_OF_REACH, value=threshold.value, most=check.most)
    return replace(check, thresholds=(threshold,) if threshold else ())


def _checks(ask: Asker, members: Sequence[int], outline: Outline) -> list[Check]:
    attribute, skill, threshold = outline
    require(ask, members, [*filter(None, (attribute, skill))])
    stalkers = ask.state.characters(members)
    return [
        _against(combat.check_for(ask.state, each, Purpose.CHECK, attribute, skill), threshold)
        for each in stalkers
    ]


def _by_stages(ask: Asker, members: Sequence[int], is_titled: bool = False) -> list[Check]:
    stalkers = ask.state.characters(members)
    if is_titled:
        ask.set_title(_("A check by {name}").format(name=phrases.names(ask.state.who(members))))
    ask.involve(*members)
    attribute = _ask_attribute(ask, stalkers)
    if isinstance(attribute, Check):
        threshold = _ask_threshold(ask)
        return [_against(replace(attribute, who=each.who), threshold) for each in stalkers]
    skill = _ask_skill(ask, stalkers)
    require(ask, members, [*filter(None, (attribute, skill))])
    return _checks(ask, members, Outline(attribute, skill, _ask_threshold(ask)))


def _ask_attribute(ask: Asker, stalkers: Sequence[Character]) -> str | Check:
    def dice(name: str) -> str:
        sheet = stalkers[0].sheet
        count = trait(sheet, name) if isinstance(sheet, Stalker) and len(stalkers) == 1 else None
        return phrases.dice(count) if count else ""

    known = [
        Option[str | Check](each.label, each.value, dice(each.value), each.also)
        for each in attribute_options()
    ]

    def options(text: str) -> list[Option[str | Check]]:
        found = matching(text, known)
        if not found and (loose := read_loose(text)):
            return [Option(rolls.pool(loose), loose, _("a check with loose numbers"))]
        return found

    hint = _("An attribute, or loose numbers such as 4+2")
    return ask(
        ChoiceQuestion(key="attribute", caption=_("Attribute"), offer=options, hint=hint, rows=7)
    )


def _ask_skill(ask: Asker, stalkers: Sequence[Character]) -> str | None:
    known = [Option[str | None](_("No skill"), None), *skill_options(stalkers)]

    def options(text: str) -> list[Option[str | None]]:
        found = matching(text, known)
        is_new = all(fold(option.label) != fold(text.strip()) for option in found)
        if is_new and has_words(text):
            found.append(
                Option(clean_name(text), terms.skill_key(clean_name(text)), _("a new skill"))
            )
        return found

    return ask(ChoiceQuestion(key="skill", caption=_("Skill"), offer=options, rows=7))


def _ask_threshold(ask: Asker) -> Threshold | None:

    def options(text: str) -> list[Option[Threshold | None]]:
        if not is_number(text):
            return matching(text, threshold_options(ask, text))
        value = read_number(text, AMOUNT)
        return [Option(_("Difficulty {value}").format(value=value), Threshold(value))]

    hint = _("A difficulty, a number, or a character’s attribute")
    threshold = ask(
        ChoiceQuestion(key="against", caption=_("Against"), offer=options, hint=hint, rows=7)
    )
    return (
        threshold.moved(_ask_circumstances(ask)) if threshold and threshold.against else threshold
    )


def _ask_circumstances(ask: Asker) -> int:
    rungs = sorted(CIRCUMSTANCES.items(), key=lambda rung: rung[1] != 0)
    known = [Option(_(terms.RUNGS[rung]), change, phrases.signed(change)) for rung, change in rungs]

    def options(text: str) -> list[Option[int]]:
        if not is_number(text, signed=True):
            return matching(text, known)
        change = read_number(text, SIGNED)
        return [Option(phrases.signed(change), change)]

    return ask(ChoiceQuestion(key="circumstances", caption=_("Circumstances"), offer=options))
