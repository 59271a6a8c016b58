"""The names that players do not know, and finding them in whatever the GM has typed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import json

from gm_tracker.core.records import (
    Character,
    FormerName,
    Order,
    Place,
    Turn,
    key_of,
    names_of,
)
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import fold, stem

_UNNAMED, _LONG = "???", 5
_TELLING_WORD = re.compile(r"\w{4,}|\w{3}$")
_OWNER = re.compile(r" (?:of|de|du|des) | d['’]|['’]s\b")
"""It marks a name that is taken from another, in English or in French."""


class TrueNames:
    def __init__(
        self, covers: Mapping[str, str], heard: Collection[str] = (), own: bytes = b""
    ) -> None:
        """`covers` has what players read for each name. Words that they have `heard` tell nothing.

        A label on their `own` sheets, given as JSON, stays: a change would tell who the alias is.
        """
        self.covers, self._heard, self._own = covers, heard, own

    def __bool__(self) -> bool:
        return bool(self.covers)

    def _telling_words(self, name: str) -> list[str]:
        """Give those that would give it away alone, as Vorm does Abbot Vorm."""
        return [word for word in _TELLING_WORD.findall(name) if word not in self._heard]

    def given_away(self, prose: str, players_words: str = "") -> list[str]:
        """A player's own guess is not among them, since leaving it out would confirm it."""

        def has(said: str, name: str) -> bool:
            words, folded = self._telling_words(name), fold(said)
            is_inside = any(re.search(rf"\w{_inside(fold(each))}", folded) for each in words)
            is_in_part = is_inside or any(_has(said, _root(each)) for each in words)
            return is_in_part or _has(folded, fold(name))

        return [each for each in self.covers if has(prose, each) and not has(players_words, each)]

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
            (rf"{re.escape(_by_letter(name))}s?(?!\w)", self.covers[name])
            for name in sorted(self.covers, key=len, reverse=True)
        ]
        # Vorm is the abbot's name before it is that of the Hound of Vorm.
        for name in sorted(self.covers, key=lambda each: bool(_OWNER.search(each))):
            if words := [_by_letter(each) for each in self._telling_words(name)]:
                exact, built = "|".join(f"{e}s?" for e in words), "|".join(map(_built_on, words))
                # Before another word it may be no name at all, as in Pale with fear.
                ways.append((rf"(?>{_run_of(exact)})(?! [^\W\d])", self.covers[name]))
                ways.append((_run_of(built), _UNNAMED))
        groups = "|".join(f"({way})" for way, _cover in ways)
        return re.compile(rf"(?<!\w)(?:{groups})"), [cover for _way, cover in ways]


@lru_cache(maxsize=4)
def behind_aliases(state: State) -> TrueNames:
    """Give the names that nobody in the campaign bears openly. `state` must change no more."""
    bearers = [each for each in state.marked() if not isinstance(each, Place)]
    if not bearers:
        return TrueNames({})
    # The alias of today comes after a former one, and so stands.
    bearers.sort(key=lambda each: (not isinstance(each, FormerName), key_of(each)))
    aliases = {stem(name): stem(alias) for name, alias in map(names_of, bearers)}
    # A Cultist Leader's alias leaves the Cultists alone, though not a Cultist Guard.
    kinds = {stem(each.name) for each in state.every(Character) if not each.alias}
    known = [*(stem(each.name) for each in state.whole_party), *aliases.values()]
    covers = {name: alias for name, alias in aliases.items() if name not in kinds}
    return TrueNames(covers, kinds | _words_in(known), json.encode(known))


def as_namesake(state: State, name: str) -> str:
    """Give what players call a combatant who may be named after a secret name: a Hound of Vorm."""
    if not (secret := behind_aliases(state)):
        return name
    kind = stem(name)
    return secret.covered(kind) + name.removeprefix(kind)


@lru_cache(maxsize=4)
def true_names(state: State, fight: int | None) -> TrueNames:
    """Give those behind an alias, and those hidden in that fight. `state` must change no more."""
    covers, cast = behind_aliases(state).covers, list(_cast(state, fight)) if fight else []
    hidden = {stem(each.name) for each, is_hidden in cast if is_hidden}
    if not (covers or hidden):
        return TrueNames({})
    known = {stem(each.alias or each.name) for each, is_hidden in cast if not is_hidden}
    known.update(covers.values())
    covers = {**dict.fromkeys(hidden, _UNNAMED), **covers}
    met = {stem(each.alias or each.name) for each in _met(state)}
    return TrueNames(
        {name: covers[name] for name in sorted(covers.keys() - known)},
        _words_in([*(as_namesake(state, each) for each in met), *covers.values()]),
        json.encode([each.sheet for each in state.whole_party]),
    )


def keep_former_names(draft: Draft) -> None:
    """End each step with this. None is ever changed, so that a replayed step writes the same."""
    for key, record in draft.writes().items():
        name, alias = names_of(draft.base.records.get(key))
        if alias and name != names_of(record)[0]:
            former = FormerName(stem(name), stem(alias))
            if key_of(former) not in draft.records:  # A correction may have replayed it away.
                draft.put(draft.base.records.get(key_of(former), former))


def _words_in(names: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(names)))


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


def _root(word: str) -> str:
    """Leave off an ending that an adjective would drop, as Ysoldian does."""
    return re.sub(r"(?<=\w{4})(?:[aeiouy]|[eiu]s)$", "", word)


def _inside(word: str) -> str:
    """Match it after the start of another word, where a short one would often be by chance."""
    if len(root := _root(word)) >= _LONG:
        return rf"{root}\w*"
    return rf"{word}s?\b" if word[3:] and not word.endswith("ing") else "(?!)"


def _built_on(word: str) -> str:
    at_start = rf"{_root(word)}\w*" if word[3:] else f"{word}s?"
    return rf"{at_start}|\w+{_inside(word)}"


def _run_of(word: str) -> str:
    return rf"(?:{word})(?:[ -](?:{word}))*(?!\w)"


def _by_letter(text: str) -> str:
    """Fold it without moving any letter, so that a match has the same place in `text`."""
    return "".join(fold(letter)[:1] or letter for letter in text)


def _has(text: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}", text))
