"""Several of one kind, as they are said aloud: three gunmen."""

import re
from collections.abc import Sequence

from gm_tracker.core.records import Who
from gm_tracker.core.typed.names import stem
from gm_tracker.text.language import _, current
from gm_tracker.text.rich import Rich, Tone, fill, join, toned

_MOST_KINDS = 8
_ENDINGS = {
    "en": (
        (r"(?<![Hh]u)(?<![Ss]ha)(?<!Ro)(?<!Ger)man$", "men"),
        (r"child$", "children"),
        (r"(?<=l)f$|(?<=thie)f$|(?<=i)fe$", "ves"),
        (r"(?<=[^aeiou])y$", "ies"),
        (r"(?<=[^s]s)(?<![ui]s)$|(?<=dead)$|(?<=folk)$", ""),
        (r"(s|x|z|ch|sh)$", r"\1es"),
        (r"$", "s"),
    ),
    "fr": ((r"(?<=[sxz])$", ""), (r"al$", "aux"), (r"(au|eu)$", r"\1x"), (r"$", "s")),
}
_COMPLEMENT = re.compile(r" (?:of|in|with|from|de|du|des|à|au|aux|en|sans) | d['’]")


def _plural_of_word(word: str) -> str:
    ending, plural = next(each for each in _ENDINGS[current()] if re.search(each[0], word))
    return re.sub(ending, plural, word, count=1)


def plural(kind: str) -> str:
    """English marks the last word before any complement, and French all of those."""
    complement = _COMPLEMENT.search(kind)
    at = complement.start() if complement else len(kind)
    parts = re.split(r"([ -])", kind[:at])
    for place in range(0, len(parts), 2) if current() == "fr" else [-1]:
        parts[place] = _plural_of_word(parts[place])
    whole = "".join(parts) + kind[at:]
    return whole.lower() if whole[1:].islower() else whole


def in_words(number: int) -> str:
    small = _("two three four five six seven eight nine ten eleven twelve").split()
    return small[number - 2] if 2 <= number < len(small) + 2 else str(number)


def listed(items: Sequence[str]) -> Rich:
    if len(items) < 2:
        return join(items)
    return fill(_("{names} and {last}"), names=join(items[:-1], ", "), last=items[-1])


def aloud(everyone: Sequence[Who]) -> Rich:
    """`Ash, three wicks and six cultists`."""
    kinds: dict[str, list[Who]] = {}
    for who in everyone:
        kinds.setdefault(stem(who.name), []).append(who)
    said: list[str] = [
        toned(f"{in_words(len(alike))} {plural(kind)}" if alike[1:] else alike[0].name, Tone.NAME)
        for kind, alike in kinds.items()
    ]
    if len(said) > _MOST_KINDS:
        others = sum(map(len, list(kinds.values())[_MOST_KINDS - 2 :]))
        said[_MOST_KINDS - 2 :] = [_("{count} others").format(count=in_words(others))]
    return listed(said)
