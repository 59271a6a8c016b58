"""Asking, a stage at a time, for what the line of a check left open."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import AMOUNT, SIGNED
from gm_tracker.core.records import Character
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import has_words, is_number, read_number
from gm_tracker.games.vault.flows.check_line import (
    Outline,
    as_now,
    attribute_options,
    read_loose,
    skill_options,
    threshold_options,
)
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.checks import CIRCUMSTANCES, Check, Purpose, Threshold
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Stalker, trait
from gm_tracker.games.vault.text import rolls, terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text import phrases
from gm_tracker.text.language import _

_HIGHEST_USUAL_THRESHOLD = 99

ATTRIBUTE, SKILL = Key("attribute", str | Check), Key("skill", str | None)
AGAINST, MOVED_BY = Key("against", Threshold | None), Key("circumstances", int)


def ask_loose(ask: Asker, check: Check) -> list[Check]:
    return [_against(check, _ask_threshold(ask))]


def _against(check: Check, threshold: Threshold | None) -> Check:
    """A number that is past all use is most likely faces, typed one Enter too soon."""
    if threshold and threshold.value > max(_HIGHEST_USUAL_THRESHOLD, check.most):
        raise Refusal(VaultFault.THRESHOLD_OUT_OF_REACH, value=threshold.value, most=check.most)
    return replace(check, thresholds=(threshold,) if threshold else ())


def outlined_checks(ask: Asker, members: Sequence[int], outline: Outline) -> list[Check]:
    attribute, skill, threshold = outline
    threshold = as_now(ask.state, threshold)
    require(ask, members, combat.traits_needed(attribute, skill))
    stalkers = ask.state.characters(members)
    return [
        _against(combat.check_for(ask.state, each, Purpose.CHECK, attribute, skill), threshold)
        for each in stalkers
    ]


def ask_in_stages(ask: Asker, members: Sequence[int], is_titled: bool = False) -> list[Check]:
    stalkers = ask.state.characters(members)
    if is_titled:
        ask.set_title(_("A check by {name}").format(name=phrases.names(ask.state.who(members))))
    ask.involve(*members)
    attribute = _ask_attribute(ask, stalkers)
    if isinstance(attribute, Check):
        threshold = _ask_threshold(ask)
        return [_against(replace(attribute, who=each.who), threshold) for each in stalkers]
    skill = _ask_skill(ask, stalkers)
    require(ask, members, combat.traits_needed(attribute, skill))
    return outlined_checks(ask, members, Outline(attribute, skill, _ask_threshold(ask)))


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
            return [option(loose)]
        return found

    def option(loose: str | Check) -> Option[str | Check]:
        label = rolls.pool(loose) if isinstance(loose, Check) else loose
        return Option(label, loose, _("a check with loose numbers"))

    hint = _("An attribute, or loose numbers such as 4+2")
    return ask(
        ChoiceQuestion(
            key=ATTRIBUTE,
            option_for=option,
            caption=_("Attribute"),
            offer=options,
            hint=hint,
            rows=7,
        )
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

    return ask(
        ChoiceQuestion(
            key=SKILL,
            option_for=lambda skill: Option(terms.own_trait(skill or ""), skill),
            caption=_("Skill"),
            offer=options,
            rows=7,
        )
    )


def _ask_threshold(ask: Asker) -> Threshold | None:

    def options(text: str) -> list[Option[Threshold | None]]:
        if not is_number(text):
            return matching(text, threshold_options(ask, text))
        return [option(Threshold(read_number(text, AMOUNT)))]

    def option(threshold: Threshold | None) -> Option[Threshold | None]:
        return Option(
            _("Difficulty {value}").format(value=threshold and threshold.value), threshold
        )

    hint = _("A difficulty, a number, or a character’s attribute")
    threshold = ask(
        ChoiceQuestion(
            key=AGAINST, option_for=option, caption=_("Against"), offer=options, hint=hint, rows=7
        )
    )
    threshold = as_now(ask.state, threshold)
    return (
        threshold.moved(_ask_circumstances(ask)) if threshold and threshold.against else threshold
    )


def _ask_circumstances(ask: Asker) -> int:
    rungs = sorted(CIRCUMSTANCES.items(), key=lambda rung: rung[1] != 0)
    known = [Option(_(terms.RUNGS[rung]), change, phrases.signed(change)) for rung, change in rungs]

    def options(text: str) -> list[Option[int]]:
        if not is_number(text, signed=True):
            return matching(text, known)
        return [option(read_number(text, SIGNED))]

    def option(change: int) -> Option[int]:
        return Option(phrases.signed(change), change)

    return ask(
        ChoiceQuestion(key=MOVED_BY, option_for=option, caption=_("Circumstances"), offer=options)
    )
