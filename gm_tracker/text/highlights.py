"""What is worth telling again of an evening, as a sentence each."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from msgspec import Struct

from gm_tracker.core.log.events import Deed, Event, Exited, Note
from gm_tracker.core.records import Exit, Who
from gm_tracker.text.counting import aloud
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import deed_template, name, quoted
from gm_tracker.text.rich import Rich, fill

_LONGEST_QUOTE = 300


class Weight(IntEnum):
    """Where a fight would run long, the lightest are left out first."""

    COLOUR = 1
    NOTABLE = 2
    TURNING = 3
    TELLING = 4


class Highlight(Struct, frozen=True):
    weight: Weight
    text: str
    repeated: Callable[[int], str] | None = None
    """It words several of these in a row. Without it, they are told once."""
    kind: object = None
    """Those of one kind count as the same, though their words differ."""
    round: int = 0


class Attempt(Struct, frozen=True):
    """A check, as a story tells it."""

    who: Who | None
    what: str
    """These are the traits that were rolled."""
    succeeded: bool | None
    """None if there was nothing to reach, or a contest was tied."""
    outcome: str = ""
    """A game has this where it has more to say than success or failure."""


def quoted_briefly(text: str) -> str:
    words = " ".join(text.split())
    return quoted(words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…")


def with_words(sentence: str, words: str) -> Rich:
    """End a sentence, with the reason or the description that was given for it."""
    template = _("{sentence}: {words}.") if words else "{sentence}."
    if words.rstrip().endswith((".", "!", "?", "…")):
        template = _("{sentence}: {words}")
    return fill(template, sentence=sentence, words=quoted_briefly(words))


def described(event: Event, attacker: Who, targets: Sequence[Who]) -> Iterator[Highlight]:
    if event.narration:
        template = (
            _("{name} strikes {targets}")
            if event.victims
            else _("{name} goes for {targets}, and misses")
        )
        said = fill(template, name=name(attacker), targets=aloud(event.victims or targets))
        yield Highlight(Weight.TELLING, with_words(said, event.narration))


def highlights(event: Event) -> Iterator[Highlight]:
    """Of the events that every game has."""
    match event:
        case Note(text):
            yield Highlight(Weight.TURNING, with_words(_("The GM notes"), text))
        case Exited(who, Exit.FLED):
            said = ngettext("{names} flees.", "{names} flee.", len(who))
            yield Highlight(Weight.TELLING, fill(said, names=aloud(who)))
        case Exited(who, Exit.SURRENDERED):
            said = ngettext("{names} surrenders.", "{names} surrender.", len(who))
            yield Highlight(Weight.TELLING, fill(said, names=aloud(who)))
        case Deed():
            weight = Weight.TELLING if event.description else Weight.NOTABLE
            yield Highlight(weight, with_words(_deed(event), event.description))


def _deed(deed: Deed) -> Rich:
    template = deed_template(deed, _("{name} tries {what}, in vain"))
    return fill(template, name=name(deed.who), what=deed.what, targets=aloud(deed.reached))
