"""Putting a stat block's line breaks where they belong.

Text that is copied from a page has lost some, and gained others in the middle of a list.
"""

import re
from collections.abc import Callable, Iterable

from gm_tracker.transfer.roster import ratings

_LABEL_ENDS = re.compile(r"(?<=[^\W\d_])\)? ?:")
_WORD_STARTS = re.compile(r"(?<![^\s,;|•·.])[^\W\d_]")
_LONGEST_LABEL, _FULL_LINE, _LONGEST_LINE = 40, 36, 2000


def _is_in_brackets(before: str) -> bool:
    return before.count("(") + before.count("[") > before.count(")") + before.count("]")


def next_label(text: str, is_known: Callable[[str], object]) -> int | None:
    """Give where the first known title starts, of those that end in a colon."""
    for end in _LABEL_ENDS.finditer(text, 0, _LONGEST_LINE):
        for start in _WORD_STARTS.finditer(text, max(end.start() - _LONGEST_LABEL, 0), end.start()):
            title = text[start.start() : end.end() - 1].strip()
            is_words = not any(each.isdigit() or each in ":,;" for each in title)
            if is_words and is_known(title) and not _is_in_brackets(text[: start.start()]):
                return start.start()
    return None


def next_word(text: str, fits: Callable[[str], object]) -> int | None:
    """Give where the first word starts, after the very first, from which on the text `fits`."""
    starts = (each.start() for each in _WORD_STARTS.finditer(text, 1, _LONGEST_LINE))
    return next((at for at in starts if fits(text[at:]) and not _is_in_brackets(text[:at])), None)


def _runs_on(line: str, following: str, is_title: Callable[[str], object]) -> bool:
    if not (line and following) or len(line) > _LONGEST_LINE or following[0] in "|#":
        return False
    said = list(ratings.scan(line.rpartition(": ")[2] if line.count(":") == 1 else line))
    is_list = any(each.number for each in said)
    if is_list and (_is_in_brackets(line) or following[0] in "(["):
        return True
    if not said or said[-1].number or line[-1] in ",;.":
        return False
    left = said[-1].name.rstrip(" :")
    (joined, *_), (alone, *_) = (
        [*ratings.scan(each), *said] for each in (f"{left} {following}", following)
    )
    if not joined.number or (following[:2] in ("* ", "• ", "- ") and following[2:3].isalpha()):
        return False
    if is_title(joined.name) or not alone.number:
        return is_list or bool(is_title(joined.name))
    # Two parts of a name that is the GM's own could be two items, unless the line was full.
    is_full = len(line) >= _FULL_LINE and not following.startswith(f"{alone.name}:")
    return is_list and is_full and not is_title(alone.name)


def unwrapped(lines: Iterable[str], is_title: Callable[[str], object]) -> list[str | None]:
    """A line that has been joined to an earlier one is None, so that all keep their numbers."""
    whole: list[str | None] = []
    last, text = 0, ""
    for line in lines:
        if _runs_on(text, line, is_title):
            whole[last] = text = f"{text} {line}"
            whole.append(None)
        else:
            last, text = len(whole), line
            whole.append(line)
    return whole
