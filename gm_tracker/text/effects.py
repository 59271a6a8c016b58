"""Effects and conditions in words."""

from collections.abc import Iterable

from gm_tracker.core.conditions import NO_TURN, Condition, Effect
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join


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


def condition_name(words: GameWords, condition: Condition) -> str:
    return words.condition(condition.name) if condition.builtin else condition.name


def what_it_does(words: GameWords, condition: Condition) -> str:
    granted = words.attack_text(condition.attack) if condition.attack else ""
    secret = _("secret") if condition.is_secret else ""
    return str(join([effects_text(words, condition.effects), granted, secret], ", "))


def for_rounds_text(count: int) -> str:
    return ngettext("For {count} round", "For {count} rounds", count).format(count=count)
