"""The names that players do not know, and finding them in whatever the GM has typed."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import json

from gm_tracker.core.records import Character, Creature, FormerName, Order, Place, Turn
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold, stem

_UNNAMED, _LONG = "???", 5
_TELLING_WORD = re.compile(r"\w{4,}|\w{3}$")
OWNER = re.compile(r"\b(?:(?:of|of the|de|de la|du|des) |d['’])[\w -]+|\w+['’]s\b", re.I)
"""This finds whom something is named after, in English or in French."""


class TrueNames:
    def __init__(
        self, covers: Mapping[str, str], heard: Collection[str] = (), own: bytes = b""
    ) -> None:
        """`covers` has what players read for each name. Words that they have `heard` tell nothing.

        A label on their `own` sheets, given as JSON, stays: a change would tell who the alias is.
        """
        self._covers, self._heard, self._own = covers, heard, own

    def __bool__(self) -> bool:
        return bool(self._covers)

    def _telling_words(self, name: str) -> list[str]:
        """Give those that would give it away alone, as Vorm does Abbot Vorm."""
        return [word for word in _TELLING_WORD.findall(name) if word not in self._heard]

    def given_away(self, prose: str, players_words: str = "") -> list[str]:
        """A player's own guess is not among them, since leaving it out would confirm it."""

        def has(said: str, name: str) -> bool:
            words = self._telling_words(name)
            within = (re.search(rf"\w{fold(e)}", fold(said)) for e in words if len(e) >= _LONG)
            return (
                any(within)
                or any(_has(said, each) for each in words)
                or _has(fold(said), fold(name))
            )

        return [each for each in self._covers if has(prose, each) and not has(players_words, each)]

    def covered(self, label: str) -> str:
        """Give the name of a power, a condition or an attack as players read it."""
        if not self or json.encode(label) in self._own:
            return label
        pattern, covers = self._pattern
        for found in reversed(list(pattern.finditer(_by_letter(label)))):
            before, cover = label[: found.start()], covers[(found.lastindex or 0) - 1]
            article, _space, rest = cover.partition(" ")
            is_doubled = rest and f" {before}".lower().endswith(f" {article} ".lower())
            label = before + (rest if is_doubled else cover) + label[found.end() :]
        return label

    @cached_property
    def _pattern(self) -> tuple[re.Pattern[str], list[str]]:
        """Give it with the cover for each of its groups. The first group that matches wins."""
        ways = [
            (rf"{re.escape(_by_letter(name))}s?(?!\w)", self._covers[name])
            for name in sorted(self._covers, key=len, reverse=True)
        ]
        # Vorm is the abbot's name before it is that of the Hound of Vorm.
        for name in sorted(self._covers, key=lambda each: bool(OWNER.search(each))):
            if words := [_by_letter(each) for each in self._telling_words(name)]:
                exact, built = "|".join(f"{e}s?" for e in words), "|".join(map(_built_on, words))
                # Before another word it may be no name at all, as in Pale with fear.
                ways.append((rf"(?>{_run_of(exact)})(?! [^\W\d])", self._covers[name]))
                ways.append((_run_of(built), _UNNAMED))
        groups = "|".join(f"({way})" for way, _cover in ways)
        return re.compile(rf"(?<!\w)(?:{groups})"), [cover for _way, cover in ways]


@lru_cache(maxsize=4)
def true_names(state: State, fight: int | None) -> TrueNames:
    """Give those behind an alias anywhere in the campaign, and those hidden in that fight.

    It is remembered, so `state` must change no more.
    """
    covers = aliases(state, {each.name: each.alias for each in state.every(FormerName)})
    cast = list(_cast(state, fight)) if fight else []
    hidden = {stem(each.name) for each, is_hidden in cast if is_hidden}
    if not (covers or hidden):
        return TrueNames({})
    known = {stem(each.alias or each.name) for each, is_hidden in cast if not is_hidden}
    known.update(covers.values())
    covers = dict.fromkeys(hidden, _UNNAMED) | covers
    met = [each.alias or each.name for each in _met(state)]
    return TrueNames(
        {name: covers[name] for name in sorted(covers.keys() - known)},
        set(re.findall(r"\w+", " ".join([*met, *covers.values()]))),
        json.encode([each.sheet for each in state.whole_party]),
    )


def aliases(state: State, former: Mapping[str, str] = {}) -> dict[str, str]:
    """Give the alias of each name that nobody in the campaign bears openly."""
    characters = state.every(Character)
    everyone = (*characters, *(each.model for each in state.every(Creature)))
    covers = {**former, **{stem(each.name): stem(each.alias) for each in everyone if each.alias}}
    open_names = {stem(each.name) for each in characters if not each.alias} if covers else ()
    return {name: alias for name, alias in covers.items() if name not in open_names}


def _cast(state: State, fight: int) -> Iterator[tuple[Character, bool]]:
    """Give each with whether it is hidden."""
    order = state.find(Order, fight)
    for each in state.characters(order.members if order else ()):
        place = state.find(Place, fight, each.id)
        yield each, bool(place and place.hiding)


def _met(state: State) -> Iterator[Character]:
    yield from state.whole_party
    for begun in (each.fight for each in state.every(Turn) if each.round):
        yield from (each for each, is_hidden in _cast(state, begun) if not is_hidden)


def _built_on(word: str) -> str:
    """The longer it is, the less likely another word is to hold it by chance."""
    return rf"\w*{word}\w*" if len(word) >= _LONG else rf"{word}\w*" if word[3:] else f"{word}s?"


def _run_of(word: str) -> str:
    return rf"(?:{word})(?:[ -](?:{word}))*(?!\w)"


def _by_letter(text: str) -> str:
    """Fold it without moving any letter, so that a match has the same place in `text`."""
    return "".join(fold(letter)[:1] or letter for letter in text)


def _has(text: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}", text))
