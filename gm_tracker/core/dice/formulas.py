"""Dice outside any rule, such as `3d6+2` or `1d8+2d4-1`."""

import re

from gm_tracker.core.dice.throws import check_count
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import AMOUNT, SIDES, SIGNED
from gm_tracker.core.typed.numbers import as_digits, read_number
from gm_tracker.core.value import Value

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)|([0-9]+))")


class Term(Value, frozen=True):
    count: int
    sides: int
    sign: int = 1


class Formula(Value, frozen=True):
    terms: tuple[Term, ...]
    bonus: int = 0

    @property
    def count(self) -> int:
        return sum(term.count for term in self.terms)

    @property
    def sides(self) -> tuple[int, ...]:
        """The sides of each die, in the order that the faces are given."""
        return tuple(term.sides for term in self.terms for _ in range(term.count))

    @property
    def most(self) -> int:
        highest = (term.count * (term.sides if term.sign > 0 else -1) for term in self.terms)
        return sum(highest) + self.bonus

    def __str__(self) -> str:
        dice = "".join(f"{term.sign * term.count:+}d{term.sides}" for term in self.terms)
        return dice.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


def _normalised(text: str) -> str:
    # Right after the d, a minus can only be a French keyboard's 6.
    return re.sub(
        r"\s*([+d-])\s*",
        r"\1",
        as_digits(re.sub("(?<=[dD])-", "6", text), signed=True).strip().lower(),
    )


def looks_like_formula(text: str) -> bool:
    return bool(re.match(r"[0-9]+d(?![a-z])|d[0-9]", _normalised(text)))


def read_formula(text: str) -> Formula:
    signed = "+" + _normalised(text).removeprefix("+")
    if _TERM.sub("", signed) or "d" not in signed:
        raise Refusal(Fault.NOT_A_FORMULA, text=text.strip())
    terms, bonus = [], 0
    for sign, count, sides, flat in _TERM.findall(signed):
        if flat:
            bonus += read_number(sign + flat, SIGNED)
        else:
            number = read_number(count or "1", AMOUNT)
            check_count(number)
            terms.append(Term(number, read_number(sides, SIDES), int(f"{sign}1")))
    formula = Formula(tuple(terms), SIGNED.check(bonus))
    check_count(formula.count)
    return formula
