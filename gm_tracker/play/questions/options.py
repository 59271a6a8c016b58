"""The options of a choice, and finding them by a few letters."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.public_names import known_as
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.matching import best_matches, starts_words
from gm_tracker.core.typed.names import fold
from gm_tracker.text.games import kind_of
from gm_tracker.text.language import _, in_every_language, pgettext
from gm_tracker.text.phrases import exit_name, quoted
from gm_tracker.text.rich import join

T = TypeVar("T")


class Option(NamedTuple, Generic[T]):
    label: str
    value: T
    detail: str = ""
    also: tuple[str, ...] = ()
    """Other names that find it."""
    if_clicked: T | None = None
    """A click may only be meant to look, so it gives this in place of the value."""


def _names(options: Sequence[Option[T]]) -> list[tuple[str, int]]:
    """Labels first, so that they win over another option's other names."""
    others = [(name, at) for at, each in enumerate(options) for name in each.also if name]
    return [(each.label, at) for at, each in enumerate(options)] + others


def matching(text: str, options: Sequence[Option[T]]) -> list[Option[T]]:
    found = best_matches(text, _names(options), lambda pair: pair[0])
    return [options[at] for at in dict.fromkeys(at for _name, at in found)]


def named(text: str, options: Sequence[Option[T]]) -> list[Option[T]]:
    """By the starts of words only. A name typed one key late must not find somebody else."""
    if not text.strip():
        return list(options)
    return [
        each
        for each in matching(text, options)
        if any(starts_words(text, name) for name in (each.label, *each.also))
    ]


def first_named(text: str, options: Sequence[Option[T]]) -> Option[T]:
    if not (found := named(text, options)):
        raise Refusal(Fault.NO_MATCH, text=text.strip())
    return found[0]


def take_name(words: Sequence[str], options: Sequence[Option[T]]) -> tuple[str, Sequence[str]]:
    """The leading words that spell one name, such as `big sal`, and the words after them."""
    spellings = [fold(name) for name, _at in _names(options)]
    for count in range(len(words), 1, -1):
        text = " ".join(words[:count])
        if any(fold(text) in each for each in spellings) and named(text, options):
            return text, words[count:]
    return words[0], words[1:]


def combatant_options(state: State, everyone: Iterable[Character]) -> list[Option[int]]:
    """Each is found by its name, what players call it, or its player's name."""

    def detail(each: Character) -> str:
        kind = kind_of(state.game, each)
        if not state.is_standing(each.id):
            return _("{kind}, down").format(kind=kind)
        exit = state.exit_of(each.id)
        hidden = _("Hidden") * is_hidden(state, each.id)
        return join([kind, exit_name(exit) if exit else hidden])

    called = ((each, known_as(state, each)) for each in everyone)
    return [
        Option(each.name, each.id, join([detail(each), quoted(alias)]), (alias, each.player))
        for each, alias in called
    ]


def means_all(word: str) -> bool:
    return fold(word) in in_every_language(lambda: pgettext("typed for the party", "all"))
