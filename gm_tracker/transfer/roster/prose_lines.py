"""What each line of a stat block says, before it is known whose it is."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from gm_tracker.core.game import Game
from gm_tracker.core.limits import LONGEST_NAME
from gm_tracker.core.progress import Reporter, watched
from gm_tracker.core.typed.names import fold
from gm_tracker.transfer.roster import ratings, values
from gm_tracker.transfer.roster.formats import Field, Holds
from gm_tracker.transfer.roster.ratings import Rated
from gm_tracker.transfer.roster.tables import field_for, fields_of
from gm_tracker.transfer.roster.values import word_key
from gm_tracker.transfer.spreadsheets import markdown
from gm_tracker.transfer.spreadsheets.grid import visible

_GROUPS = re.compile(r"\b(?:menta(?:le?s?|ux)|physi(?:cal|ques?)|socia(?:le?s?|ux))\b")
_HEADINGS = values.spellings(
    {
        True: "Attributes|Attributs|Caractéristiques|Traits|Other traits|Autres traits|Derived|"
        "Derived traits|Traits dérivés|Advantages|Stats|Statistics|Statistiques|Combat|Power|"
        "Finesse|Resistance|Puissance"
    }
)
"""They only group what follows."""
_DESCRIPTIONS = values.spellings(
    {True: "Description|Background|Appearance|History|Historique|Histoire|Apparence"}
)
_MARKS = re.compile(r"(?:> ?){0,4}(?:(#{1,6}) |[-+*•–—] )?")
_RULE = re.compile(r"[-=_*~—─═ ]{3,}")
_LABEL = re.compile(r"([^:=;|]{1,80}?) ?[:=] ?")
_LATER_LABEL = re.compile(r"(?:[,;|•·] ?| )((?:[^\W\d_]{1,20} ){0,2}[^\W\d_]{1,20}) ?:")
_WITH_KIND = re.compile(r"(.{1,80}?)(?: ?\((.{1,40})\)|(?:,| [-–—]) (.{1,40}))")
_MOST_WORDS_IN_A_NAME = 8
_LISTS = (Holds.RATINGS, Holds.LINES)


class Says(Enum):
    VALUE = auto()
    NAME = auto()
    """Perhaps: a title, a heading or a motto looks the same."""
    NOTHING_KNOWN = auto()


class Statement(NamedTuple):
    says: Says
    line: int
    text: str
    title: str = ""
    field: Field | None = None
    starts_paragraph: bool = False
    level: int = 0
    """Of a Markdown heading."""
    instead: "Statement | None" = None
    """What a line that may be a name says if it is not one."""


def _without_group(title: str) -> str:
    """`Mental (−3 unskilled)` is nothing but its group."""
    return word_key(_GROUPS.sub("", fold(title[:LONGEST_NAME].partition("(")[0])))


class LineReader:
    """A heading or a list goes on into the next lines, so they are read in order."""

    def __init__(self, game: Game) -> None:
        self._game, self._fields = game, {each.key: each for each in fields_of(game)}
        self._kinds = {word: each for each in self._fields.values() for word in each.telling}
        self._list: Field | None = None
        """The one that lines with no title of their own belong to."""
        self._is_list_empty = False
        self._number, self._starts_paragraph = 0, True

    def read(self, lines: Sequence[str], progress: Reporter) -> Iterator[Statement]:
        titles: list[str] = []
        for self._number, line in enumerate(watched(lines, progress), 1):
            text = " ".join(visible(line).split())
            if markdown.is_rule(text):
                continue
            if not text or _RULE.fullmatch(text):
                self._starts_paragraph, titles = True, []
                self._list = self._list if self._is_list_empty else None
                continue
            cells = markdown.cells_of(text) if text.startswith("|") else []
            if self._number < len(lines) and markdown.is_rule(lines[self._number]):
                titles = cells if all(self._field(each) for each in cells) else []
                if not any(each.number for each in ratings.scan(" ".join(cells))):
                    continue
            elif cells and len(cells) == len(titles):
                cells = [
                    f"{title}: {cell}" for title, cell in zip(titles, cells, strict=True) if cell
                ]
            elif len(cells) == 2:
                cells = [": ".join(cells)]
            elif cells:
                cells = [" ".join(cells)]
            for part in cells or [text]:
                for statement in self._line(" ".join(part.split())):
                    yield statement
                    self._starts_paragraph = False

    def _say(self, says: Says, text: str, level: int = 0) -> Statement:
        return Statement(says, self._number, text, "", None, self._starts_paragraph, level)

    def _value(self, title: str, text: str, field: Field | None) -> Statement:
        self._is_list_empty = False
        return Statement(Says.VALUE, self._number, text, title, field, self._starts_paragraph)

    def _field(self, title: str) -> Field | None:
        """`Physical Skills` are Skills."""
        if len(title) > LONGEST_NAME:
            return None
        return field_for(self._game, title) or field_for(self._game, _GROUPS.sub("", fold(title)))

    def _heading(self, title: str) -> bool:
        """Whether it is one, and then which list it opens."""
        field, word = self._field(title), _without_group(title)
        if field and field.holds in _LISTS:
            self._list = field
        elif word in _DESCRIPTIONS:
            self._list = self._fields["notes"]
        elif word in _HEADINGS:
            self._list = None
        elif word or not _GROUPS.search(fold(title)):
            return False
        self._is_list_empty = True
        return True

    def _line(self, line: str) -> Iterator[Statement]:
        marks = _MARKS.match(line)
        assert marks is not None
        text, level = markdown.plain(line[marks.end() :]), len(marks[1] or "")
        label = _LABEL.match(text)
        title, rest = (label[1], text[label.end() :]) if label else (text, "")
        field = self._field(title) if label else None
        is_number = bool(rest) and not rest[0].isalpha()
        was_writing = self._list if self._list and self._list.holds is Holds.LINES else None
        if not text:
            return
        if field and field.holds is Holds.WORDS:
            self._list = None
            yield from self._words(title, rest, field)
        elif not (is_number and not (field and field.holds in _LISTS)) and self._heading(title):
            self._starts_paragraph = False
            yield from self._listed(rest, title)
        elif was_writing and not (field or level or self._has_traits(text)):
            yield self._or_a_name(text, self._value("", text, was_writing))
        elif label and not (field or self._has_traits(text)) and self._has_traits(rest):
            yield from self._name(title, level)
            yield from self._numbers(rest)
        elif label and rest and not (is_number or any(map(str.isdigit, title))):
            self._list = None
            yield from self._words(title, rest, field)
        elif kind := self._kinds.get(word_key(text[:LONGEST_NAME])):
            yield self._value("", text, kind)
        elif level or (self._is_like_a_name(text) and not text[-1].isdigit()):
            yield from self._name(text.rstrip(" #:"), level)
        elif self._is_like_a_name(text):
            # `Docker 2` or `Juggling 2`.
            yield self._or_a_name(text, next(self._numbers(text)))
        else:
            yield from self._numbers(text)

    def _has_traits(self, text: str) -> bool:
        """Whether it starts with one, and is not just a sentence that does."""
        first, *more = [*islice(ratings.scan(text), 2)] or [Rated("", "")]
        return bool(self._trait(first)) and all(each.number for each in more)

    def _trait(self, rated: Rated) -> Field | None:
        """A sheet may print a heading on the same line: `Finesse Wits ●●`."""
        if not rated.number:
            return None
        first, _space, rest = rated.name.partition(" ")
        whole = self._field(f"{rated.name} ({rated.aside})")
        field = whole or (self._field(rest) if word_key(first) in _HEADINGS else None)
        return field if field and field.holds in (Holds.NUMBER, Holds.SKILL) else None

    def _is_like_a_name(self, text: str) -> bool:
        if len(text) > LONGEST_NAME or text.count(" ") >= _MOST_WORDS_IN_A_NAME or ":" in text:
            return False
        if rated := [each for each in ratings.scan(text) if each.number]:
            is_numbered = str(rated[0]) == text and rated[0].number.isdigit() and not rated[0].aside
            return is_numbered and not self._trait(rated[0])
        is_sentence = text[-1] in ".!?,;…" and not text.endswith(("Jr.", "Sr."))
        return any(map(str.isalpha, text)) and not (is_sentence or self._field(text))

    def _or_a_name(self, text: str, statement: Statement) -> Statement:
        if self._is_like_a_name(text):
            return self._say(Says.NAME, text)._replace(instead=statement)
        return statement

    def _name(self, text: str, level: int) -> Iterator[Statement]:
        self._list, parts = None, _WITH_KIND.fullmatch(text)
        kind = parts and self._kinds.get(word_key(parts[2] or parts[3]))
        yield self._say(Says.NAME, parts[1] if parts and kind else text, level)
        if parts and kind:
            yield self._value("", parts[2] or parts[3], kind)

    def _words(self, title: str, text: str, field: Field | None) -> Iterator[Statement]:
        """`Clan: Daeva, Covenant: Invictus` is two."""
        start = 0
        for found in _LATER_LABEL.finditer(text):
            words = found[1].split()
            endings = (" ".join(words[at:]) for at in range(len(words)))
            is_set_off = not found[0].startswith(" ")
            if label := next(filter(self._field, endings), found[1] if is_set_off else None):
                yield from self._labelled(title, text[start : found.end(1) - len(label)], field)
                title, field, start = label, self._field(label), found.end()
        yield from self._labelled(title, text[start:], field)

    def _labelled(self, title: str, text: str, field: Field | None) -> Iterator[Statement]:
        if text := text.strip(" ,;|•·" if field and field.holds is Holds.WORDS else " ,;|"):
            yield self._value(title, text, field)

    def _listed(self, text: str, title: str) -> Iterator[Statement]:
        """What follows a list's title on its own line. Only a comma carries it to the next."""
        listed = self._list
        if text and listed and _without_group(title) not in (*_HEADINGS, ""):
            yield self._value("", text, listed)
        else:
            yield from self._numbers(text)
        if text and listed and listed.key != "notes" and not text.endswith((",", ";")):
            self._list = None

    def _numbers(self, text: str) -> Iterator[Statement]:
        listed = self._list if self._list and self._list.holds is Holds.RATINGS else None
        if not listed and not self._has_traits(text):
            # A sentence with a number in it is not a list.
            found = list(islice(ratings.scan(text), 20))
            is_list = all(each.number and each.name.count(" ") < 3 for each in found)
            if not is_list and sum(map(bool, map(self._trait, found))) < 2:
                yield self._say(Says.NOTHING_KNOWN, text)
                return
        for rated in ratings.scan(text):
            if field := self._trait(rated):
                is_plain = not rated.aside or field is not self._field(rated.name)
                if is_plain or field.holds is Holds.SKILL:
                    yield self._value(
                        "",
                        str(rated._replace(name="", aside="" if is_plain else rated.aside)),
                        field,
                    )
                else:
                    yield self._value("", rated.number, field)
                    yield self._say(Says.NOTHING_KNOWN, str(rated))
            elif rated.number and listed:
                yield self._value("", str(rated), listed)
            elif rated.number:
                yield self._value(rated.name, str(rated._replace(name="")), None)
            elif kind := self._kinds.get(word_key(rated.name[:LONGEST_NAME])):
                yield self._value("", rated.name, kind)
            elif label := _LABEL.match(rated.name):
                yield from self._words(label[1], rated.name[label.end() :], self._field(label[1]))
            else:
                yield self._say(Says.NOTHING_KNOWN, rated.name)
