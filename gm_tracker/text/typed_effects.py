"""Reading effects as a GM types them, such as `damage +2, defence -1`."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from gm_tracker.core.conditions import NO_TURN, Effect
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.effects import EFFECT
from gm_tracker.core.game import Game
from gm_tracker.core.typed.matching import best_matches, starts_words
from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import TOP_ROW_KEYS, as_digits, read_number
from gm_tracker.core.value import Sheet
from gm_tracker.text.effects import (
    effect_text,
    number_name,
)
from gm_tracker.text.games import GameWords, words_for
from gm_tracker.text.language import in_every_language

_AMOUNT = re.compile(r"(?:([+−–-])\s*|(?<![^\s\w]))([0-9]+)")
_FRENCH_AMOUNT = re.compile(rf"([+-])([{re.escape(TOP_ROW_KEYS)}]+)(?=\s|$)")
_NEAR_ENOUGH = 0.3


class Number(NamedTuple):
    """Something that an effect can change."""

    key: str
    names: tuple[str, ...]
    """In the language in use, then in the others."""
    takes_amount: bool = True


def builtin_condition(game: Game, typed: str) -> str | None:
    """The key of the game's own condition of that name, in any language."""
    for key in game.conditions:
        if fold(typed) in (
            key,
            *map(fold, in_every_language(partial(words_for(game).condition, key))),
        ):
            return key
    return None


def vocabulary(words: GameWords, sheets: Iterable[Sheet]) -> list[Number]:
    """The game's numbers, with those that the GM has named on these sheets."""

    def names(key: str) -> tuple[str, ...]:
        def said() -> str:
            return effect_text(words, Effect(key, 1)).replace(" +1", "")

        return tuple(dict.fromkeys((said(), *in_every_language(said), *words.other_names(key))))

    keys = dict.fromkeys((*words.numbers(list(sheets)), NO_TURN))
    return [Number(key, names(key), key not in (NO_TURN, *words.FLAGS)) for key in keys]


def _split(text: str) -> tuple[str, int | None]:
    """The words and the amount, which may come before, after or among them."""
    text = _FRENCH_AMOUNT.sub(lambda found: found[1] + as_digits(found[2]), text)
    found = _AMOUNT.search(text)
    if found is None:
        return text.strip(" +−–-"), None
    if re.search("[+−–-] ?[0-9]", text[found.end() :]):
        raise Refusal(Fault.EFFECTS_RUN_ON, text=text)
    amount = read_number(("-" if found[1] not in (None, "+") else "") + found[2], EFFECT)
    return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()), amount


def _meanings(typed: str, known: Sequence[Number]) -> list[Number]:
    """A whole name wins. Then the language in use decides if it can, and else any other."""
    if exact := [each for each in known if fold(typed) in map(fold, each.names)]:
        return exact
    for count in (1, None):
        named = [(name, each) for each in known for name in each.names[:count]]
        found = best_matches(typed, named, lambda pair: pair[0])
        if meant := [each for name, each in found if not typed or starts_words(typed, name)]:
            return list(dict.fromkeys(meant))
    return []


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
