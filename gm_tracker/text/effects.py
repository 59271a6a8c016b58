"""Effects in words, and reading them as a GM types them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from gm_tracker.core.effects import EFFECT
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.matching import best_matches, starts_words
from gm_tracker.core.names import fold
from gm_tracker.core.numbers import as_digits, read_number
from gm_tracker.core.records import NO_TURN, Effect
from gm_tracker.core.value import Sheet
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, in_every_language, ngettext
from gm_tracker.text.phrases import signed

_AMOUNT = re.compile(r"(?:([+−–-])\s*|(?<![^\s\w]))([0-9]+)")
_FRENCH_AMOUNT = re.compile(r"([+-])([&é\"'(\-è_çà]+)(?=\s|$)")
_NEAR_ENOUGH = 0.3


class Number(NamedTuple):
    """Something that an effect can change."""

    key: str
    names: tuple[str, ...]
    """In every language."""
    takes_amount: bool = True


def number_name(words: GameWords, key: str) -> str:
    return _("no turn") if key == NO_TURN else words.number(key)


def effect_text(words: GameWords, effect: Effect) -> str:
    """As it can be typed."""
    name = number_name(words, effect.number)
    if not effect.amount:
        return name
    template = (
        _("{number} {amount} each turn")
        if effect.number in words.RECURRING
        else "{number} {amount}"
    )
    return template.format(number=name, amount=signed(effect.amount))


def effects_text(words: GameWords, effects: Iterable[Effect]) -> str:
    return ", ".join(effect_text(words, each) for each in effects)


def vocabulary(words: GameWords, sheets: Iterable[Sheet]) -> list[Number]:
    """The game's numbers, with those that the GM has named on these sheets."""

    def names(key: str) -> tuple[str, ...]:
        def said() -> str:
            return effect_text(words, Effect(key, 1)).replace(" +1", "")

        return tuple(dict.fromkeys((*in_every_language(said), *words.other_names(key))))

    keys = dict.fromkeys((*words.numbers(list(sheets)), NO_TURN))
    return [Number(key, names(key), key not in (NO_TURN, *words.FLAGS)) for key in keys]


def _split(text: str) -> tuple[str, int | None]:
    """The words and the amount, which may come before, after or among them."""
    text = _FRENCH_AMOUNT.sub(lambda found: found[1] + as_digits(found[2]), text)
    found = _AMOUNT.search(text)
    if found is None:
        return text.strip(" +−–-"), None
    amount = read_number(("-" if found[1] not in (None, "+") else "") + found[2], EFFECT)
    return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()), amount


def _meanings(typed: str, known: Sequence[Number]) -> list[Number]:
    named = [(name, each) for each in known for name in each.names]
    found = best_matches(typed, named, lambda pair: pair[0])
    return list(
        dict.fromkeys(each for name, each in found if not typed or starts_words(typed, name))
    )


def _unknown(typed: str, known: Sequence[Number], words: GameWords) -> Refusal:
    keys = {fold(name): each.key for each in known for name in each.names}
    nearest = get_close_matches(fold(typed), keys, 1, _NEAR_ENOUGH) or list(keys)
    return Refusal(Fault.NO_SUCH_EFFECT, text=typed, nearest=number_name(words, keys[nearest[0]]))


def completions(words: GameWords, known: Sequence[Number], text: str) -> list[Effect]:
    """What one effect could be, the likeliest first. One that lacks its amount has 0."""
    typed, amount = _split(text)
    if not (found := _meanings(typed, known)):
        raise _unknown(typed, known, words)
    if amount is not None:
        if not typed or not any(each.takes_amount for each in found):
            raise Refusal(Fault.NOT_AN_EFFECT, text=text)
        found = [each for each in found if each.takes_amount]
    return [Effect(each.key, amount or 0) for each in found]


def checked(words: GameWords, effect: Effect) -> Effect:
    if not effect.amount and effect.number not in (NO_TURN, *words.FLAGS):
        raise Refusal(Fault.NO_AMOUNT, number=number_name(words, effect.number))
    return effect


def read_effects(words: GameWords, known: Sequence[Number], text: str) -> tuple[Effect, ...]:
    """`damage +2, defence -1`."""
    typed = filter(str.strip, re.split("[,;]", text))
    return tuple(checked(words, completions(words, known, each)[0]) for each in typed)


def for_rounds_text(count: int) -> str:
    return ngettext("For {count} round", "For {count} rounds", count).format(count=count)
