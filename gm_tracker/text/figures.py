"""The working of numbers that effects have changed."""

from collections.abc import Iterable
from fractions import Fraction

from gm_tracker.core.figures import Figure, Influence, affected
from gm_tracker.core.records import Who
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.phrases import signed, slot_name


def influence_name(words: GameWords, influence: Influence) -> str:
    """Players are given a secret one without its name."""
    if influence.builtin:
        return words.condition(influence.name)
    return influence.name or _("GM’s change")


def causes(words: GameWords, figure: Figure) -> str:
    """`Claws +2, Drunk −3, stops at 1`."""
    said = [
        (_("{condition} switched off") if each.is_off else "{condition} {amount}").format(
            condition=influence_name(words, each.influence), amount=signed(each.amount)
        )
        for each in figure.modifiers
    ]
    if figure.is_stopped:
        said.append(_("stops at {bound}").format(bound=figure.value))
    return ", ".join(said)


def workings(words: GameWords, figures: Iterable[Figure], own: Who | None = None) -> list[str]:
    """`Damage 5 → 7 (Claws +2)`. Any but `own`'s say whose they are, and share a line if alike."""
    alike: dict[tuple[str, str, str, bool], list[Who]] = {}
    for each in dict.fromkeys(affected(*figures)):
        change = f"{each.base} → {each.value}" if each.change else str(each.value)
        key = (
            words.number(each.number),
            change.replace("-", "−"),
            causes(words, each),
            each.who == own,
        )
        alike.setdefault(key, []).append(each.who)
    return [
        (
            _("{number} {change} ({causes})")
            if is_own
            else _("{number} of {name}: {change} ({causes})")
        ).format(number=number, name=slot_name(who), change=change, causes=why)
        for (number, change, why, is_own), who in alike.items()
    ]


def percent(chance: Fraction | float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    whole = round(chance * 100)
    number = "<1" if whole == 0 < chance else ">99" if chance < 1 and whole == 100 else whole
    return _("{number}%").format(number=number)


def tenths(value: Fraction | float) -> str:
    return f"{float(value):.1f}".replace(".", pgettext("decimal mark", ".")).replace("-", "−")
