"""The question that asks for dice, and reading what is typed in answer."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.dice.field import TOTAL_MARKS, read_dice_field, read_faces, roll_exactly
from gm_tracker.core.dice.throws import Called, Dice, Faces, KnownDice, Source, Throw
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import DICE
from gm_tracker.core.log.events import Roll
from gm_tracker.core.typed.numbers import as_digits, is_number, read_number
from gm_tracker.play.questions.adjustments import Dial, Switch
from gm_tracker.play.questions.base import Question, expect
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.shown import Die, Odds, Shown
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned

R = TypeVar("R", bound=Roll)

_CHANGE = re.compile(r"\s*([+−-])(\S{1,3}?)\s*([dD]?)\s*")


class Landed(NamedTuple):
    """The answer to a question for dice: their faces, or a total that was called."""

    faces: Faces
    source: Source = Source.TYPED
    total: int = 0
    is_players: bool = False
    """Whether its player has just sent it, and so can be asked what to do about it."""
    basis: tuple[int, ...] = ()
    bonus: int = 0
    """A stored total keeps these two from its question."""

    def followed_by(self, more: "Landed") -> "Landed":
        if more.source is Source.CALLED:
            return more
        return Landed(self.faces + more.faces, self.source.mixed_with(more.source))

    def as_throw(self) -> Throw:
        is_called = self.source is Source.CALLED
        return Called(self.total) if is_called else KnownDice(self.faces, self.source)


DICE_KEY = Key("dice", Landed)
_MORE = Key("more", Landed)


class Call(Struct, frozen=True):
    """What the table is told of dice that are waited for. Its text names nobody."""

    template: str
    """With `{name}` and `{dice}`."""
    dice: str
    own_dice: str = ""
    """The same without the number that an opponent sets, where that differs."""
    heading: str = ""
    """For the player who rolls. It may have `{names}`, which are those of `others`."""
    others: tuple[int, ...] = ()
    asks: str = "{dice}"
    """What that player is to do."""
    why: str = ""


class DiceQuestion(Question[Landed], Generic[R], frozen=True, kw_only=True):
    line: str
    """Shared by the throws of one roll. Their keys and its settings' start with it."""
    name: str = ""
    """Its initial jumps to this line."""
    label: str = ""
    """The caption for a line among several."""
    announce: str
    """What to tell the player before the throw."""
    call: Call | None = None
    is_enemys: bool = False
    table: tuple[Die, ...]
    """The dice that are there already, then an empty place for each that is asked for."""
    rule: Callable[[Throw], R]
    """Serves the preview and the real roll alike."""
    show: Callable[[R], Shown]
    default: Landed | None = None
    total_means: str
    bonus: int = 0
    """A called total includes this, so in a replay the total follows it."""
    basis: tuple[int, ...] = ()
    """A called total holds only while these stay the same. By default, that is the dice."""
    needs_total: bool = False
    in_waves: bool = False
    """Whether a face can call for more dice."""
    asking: str = ""
    """Which dice are meant, when they come in waves."""
    counted: Callable[[int], str] = phrases.dice
    """It words a number of dice of the sort that is asked for."""
    reasons: tuple[str, ...] = ()
    sum_lines: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    no_effect: str = ""
    switches: tuple[Switch, ...] = ()
    dial: Dial | None = None
    extra: Dial | None = None
    """How many dice the GM has added or taken away."""
    odds: Callable[[], Odds | None] | None = None

    @property
    def sides(self) -> list[int]:
        return [die.sides for die in self.table if die.face is None]

    def roll(self, landed: Landed) -> R:
        return roll_exactly(self.rule, landed.as_throw())

    def accept(self, answer: object) -> Landed:
        landed = expect(answer, Landed)
        self.roll(landed)
        return landed

    def as_stored(self, landed: Landed) -> Landed:
        if landed.source is Source.CALLED:
            return landed._replace(is_players=False, basis=self._basis, bonus=self.bonus)
        return landed._replace(is_players=False)

    @property
    def _basis(self) -> tuple[int, ...]:
        return self.basis or (len(self.table),)

    def fitted(self, stored: Landed) -> Landed:
        """Of dice to spare, the first ones count."""
        if stored.source is Source.CALLED:
            return Landed((), Source.CALLED, stored.total + self.bonus - stored.bonus)
        return Landed(stored.faces[: len(self.sides)], stored.source)

    def still_takes(self, answer: Landed) -> bool:
        if answer.source is Source.CALLED:
            return answer.basis == self._basis
        return answer.source is Source.AUTOMATIC or len(answer.faces) >= len(self.sides)

    def beyond(self, known: Landed) -> Self:
        """Ask only for the dice that a larger pool needs besides the `known` ones."""
        owed = self.sides[len(known.faces) :]

        def rule(throw: Throw) -> R:
            if isinstance(throw, Called):
                return self.rule(throw)
            faces = tuple(throw.throw(1, sides)[0] for sides in owed)
            return self.roll(known.followed_by(Landed(faces, throw.source)))

        note = _("This roll now needs {dice} more.").format(dice=self.counted(len(owed)))
        return replace(
            self,
            key=_MORE.of(self.key),
            table=self.so_far(self.spelling(known)),
            rule=rule,
            default=None,
            asking="",
            notes=(toned(note, Tone.ACCENT), *self.notes),
        )

    def thrown(self, dice: Dice) -> Landed:
        if self.needs_total:
            raise Refusal(Fault.TOTAL_NEEDED)
        return Landed(tuple(dice.throw(1, sides)[0] for sides in self.sides), Source.THROWN)

    def spelling(self, landed: Landed) -> str:
        if landed.source is Source.CALLED:
            return f"={landed.total}"
        if any(die.sides > 10 for die in self.table):
            return phrases.faces(landed.faces)
        return "".join(str(face % 10) for face in landed.faces)

    def read(self, text: str) -> Landed:
        """A default that was left as it is keeps its source."""
        if self.default and text == self.spelling(self.default):
            return self.accept(self.default)
        if self.needs_total and text.strip() and not text.strip().startswith(TOTAL_MARKS):
            text = f"={text}"
        try:
            throw = read_dice_field(text, self._most_sides, len(self.sides))
            if isinstance(throw, Called):
                return self.accept(Landed((), Source.CALLED, throw.total))
            return self.accept(Landed(throw.faces))
        except Refusal as refusal:
            if self.needs_total and refusal.reason is Fault.TOTAL_TOO_HIGH:
                raise Refusal(Fault.NOT_A_NEW_TOTAL, field=None, **refusal.details) from None
            raise self._with_hint(refusal, text) from None

    def _with_hint(self, refusal: Refusal, text: str) -> Refusal:
        """Digits that are no throw may be a total, if these dice can make it."""
        if self.in_waves and refusal.reason is Fault.TOO_MANY_FACES:
            return Refusal(Fault.TOO_MANY_FOR_THIS_WAVE, field=None, **refusal.details)
        digits = as_digits(text).strip()
        is_misread = refusal.reason in (Fault.TOO_FEW_FACES, Fault.NO_SUCH_FACE)
        if is_misread and re.fullmatch("[1-9][0-9]|[7-9]", digits):
            with suppress(Refusal):
                self.accept(Landed((), Source.CALLED, int(digits)))
                if refusal.reason is Fault.NO_SUCH_FACE:
                    return Refusal(Fault.ONLY_A_TOTAL, text=digits, sides=self._most_sides)
                given, needed = len(digits), refusal.details["needed"]
                return Refusal(Fault.TOO_FEW_OR_TOTAL, text=digits, given=given, needed=needed)
        return refusal

    @property
    def _most_sides(self) -> int:
        return max((die.sides for die in self.table), default=6)

    def so_far(self, text: str) -> tuple[Die, ...]:
        """The table, with the faces that have been typed."""
        typed: Iterator[int] = iter(())
        with suppress(Refusal):
            typed = iter(read_faces(text, self._most_sides, len(self.sides)))

        def filled(die: Die) -> Die:
            face = next(typed, None)
            return die._replace(face=face if face and face <= die.sides else None)

        return tuple(die if die.face else filled(die) for die in self.table)

    def faces_in(self, text: str, dice: int | None = None) -> Faces:
        """Give those of `text` that have a place among the first `dice` of the table."""
        pairs = zip(self.so_far(text)[:dice], self.table, strict=False)
        return tuple(typed.face for typed, was in pairs if typed.face and not was.face)

    def spelt_at(self, text: str, die: int) -> tuple[int, int] | None:
        """Give where the face of that die of the table starts in `text`, and where it ends."""
        shown, faces = self.so_far(text), self.faces_in(text, die + 1)
        spelt = self.spelling(Landed(faces))
        if not (die < len(shown) and shown[die].face and faces and text.startswith(spelt)):
            return None
        return len(spelt) - len(self.spelling(Landed(faces[-1:]))), len(spelt)

    def still_meant(self, text: str, changed: "DiceQuestion[Any]") -> str:
        """When the pool has `changed`, drop the faces from the first that would change its sort."""
        faces: list[int] = []
        for typed, was, now in zip(self.so_far(text), self.table, changed.table, strict=False):
            if was.face is None and typed.face:
                if typed.special != now.special:
                    return self.spelling(Landed(tuple(faces)))
                faces.append(typed.face)
        return text


def begins_dice_change(text: str) -> bool:
    """Whether a `d` typed now would make `+2d` or `-1d`."""
    found = _CHANGE.fullmatch(text)
    return bool(found and is_number(found[2]))


def dice_change(text: str) -> int | None:
    found = _CHANGE.fullmatch(text)
    if not (found and found[3] and is_number(found[2])):
        return None
    return read_number(found[2], DICE) * (1 if found[1] == "+" else -1)


def is_unfinished(refusal: Refusal) -> bool:
    """Whether more typing could mend it, so that it is too soon to complain."""
    too_few = (Fault.TOO_FEW_FACES, Fault.TOO_FEW_OR_TOTAL)
    return refusal.reason in (Fault.NO_FACES, Fault.NO_NUMBER, *too_few)


def whole_rolls(rolls: Mapping[Key[Landed], Roll]) -> dict[Key[Landed], Roll]:
    """Waves that are thrown in one go are logged as the one roll that they make."""
    following = [*list(rolls.values())[1:], None]
    return {
        key: roll
        for (key, roll), later in zip(rolls.items(), following, strict=False)
        if not (later and roll.is_part_of(later))
    }
