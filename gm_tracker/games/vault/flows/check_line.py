"""Reading a check typed in one line, such as `ash dex attack 12`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import AMOUNT, DICE, SIGNED
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.numbers import as_digits, is_number, read_number
from gm_tracker.games.vault.rules import numbers
from gm_tracker.games.vault.rules.checks import DIFFICULTIES, Check, Threshold
from gm_tracker.games.vault.rules.sheets import ATTRIBUTES, SKILLS, Npc, Stalker
from gm_tracker.games.vault.text import terms
from gm_tracker.games.vault.text.numbers import number_key
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.checks import guests_named
from gm_tracker.play.questions.options import Option, named, take_name
from gm_tracker.text import phrases
from gm_tracker.text.language import _


class Outline(NamedTuple):
    """A check before it is known who makes it."""

    attribute: str
    skill: str | None
    threshold: Threshold | None

    def __str__(self) -> str:
        named = " + ".join(terms.own_trait(name) for name in (self.attribute, self.skill) if name)
        if self.threshold is None:
            return named
        return _("{dice}, need {threshold}").format(dice=named, threshold=self.threshold.value)


def attribute_options() -> list[Option[str]]:
    return [Option(terms.trait(name), name, also=(name,)) for name in ATTRIBUTES]


def skill_options(stalkers: Sequence[Character]) -> list[Option[str | None]]:
    own = [each.sheet.skills for each in stalkers if isinstance(each.sheet, Stalker)]
    bonuses = own[0] if len(own) == 1 else {}
    return [
        Option(
            terms.own_trait(name),
            name,
            phrases.signed(bonuses[name]) if name in bonuses else "",
            (name,),
        )
        for name in dict.fromkeys((*(name for skills in own for name in skills), *SKILLS))
    ]


def thresholds_of(state: State, character: Character) -> dict[str, Threshold]:
    """V4: the numbers of a non-player character that a check can be rolled against."""
    sheet = character.sheet
    if not isinstance(sheet, Npc):
        return {}
    fixed = {name: getattr(sheet, name) for name in ("defence", "attack", "initiative")}
    return {
        name: Threshold.of(numbers.fixed(state, character, number_key(name), value), name)
        for name, value in {
            **sheet.attributes,
            **fixed,
            "resistance": sheet.full_resistance,
        }.items()
    }


def as_now(state: State, threshold: Threshold | None) -> Threshold | None:
    """A character's number may have changed since it was chosen."""
    if not (threshold and threshold.against and threshold.trait):
        return threshold
    if (against := state.find(Character, threshold.against.id)) is None:
        raise Refusal(Fault.NEVER_CAME)
    now = thresholds_of(state, against).get(threshold.trait)
    return now.moved(threshold.circumstances) if now else threshold


def threshold_options(ask: Asker, text: str) -> list[Option[Threshold | None]]:
    state = ask.state
    return thresholds_among(state, (*state.characters(state.present), *guests_named(ask, text)))


def thresholds_among(state: State, others: Iterable[Character]) -> list[Option[Threshold | None]]:
    rungs = sorted(DIFFICULTIES.items(), key=lambda rung: rung[0] != "average")
    known: list[Option[Threshold | None]] = [
        Option(_(terms.RUNGS[rung]), Threshold(value), str(value)) for rung, value in rungs
    ]
    known.append(Option(_("No threshold"), None, _("only the total")))
    for each in others:
        known += [
            Option(f"{each.name} {terms.trait(name)}", threshold, str(threshold.value))
            for name, threshold in thresholds_of(state, each).items()
        ]
    return known


def read_loose(text: str) -> Check | None:
    """`4` or `4+2`: dice, and a bonus."""
    found = re.fullmatch(r"([0-9]+)\s*([+-]\s*[0-9]+)?", as_digits(text, signed=True).strip())
    if not found:
        return None
    return Check(dice=read_number(found[1], DICE), bonus=read_number(found[2] or "0", SIGNED))


def read_outlines(ask: Asker, stalkers: Sequence[Character], text: str) -> list[Outline]:
    """An attribute, perhaps a skill, then a threshold, which is Average if it is left out.

    The last word may still be unfinished, so it can give several.
    """
    first, *words = text.replace("+", " ").split() or [text]
    attributes = named(first, attribute_options())
    if not attributes:
        raise Refusal(Fault.UNKNOWN_TRAIT, text=first)
    average = Threshold(DIFFICULTIES["average"])
    if not words:
        return [Outline(each.value, None, average) for each in attributes]
    # A skill that only another of the party has counts 0, like any that a sheet lacks.
    attribute, options = attributes[0].value, skill_options([*stalkers, *ask.state.whole_party])
    name, rest = take_name(words, options)
    skills = [] if is_number(name) else named(name, options)
    if skills and not rest:
        found = [Outline(attribute, each.value, average) for each in skills]
        return found + [Outline(attribute, None, each) for each in _thresholds(ask, words)]
    skill, rest = (skills[0].value, rest) if skills else (None, words)
    if not (thresholds := _thresholds(ask, rest)):
        raise Refusal(Fault.UNKNOWN_TRAIT, text=rest[0])
    return [Outline(attribute, skill, each) for each in thresholds]


def _thresholds(ask: Asker, words: Sequence[str]) -> list[Threshold | None]:
    """A number, a difficulty, or a character's number with any circumstances after it."""
    if len(words) == 1 and is_number(words[0]):
        return [Threshold(read_number(words[0], AMOUNT))]
    options = threshold_options(ask, words[0])
    if found := named(" ".join(words), options):
        return [each.value for each in found]
    if len(words) < 2 or not is_number(words[-1], signed=True):
        return []
    moved = read_number(words[-1], SIGNED)
    against = (each.value for each in named(" ".join(words[:-1]), options))
    return [each.moved(moved) for each in against if each and each.against]
