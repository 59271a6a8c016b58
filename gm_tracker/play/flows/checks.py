"""How a check begins in every game: who rolls, and the same check by several."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from gm_tracker.core.dice.formulas import Formula, looks_like_formula, read_formula
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import GroupCheck
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.value import Value
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.free_dice import free_dice
from gm_tracker.play.flows.game_flows import CheckResult
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import (
    Option,
    combatant_options,
    first_named,
    means_all,
    named,
    take_name,
)
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.rich import join

T = TypeVar("T")
_MOST_GUESTS = 20
_LEAST_FOR_GUESTS = 2
"""Letters. A single one is a slip as often as a name."""


class Rollers(NamedTuple):
    members: tuple[int, ...]
    label: str
    rest: str
    """What follows the names on the line."""


class Opening(Value, Generic[T], frozen=True, omit_defaults=True):
    """The first line of a check is free dice, or what the game makes a check of."""

    formula: Formula | None = None
    check: T | None = None


def open_check(
    ask: Asker,
    key: Key[Opening[T]],
    hint: str,
    set_ups: Callable[[str], Sequence[Option[T]]],
    label: Callable[[T], str],
    roll: Callable[[Asker, T], Action],
) -> Action:
    """A formula comes first, but `d1` and `d2 wits` can also start with a name."""

    def checks(text: str) -> list[Option[Opening[T]]]:
        return [
            Option(each.label, Opening(check=each.value), each.detail) for each in set_ups(text)
        ]

    def option(opening: Opening[T]) -> Option[Opening[T]]:
        if opening.check is None:
            return Option(str(opening.formula), opening, _("free dice"))
        return Option(label(opening.check), opening, _("as before"))

    def options(text: str) -> list[Option[Opening[T]]]:
        if wanted := ask.suggestions.check:
            lines = (f"{who} {wanted}" for who in ([text] if text.strip() else _who_could(ask)))
            return [option for line in lines for option in checks(line)[:1]]
        if not looks_like_formula(text):
            return checks(text)
        try:
            formula = read_formula(text)
        except Refusal:
            if found := checks(text):
                return found
            raise
        return [option(Opening(formula)), *checks(text)]

    caption, hint = (_("Who rolls"), "") if ask.suggestions.check else (_("Who or what"), hint)
    chosen = ask(
        ChoiceQuestion(
            key=key, caption=caption, offer=options, option_for=option, hint=hint, rows=6
        )
    )
    if chosen.formula:
        return free_dice(ask, chosen.formula)
    assert chosen.check is not None
    return roll(ask, chosen.check)


def _who_could(ask: Asker) -> list[str]:
    """Give each of the party as it would be typed, the selected one first, and then all."""
    everyone = roller_candidates(ask.state, ask.suggestions.selection)
    party = [each.name for each in everyone if each.id in ask.state.party]
    return [*party, "all"] if len(party) > 1 else party


def roller_candidates(state: State, selection: Sequence[int]) -> list[Character]:
    """Everyone present, starting with the selection and whoever acts."""
    present = dict.fromkeys(state.present)
    first = (member for member in (*selection, *turns.acting(state)) if member in present)
    return state.characters(dict.fromkeys((*first, *present)))


def guests_named(ask: Asker, text: str) -> list[Character]:
    """Those of the library whom the first word could mean."""
    first = next(iter(text.split()), "")
    if len(first) < _LEAST_FOR_GUESTS or "," in text:
        return []
    guests = ask.guests.values()
    found = best_matches(first, guests, lambda each: each.name)
    found += best_matches(first, [each for each in guests if each.alias], lambda each: each.alias)
    return list({each.id: each for each in found}.values())[:_MOST_GUESTS]


def guest_options(
    ask: Asker, text: str, of_line: Callable[[Rollers], list[Option[T]]]
) -> list[Option[T]]:
    """The line read as a roll by someone in the library. They come after anyone who is present."""
    guests, options = guests_named(ask, text), []
    for rollers in read_rollers(ask.state, guests, (), text) if guests else ():
        # The same words may be a sound line for someone else.
        with suppress(Refusal):
            options += of_line(rollers)
    return [each._replace(detail=join([each.detail, _("from the library")])) for each in options]


def name_rollers(state: State, members: Sequence[int], rest: str = "") -> Rollers:
    there = (each for each in members if state.find(Character, each))
    return Rollers(tuple(members), str(names(state.who(there))), rest)


def read_rollers(
    state: State, able: Sequence[Character], selection: Sequence[int], text: str
) -> list[Rollers]:
    """Who the start of a line could mean: a name, `ash,bri`, or `all` for the party.

    With nothing typed, several who are selected come first.
    """
    options = combatant_options(state, able)
    ids = {each.id for each in able}
    words = re.sub(r"\s*,\s*", ", ", text).split()
    if not words:
        selected = [member for member in selection if member in ids]
        several = [name_rollers(state, selected)] if len(selected) > 1 else []
        return several + [Rollers((each.value,), each.label, "") for each in options]
    if means_all(words[0]):
        party = [member for member in state.party if member in ids and state.can_act(member)]
        if party:
            return [name_rollers(state, party, " ".join(words[1:]))]
    *settled, last = " ".join(words).split(",")
    before: list[int] = []
    for part in filter(str.strip, settled):
        before.append(first_named(part, _without(options, before)).value)
    if not last.split():
        return [name_rollers(state, before)] if before else []
    name, rest = take_name(last.split(), options)
    return [
        name_rollers(state, [*before, each.value], " ".join(rest))
        for each in named(name, _without(options, before))
    ]


def unnamed_rollers(
    state: State, able: Sequence[Character], selection: Sequence[int], text: str
) -> list[Rollers]:
    """A line that starts with a trait is for the selection."""
    first = read_rollers(state, able, selection, "")[:1]
    return [each._replace(rest=text) for each in first if text.strip()]


def _without(options: Sequence[Option[int]], members: Sequence[int]) -> list[Option[int]]:
    return [each for each in options if each.value not in members]


def together(state: State, members: Sequence[int], results: Sequence[CheckResult]) -> CheckResult:
    """One step for all, whose first event says who made it."""
    if len(results) == 1:
        return results[0]
    judged = list(zip(state.who(members), results, strict=True))
    summary = GroupCheck(
        tuple(who for who, result in judged if result.succeeded),
        tuple(who for who, result in judged if not result.succeeded),
    )

    def action(draft: Draft) -> None:
        draft.log(summary)
        for result in results:
            result.action(draft)

    return CheckResult(action, not summary.failed)
