"""The names that players do not know, and finding them in whatever the GM has typed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct, json

from gm_tracker.core.records import (
    Character,
    FormerName,
    Order,
    Place,
    Side,
    Turn,
    key_of,
    names_of,
)
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import fold, stem

_UNNAMED, _SHORT, _LONG = "???", 3, 5
_TELLING_WORD = re.compile(r"\w{4,}|\w{3}$")
_OWNER = re.compile(r" (?:of|de|du|des) | d['’]|['’]s\b")
"""It marks a name that is taken from another, in English or in French."""


class _Way(Struct, frozen=True):
    """Text that matches `pattern` gives `name` away, and players read `cover` in its place."""

    pattern: str
    name: str
    cover: str


class TrueNames:
    def __init__(
        self, covers: Mapping[str, str], heard: Collection[str] = (), own: bytes = b""
    ) -> None:
        """`covers` has what players read for each name. Words that they have `heard` tell nothing.

        A label on their `own` sheets, given as JSON, stays: a change would tell who the alias is.
        """
        self.covers, self._heard, self._own = covers, heard, own.lower()

    def __bool__(self) -> bool:
        return bool(self.covers)

    def _telling_words(self, name: str) -> list[str]:
        """Give those that would give it away alone, as Vorm does Abbot Vorm."""
        return [word for word in _TELLING_WORD.findall(name) if word not in self._heard]

    def given_away(self, prose: str, players_words: str = "") -> list[str]:
        """A player's own guess is not among them, since leaving it out would confirm it."""
        said, guessed = ({way.name for _at, way in self._found(e)} for e in (prose, players_words))
        return sorted(said - guessed)

    def covered(self, label: str) -> str:
        """Give the name of a power, a condition or an attack as players read it."""
        if json.encode(label).lower() in self._own:
            return label
        for found, way in reversed(self._found(label)):
            before, (article, _space, rest) = label[: found.start()], way.cover.partition(" ")
            is_doubled = rest and f" {before}".lower().endswith(f" {article} ".lower())
            label = before + (rest if is_doubled else way.cover) + label[found.end() :]
        return label

    def _found(self, text: str) -> list[tuple[re.Match[str], _Way]]:
        matches = self._pattern.finditer(_by_letter(text)) if self and text else ()
        return [(each, self._ways[(each.lastindex or 0) - 1]) for each in matches]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        groups = "|".join(f"({each.pattern})" for each in self._ways)
        return re.compile(rf"(?<!\w)(?:{groups})")

    @cached_property
    def _ways(self) -> list[_Way]:
        """The first that matches wins, so whole names come first."""
        ways = [
            _Way(rf"{re.escape(_by_letter(name))}s?(?!\w)", name, self.covers[name])
            for name in sorted(self.covers, key=len, reverse=True)
        ]
        # Vorm is the abbot's name before it is that of the Hound of Vorm.
        for name in sorted(self.covers, key=lambda each: bool(_OWNER.search(each))):
            if words := [_by_letter(each) for each in self._telling_words(name)]:
                exact, built = "|".join(f"{e}s?" for e in words), "|".join(map(_built_on, words))
                # Before another word it may be no name at all, as in Pale with fear.
                ways.append(_Way(rf"(?>{_run_of(exact)})(?! [^\W\d])", name, self.covers[name]))
                ways.append(_Way(_run_of(built), name, _UNNAMED))
        return ways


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
    """Give those behind an alias, those hidden in that fight, and those never revealed in another.

    `state` must change no more.
    """
    covers, cast = behind_aliases(state).covers, list(_cast(state, fight)) if fight else []
    hidden = {stem(each.name) for each, is_hidden in cast if is_hidden}
    unrevealed = {stem(each.name) for each in _unrevealed(state)}
    if not (covers or hidden or unrevealed):
        return TrueNames({})
    met = {stem(each.alias or each.name) for each in _met(state)}
    known = {stem(each.alias or each.name) for each, is_hidden in cast if not is_hidden}
    known.update(covers.values())
    covers = {**dict.fromkeys(hidden | (unrevealed - met), _UNNAMED), **covers}
    return TrueNames(
        {name: covers[name] for name in sorted(covers.keys() - known)},
        _words_in([*(as_namesake(state, each) for each in met), *covers.values()]),
        json.encode([each.sheet for each in state.whole_party]),
    )


def keep_former_names(draft: Draft) -> None:
    """End each step with this. None is ever changed, so that a replayed step writes the same."""
    changed = ((draft.base.records.get(key), now) for key, now in draft.writes().items())
    gone = [names_of(was) for was, now in changed if names_of(was)[0] not in ("", names_of(now)[0])]
    unrevealed = {each.name for each in _unrevealed(draft.base)} if gone else ()
    for name, alias in gone:
        former = FormerName(stem(name), stem(alias) or _UNNAMED)
        if (alias or name in unrevealed) and key_of(former) not in draft.records:
            # A correction may have replayed away one that was kept before.
            draft.put(draft.base.records.get(key_of(former), former))


def _words_in(names: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(names)))


def _cast(state: State, fight: int) -> Iterator[tuple[Character, bool]]:
    """Give each with whether it is hidden."""
    order = state.find(Order, fight)
    for each in state.characters(order.members if order else ()):
        place = state.find(Place, fight, each.id)
        yield each, bool(place and place.hiding)


def _unrevealed(state: State) -> Iterator[Character]:
    """Give those who are hidden in a fight that has begun, or were when it ended."""
    for place in (each for each in state.marked() if isinstance(each, Place) and each.hiding):
        turn, character = state.find(Turn, place.fight), state.find(Character, place.character)
        if turn and turn.round and character and character.side is not Side.PARTY:
            yield character


def _met(state: State) -> Iterator[Character]:
    yield from state.whole_party
    for begun in (each.fight for each in state.every(Turn) if each.round):
        yield from (each for each, is_hidden in _cast(state, begun) if not is_hidden)


def _built_on(word: str) -> str:
    """Match words that are made from it. A short one would often be inside another by chance."""
    root = re.sub(r"(?<=\w{4})(?:[aeiouy]|[eiu]s)$", "", word)  # Ysolde gives Ysoldian.
    if len(root) >= _LONG:
        return rf"\w*{root}\w*"
    if len(word) <= _SHORT:
        return f"{word}s?"
    return rf"{root}\w*" if word.endswith("ing") else rf"{root}\w*|\w{{3,}}{word}s?"


def _run_of(word: str) -> str:
    return rf"(?:{word})(?:[ -](?:{word}))*(?!\w)"


def _by_letter(text: str) -> str:
    """Fold it without moving any letter, so that a match has the same place in `text`."""
    return "".join(fold(letter)[:1] or letter for letter in text)
