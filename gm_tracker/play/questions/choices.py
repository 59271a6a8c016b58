"""Questions that are answered by picking an option."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.questions.base import Question, expect
from gm_tracker.play.questions.options import Option, matching

T = TypeVar("T")


class Navigation(Enum):
    BACK = auto()
    """As an option's value: take back the answer before."""


class Picked(NamedTuple):
    """The answer to a choice: what was typed, and which of the options that gave."""

    text: str = ""
    at: int = 0
    is_click: bool = False
    among: Sequence[Option[Any]] = ()
    """The options themselves, where they were shown. They need not be worked out again."""


class ChoiceQuestion(Question[T], frozen=True, kw_only=True):
    offer: Sequence[Option[T]] | Callable[[str], Sequence[Option[T]]]
    """A list to match against, or a function from the typed text to the options."""
    default: T | None = None
    """Comes first while nothing is typed."""
    was_answered: bool = False
    """The `default` is an earlier answer, even if it is None."""
    option_for: Callable[[T], Option[T]] | None = None
    """It words an earlier answer that had to be typed, so that Enter can keep it."""
    has_default: bool = True
    """Whether Enter alone takes the first option."""
    text: str = ""
    hint: str = ""
    note: str = ""
    rows: int = 5
    primary: str = ""
    """What Enter does, if that is more than going on."""
    shows_preview: bool = True
    no_effect: str = ""
    """What a preview says when nothing would change."""
    detail: Callable[[T], str] | None = None
    """It words the option in hand, in place of a preview."""

    def with_default(self, answer: T) -> Self:
        return replace(self, default=answer, has_default=True, was_answered=True)

    def options(self, text: str) -> Sequence[Option[T]]:
        found = self.offer(text) if callable(self.offer) else matching(text, self.offer)
        is_untouched = text.strip() in ("", self.text.strip())
        if not is_untouched or (self.default is None and not self.was_answered):
            return found
        is_listed = any(option.value == self.default for option in found)
        if self.option_for and self.default is not None and not is_listed:
            return [self.option_for(self.default), *found]
        return sorted(found, key=lambda option: option.value != self.default)

    def accept(self, answer: object) -> T:
        text, at, is_click, among = expect(answer, Picked)
        options: Sequence[Option[T]] = among or self.options(text)
        if not options and text.strip():
            raise Refusal(Fault.NO_MATCH, text=text.strip())
        if not 0 <= at < len(options):
            raise Refusal(Fault.NOTHING_CHOSEN)
        second_look = options[at].if_clicked if is_click else None
        return options[at].value if second_look is None else second_look


class SumQuestion(ChoiceQuestion[T], frozen=True, kw_only=True):
    """Built a term at a time: a click on an option adds to it, and a second click ends it."""


class EffectsQuestion(ChoiceQuestion[T], frozen=True, kw_only=True):
    """After a colon, its options complete the last effect that is being typed."""


class TargetQuestion(ChoiceQuestion[tuple[int, ...]], frozen=True, kw_only=True):
    names: Mapping[int, str]
    """Of everyone who was there, for a click on a row."""
    attackers: int = 1

    def clicked(self, text: str, member: int, adding: bool) -> tuple[str, bool]:
        """The text after a click on a combatant, and whether that is the whole answer."""
        if member not in self.names:
            raise Refusal(Fault.NOT_THERE_YET)
        so_far = [*filter(str.strip, text.split(",")[:-1]), self.names[member]]
        is_whole = len(so_far) >= self.attackers and not (adding and self.attackers == 1)
        return ", ".join(map(str.strip, so_far)) + ("" if is_whole else ", "), is_whole
