"""The names that players do not know, and finding them in whatever the GM has typed."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from gm_tracker.core.powers import Imposes
from gm_tracker.core.records import Character, Creature, Order, Place
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold, stem

_NO_ALIAS = "???"
_TELLING_WORD = re.compile(r"\w{4,}|\w{3}$")


class TrueNames:
    """These are the names behind an alias anywhere in the campaign, and those hidden in a fight."""

    def __init__(self, state: State, fight: int | None) -> None:
        self._state, self._covers = state, _aliases(state)
        self._in_sight: set[str] = set()
        known, hidden = set(self._covers.values()), set()
        order = state.find(Order, fight) if fight else None
        for each in state.characters(order.members if order else state.campaign.regulars):
            place = state.find(Place, fight or 0, each.id)
            if place and place.hiding:
                hidden.add(stem(each.name))
            else:
                known.add(stem(each.alias or each.name))
                self._in_sight.add(stem(each.name))
        covers = dict.fromkeys(hidden, _NO_ALIAS) | self._covers
        self._covers = {name: covers[name] for name in sorted(covers.keys() - known)}
        self._heard = set(re.findall(r"\w+", " ".join(known)))

    def __bool__(self) -> bool:
        return bool(self._covers)

    def _telling_words(self, name: str) -> list[str]:
        """Give those that would give it away alone, as Vorm does Abbot Vorm."""
        return [word for word in _TELLING_WORD.findall(name) if word not in self._heard]

    def given_away(self, prose: str, players_words: str = "") -> list[str]:
        """A player's own guess is not among them, since leaving it out would confirm it."""

        def has(said: str, name: str) -> bool:
            is_in_part = any(_has(said, word) for word in self._telling_words(name))
            return is_in_part or _has(fold(said), fold(name))

        return [each for each in self._covers if has(prose, each) and not has(players_words, each)]

    def covered(self, label: str) -> str:
        """Give the name of a power, a condition or an attack as players read it.

        One from their own sheets stays, since changing it would tell them who is behind the alias.
        """
        if not self:
            return label
        pattern, covers = self._pattern
        found = list(pattern.finditer(_by_letter(label)))
        if not found or label in _on_party_sheets(self._state):
            return label
        for each in reversed(found):
            label = label[: each.start()] + covers[(each.lastindex or 0) - 1] + label[each.end() :]
        return label

    @cached_property
    def _pattern(self) -> tuple[re.Pattern[str], list[str]]:
        """Give it with the cover for each of its groups. A whole name wins over a part of one."""
        names = sorted(self._covers, key=len, reverse=True)
        ways = [(re.escape(_by_letter(name)), name) for name in names]
        ways += [(self._in_part(name), name) for name in names if self._telling_words(name)]
        groups = "|".join(f"({way})" for way, _name in ways)
        covers = [self._covers[name] for _way, name in ways]
        return re.compile(rf"\b(?:{groups})(?=s?(?!\w))"), covers

    def _in_part(self, name: str) -> str:
        words = [_by_letter(word) for word in self._telling_words(name)]
        some = "(?:{0})(?: (?:{0}))*".format("|".join(words))
        if name in self._in_sight:
            return some
        # A Fire Demon who is elsewhere must not rename everybody's Fire Bolt.
        return rf"{some}(?! \w)|(?:{some} )?{words[-1]}"


@lru_cache(maxsize=4)
def true_names(state: State, fight: int | None) -> TrueNames:
    """It is remembered, so `state` must change no more."""
    return TrueNames(state, fight)


def _aliases(state: State) -> dict[str, str]:
    """Give the alias of each name that nobody in the campaign bears openly."""
    characters = state.every(Character)
    everyone = (*characters, *(each.model for each in state.every(Creature)))
    aliases = {stem(each.name): stem(each.alias) for each in everyone if each.alias}
    aliases = state.campaign.former_names | aliases
    open_names = {stem(each.name) for each in characters if not each.alias} if aliases else ()
    return {name: alias for name, alias in aliases.items() if name not in open_names}


def _on_party_sheets(state: State) -> Iterator[str]:
    for sheet in filter(None, (each.sheet for each in state.whole_party)):
        yield from (attack.name for attack in state.game.attacks(sheet))
        for power in state.game.powers(sheet):
            outcomes = power.use.outcomes if power.use else ()
            yield power.name
            yield from (each.condition.name for each in outcomes if isinstance(each, Imposes))


def _by_letter(text: str) -> str:
    """Fold it without moving any letter, so that a match has the same place in `text`."""
    return "".join(fold(letter)[:1] or letter for letter in text)


def _has(text: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}", text))
