"""Naming targets by a few letters, for attacks and for powers."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from gm_tracker.core.fight.targets import are_foes, is_enemy, out_of_reach
from gm_tracker.core.powers import Contest, Heals, Use
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold, stem
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.choices import TargetQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import (
    Option,
    combatant_options,
    first_named,
    means_all,
    named,
)
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.phrases import at_most, names, slot_name

Targets = tuple[int, ...]
TARGETS, _WHOM = Key("targets", Targets), Key("whom", Targets)
_MOST_NAMED = 12


class Usual(NamedTuple):
    """These targets come first, for this reason."""

    targets: Targets
    why: str


def aim_at(ask: Asker, members: Targets) -> None:
    # A roll need not name its target, and would still give a hidden one away.
    ask.involve(*members)
    ask.progress.targets = members


def earlier_targets(ask: Asker) -> Targets:
    earlier = ask.earlier(TARGETS) or ()
    return earlier if set(earlier) <= set(ask.state.present) else ()


def usual_aim(ask: Asker, able: Iterable[Character], last: Targets = ()) -> Usual:
    """An answer that was taken back comes first, then those of the `able` who are selected."""
    earlier, selection = earlier_targets(ask), set(ask.suggestions.selection)
    selected = tuple(each.id for each in able if each.id in selection) if selection else ()
    if selected and not earlier:
        # A click on a folded group selects all of it, and means one.
        is_group = ask.state.in_fight and selection == set(ask.state.order.slot_of(selected[0]))
        selected = selected[:1] if is_group else selected
        return Usual(selected, _("selected"))
    return Usual(earlier or last, _("as before"))


def names_of_everyone(state: State) -> dict[int, str]:
    return {who.id: who.name for who in state.who(state.present)}


def joint_option(state: State, members: Targets, detail: str) -> Option[Targets]:
    runs = ((who.name, len(list(run))) for who, run in groupby(state.who(members)))
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in runs]
    return Option(", ".join(at_most(parts, _MOST_NAMED)), members, detail)


def singly(state: State, everyone: Iterable[Character]) -> list[Option[Targets]]:
    options = combatant_options(state, everyone)
    return [Option(each.label, (each.value,), each.detail, each.also) for each in options]


def with_usual_first(
    state: State, usual: Usual, options: list[Option[Targets]]
) -> list[Option[Targets]]:
    if not usual.targets:
        return options
    others = (each for each in options if each.value != usual.targets)
    return [joint_option(state, *usual), *others]


def is_whole_name(text: str, others: Sequence[Option[Any]]) -> bool:
    return any(fold(option.label) == fold(text.strip()) for option in others)


def several(
    state: State, offer: Callable[[str], Sequence[Option[Targets]]], usual: Usual, text: str
) -> list[Option[Targets]]:
    """Names with commas between them. `offer` gives those that one name could be."""
    *settled, last = [text] if "," in text and is_whole_name(text, offer(text)) else text.split(",")
    before: Targets = ()

    def left(part: str) -> list[Option[Targets]]:
        return [each for each in offer(part) if not set(each.value) <= set(before)]

    def after(option: Option[Targets]) -> Targets:
        return tuple(dict.fromkeys((*before, *option.value)))

    for part in filter(str.strip, settled):
        before = after(first_named(part, left(part)))
    options = [
        joint_option(state, after(each), each.detail) if before else each
        for each in named(last, left(last))
    ]
    if last.strip():
        return options
    return with_usual_first(state, Usual(before, "") if before else usual, options)


def ask_whom(ask: Asker, usual: Targets) -> Targets:
    """For a step that was done to the selection, and is being corrected."""
    state = ask.state
    everyone = singly(state, state.characters(state.present))
    question = TargetQuestion(
        key=_WHOM,
        caption=_("On whom"),
        offer=partial(several, state, lambda text: everyone, Usual(usual, _("as before"))),
        hint=_("Click one, or type the start of a name"),
        names=names_of_everyone(state),
        shows_preview=False,
    )
    return ask(question)


def ask_power_targets(ask: Asker, user: Character, use: Use) -> Targets:
    """A kind's name with no number is all of that kind, and `all` is a whole side."""
    state = ask.state
    everyone = state.characters(state.present)
    others = (each for each in everyone if each.sheet and each.id != user.id)
    question = TargetQuestion(
        key=TARGETS,
        caption=_("On whom"),
        offer=partial(
            several, state, partial(_for_power, state, user, use), usual_aim(ask, others)
        ),
        hint=_("Click one, Ctrl+click more, or type names with commas"),
        names=names_of_everyone(state),
    )
    chosen = ask(question)
    chosen = tuple(ask.still_there(chosen) if _heals(use) else ask.still_up(chosen))
    aim_at(ask, chosen)
    return chosen


def _for_power(state: State, user: Character, use: Use, text: str) -> list[Option[Targets]]:
    contest = use.roll.contest if use.roll else Contest.OWN
    is_contested = contest is not Contest.OWN
    heals = _heals(use)
    everyone = [
        each
        for each in state.characters(state.present)
        if each.sheet and not (is_contested and each.id == user.id)
    ]

    def is_meant(each: Character) -> bool:
        is_friend = is_enemy(each) == is_enemy(user) and each.side is not Side.NEUTRAL
        return is_friend if heals and not is_contested else are_foes(each, user)

    meant = [each for each in everyone if is_meant(each)]
    is_numbered = any(map(str.isdigit, as_digits(text)))
    options = [
        option
        for some in (meant, [each for each in everyone if not is_meant(each)])
        for option in (
            *([] if is_numbered else _kinds(state, some)),
            *singly(state, sorted(some, key=partial(out_of_reach, state))),
        )
    ]
    standing = tuple(each.id for each in meant if _is_in_sight(state, each))
    is_all = means_all(text.strip())
    if len(standing) > 1 and (is_all or not text.strip()):
        side = Option(
            pgettext("targets", "All"), standing, str(names(state.who(standing))), (text,)
        )
        options.insert(0 if is_all or contest is Contest.RESISTED else 1, side)
    return options


def _is_in_sight(state: State, character: Character) -> bool:
    """One who is hidden is only a target by name, since it makes the whole exchange secret."""
    return not any(out_of_reach(state, character))


def _kinds(state: State, some: Sequence[Character]) -> list[Option[Targets]]:
    kinds: dict[str, Targets] = {}
    for each in (each for each in some if _is_in_sight(state, each)):
        kinds[stem(each.name)] = (*kinds.get(stem(each.name), ()), each.id)
    return [
        Option(slot_name(state.who(members)), members, _("all who still fight"), (name,))
        for name, members in kinds.items()
        if len(members) > 1
    ]


def _heals(use: Use) -> bool:
    return any(isinstance(each, Heals) and not each.on_user for each in use.outcomes)
