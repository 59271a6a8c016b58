"""What each line of a stat block says, before it is known whose it is."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, islice, repeat
from typing import NamedTuple

from gm_tracker.core.game import Game
from gm_tracker.core.limits import LONGEST_NAME
from gm_tracker.core.progress import Reporter, watched
from gm_tracker.core.typed.names import fold
from gm_tracker.transfer.roster import ratings, values
from gm_tracker.transfer.roster.formats import Field, Holds
from gm_tracker.transfer.roster.prose_breaks import next_label, next_word, unwrapped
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
_LATER_LABEL = re.compile(r"(?:[,;|•·] ?((?:[^\W\d_]{1,20} ){0,2})| )([^\W\d_]{1,20}) ?:")
_WITH_KIND = re.compile(r"(.{1,80}?)(?: ?\((.{1,40})\)|(?:,| [-–—]) (.{1,40}))")
_WORD = re.compile(r"[^\s,;.|]+")
_MOST_WORDS_IN_A_NAME, _MOST_PARTS_IN_A_LINE = 8, 100
_NUMBERS = (Holds.NUMBER, Holds.SKILL)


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


def _end_of_usual(text: str, field: Field) -> int | None:
    """A bracket after it, such as a bloodline, is part of the value."""
    ends = [each.end() for each in _WORD.finditer(text, 0, LONGEST_NAME)]
    known = (*field.usual, *field.telling)
    end = max((at for at in ends if word_key(text[:at]) in known), default=None)
    return None if end is None or text[end:].lstrip()[:1] in ("", "(") else end


class LineReader:
    """A heading or a list goes on into the next lines, so they are read in order."""

    def __init__(self, game: Game) -> None:
        self._game, self._fields = game, {each.key: each for each in fields_of(game)}
        self._kinds = {word: each for each in self._fields.values() for word in each.telling}
        self._list: Field | None = None
        """The one that lines with no title of their own belong to."""
        self._is_list_empty = False
        self._rest = ""
        """What is still to be read of the line in hand."""
        self._number, self._starts_paragraph = 0, True

    def read(self, lines: Sequence[str], progress: Reporter) -> Iterator[Statement]:
        titles: list[str] = []
        tidy = (" ".join(visible(each).split()) for each in watched(lines, progress))
        whole = unwrapped(tidy, self._is_rated)
        for self._number, text in enumerate(watched(whole, progress), 1):
            if text is None or markdown.is_rule(text):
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
        """`Physical Skills` are Skills, but `Mental Defense` is not Defense."""
        if len(title) > LONGEST_NAME:
            return None
        if field := field_for(self._game, title):
            return field
        grouped = (
            field_for(self._game, _without_group(title)) if _GROUPS.search(fold(title)) else None
        )
        return grouped if grouped and grouped.is_list else None

    def _is_rated(self, title: str) -> bool:
        return (field := self._field(title)) is not None and field.holds in _NUMBERS

    def _opens_a_part(self, title: str) -> bool:
        field, word = self._field(title), _without_group(title)
        is_grouping = word in _HEADINGS or word in _DESCRIPTIONS
        return (field.is_list if field else is_grouping) and "(" not in title

    def _ends_list(self, title: str) -> bool:
        """An item may look like a title: a weapon has an Initiative, and Status is a Merit."""
        field = self._field(title)
        if not field or not self._list or self._opens_a_part(title):
            return self._opens_a_part(title)
        is_own = field.holds is Holds.SKILL or field.key == "status"
        return self._list.holds is Holds.RATINGS and not is_own

    def _heading(self, title: str) -> bool:
        """Whether it is one, and then which list it opens."""
        field, word = self._field(title), _without_group(title)
        if field and field.is_list and word_key(title) not in field.items:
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
        self._rest = markdown.plain(line[marks.end() :])
        for level in chain([len(marks[1] or "")], repeat(0, _MOST_PARTS_IN_A_LINE)):
            text, self._rest = self._rest.lstrip(" ,;|.·"), ""
            if not text:
                return
            for statement in self._part(text, level):
                yield statement
                self._starts_paragraph = False
        if self._rest:
            yield self._say(Says.NOTHING_KNOWN, self._rest)

    def _up_to(self, text: str, end: int | None) -> str:
        """Leave the rest of the line to be read next."""
        if end is not None:
            self._rest = f"{text[end:]} {self._rest}".rstrip()
        return text[:end].rstrip()

    def _part(self, text: str, level: int) -> Iterator[Statement]:
        label = _LABEL.match(text)
        title, rest = (label[1], text[label.end() :]) if label else (text, "")
        field = self._field(title) if label else None
        is_number = bool(rest) and not rest[0].isalpha()
        was_writing = self._list if self._list and self._list.holds is Holds.LINES else None
        is_item = is_number and self._list is not None and not was_writing
        may_head = (field and field.is_list) or not (is_number or title[-1:].isdigit())
        if field and field.holds is Holds.WORDS and not is_item:
            self._list = None
            yield from self._words(title, rest, field)
        elif field and field.holds is Holds.LINES and word_key(title) in field.items:
            yield self._value("", f"{field.items[word_key(title)]} ({rest})", field)
        elif may_head and self._heading(title):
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
        elif field and field.holds in _NUMBERS and is_number:
            yield from self._titled_number(text, title, rest, field)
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
        if not rated.number or (self._list and word_key(rated.name) in self._list.items):
            return None
        first, _space, rest = rated.name.partition(" ")
        field = self._field(f"{rated.name} ({rated.aside})") if rated.aside else None
        named = self._field(rated.name) or (
            self._field(rest) if word_key(first) in _HEADINGS else None
        )
        if not field and named and (named.holds is Holds.SKILL or not rated.is_qualified):
            field = named
        return field if field and field.holds in _NUMBERS else None

    def _titled_number(self, text: str, title: str, rest: str, field: Field) -> Iterator[Statement]:
        if self._trait(next(ratings.scan(text))):
            yield from self._numbers(text, is_list=True)
        else:
            yield from self._words(title, rest, field)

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
        """A value ends at the next title or trait, or as soon as it is a known one."""
        text = self._up_to(
            text, next_label(text, lambda each: self._field(each) or self._opens_a_part(each))
        )
        if field:
            text = self._up_to(text, next_word(text, self._starts_with_trait))
            text = self._up_to(text, _end_of_usual(text, field))
        if (later := _LATER_LABEL.search(text)) and (field or later[1] is not None):
            text = self._up_to(text, later.start())
        if text := text.strip(" ,;|•·" if field and field.holds is Holds.WORDS else " ,;|"):
            yield self._value(title, text, field)

    def _starts_with_trait(self, text: str) -> bool:
        return bool(self._trait(next(ratings.scan(text[:LONGEST_NAME]))))

    def _listed(self, text: str, title: str) -> Iterator[Statement]:
        """What follows a list's title on its own line. Only a comma carries it to the next."""
        listed = self._list
        if not (listed and listed.key == "notes"):
            text = self._up_to(text, next_label(text, self._ends_list))
        if (
            text
            and listed
            and listed.holds is Holds.LINES
            and _without_group(title) not in (*_HEADINGS, "")
        ):
            yield self._value("", text.rstrip(",;|") if self._rest else text, listed)
        else:
            yield from self._numbers(text)
        if text and listed and listed.key != "notes" and not text.endswith((",", ";")):
            self._list = None

    def _numbers(self, text: str, is_list: bool = False) -> Iterator[Statement]:
        listed = self._list if self._list and self._list.holds is Holds.RATINGS else None
        text = self._up_to(text, next_label(text, self._opens_a_part) or None)
        if not (is_list or listed or self._has_traits(text)):
            # A sentence with a number in it is not a list.
            found = list(islice(ratings.scan(text), 20))
            is_list = all(each.number and each.name.count(" ") < 3 for each in found)
            if not is_list and sum(map(bool, map(self._trait, found))) < 2:
                yield self._say(Says.NOTHING_KNOWN, text)
                return
        for rated in ratings.scan(text):
            yield from self._rated(rated, listed)
            if rated.mark:
                yield self._say(Says.NOTHING_KNOWN, f"{rated}{rated.mark}")

    def _rated(self, rated: Rated, listed: Field | None) -> Iterator[Statement]:
        label = None if rated.number else _LABEL.match(rated.name)
        titled = self._field(label[1] if label else rated.name)
        if field := self._trait(rated):
            is_plain = not rated.aside or self._field(f"{rated.name} ({rated.aside})") is field
            is_kept = not is_plain and field.holds is Holds.SKILL
            yield self._value("", str(Rated("", rated.number, rated.aside * is_kept)), field)
            if not (is_plain or is_kept):
                yield self._say(Says.NOTHING_KNOWN, str(rated))
        elif rated.number and titled and word_key(rated.name) in titled.items:
            yield self._value(
                "", str(rated._replace(name=titled.items[word_key(rated.name)])), titled
            )
        elif listed and (rated.number or (not titled and ratings.ends_in_a_number(rated.name))):
            yield self._value("", str(rated), listed)
        elif rated.number:
            title = f"{rated.name} ({rated.aside})" if rated.is_qualified else rated.name
            yield self._value(
                title, str(Rated("", rated.number, "" if rated.is_qualified else rated.aside)), None
            )
        elif kind := self._kinds.get(word_key(rated.name[:LONGEST_NAME])):
            yield self._value("", rated.name, kind)
        elif label:
            yield from self._words(label[1], rated.name[label.end() :], titled)
        else:
            yield self._say(Says.NOTHING_KNOWN, rated.name)
