"""Turning tables into characters, or into every fault by row and column."""

from collections import Counter
from collections.abc import Iterator, Mapping
from operator import itemgetter

from msgspec.structs import replace

from gm_tracker.core.characters.arrivals import Arrival
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Side
from gm_tracker.text.imports import ImportFault, unread_line
from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled
from gm_tracker.transfer.csv_file import unguarded
from gm_tracker.transfer.roster.formats import Field, Holds
from gm_tracker.transfer.roster.ratings import scan
from gm_tracker.transfer.roster.roster import Doubt, Problem, Roster
from gm_tracker.transfer.roster.row import UNSETTLED, Row, Settled
from gm_tracker.transfer.roster.shared_fields import read_arrival
from gm_tracker.transfer.roster.sources import Source
from gm_tracker.transfer.roster.tables import Table, field_for, fields_of, nearly
from gm_tracker.transfer.roster.values import EMPTY_DOTS, is_blank, word_key
from gm_tracker.transfer.spreadsheets.grid import Unreadable, column_letters

_LONGEST_RATING = 100


def read_roster(
    source: Source,
    game: Game,
    unsided: Side = Side.ENEMY,
    settled: Settled = UNSETTLED,
    progress: Reporter = unwatched,
) -> Roster:
    roster, is_noted = Roster(game, settled=settled), source.prose is not None
    roster.unread = [(line, unread_line(line, text, is_noted)) for line, text in source.unread]
    for table in source.tables:
        columns = _columns(roster, table)
        if problems := list(_header_problems(table, game)):
            roster.problems += problems
        else:
            _read_table(roster, table, columns, unsided, progress)
    roster.unread.sort(key=itemgetter(0))
    for problem in roster.problems:
        if problem.refusal.reason is ImportFault.NEARLY_KNOWN:
            doubt = Doubt(*(str(problem.refusal.details[each]) for each in ("text", "known")))
            roster.doubts.setdefault(word_key(doubt.word), doubt)
    return roster


def _columns(roster: Roster, table: Table) -> dict[int, str]:
    """Each column's field, with those whose title the GM has said is a slip."""
    columns = dict(table.mapping)
    for column, title in table.titles.items():
        if column not in columns and (known := nearly(roster.game, title)):
            if roster.settled.get(word_key(title)):
                columns[column] = known.key
            elif word_key(title) not in roster.settled:
                roster.doubts[word_key(title)] = Doubt(title, _(known.title))
    return columns


def _header_problems(table: Table, game: Game) -> Iterator[Problem]:
    if "name" not in table.mapping.values():
        fault = ImportFault.NO_NAME_COLUMN if table.header else ImportFault.NO_HEADER
        yield Problem(table, table.header, None, Refusal(fault))
    fields, seen = {each.key: each for each in fields_of(game)}, set()
    for column, key in table.mapping.items():
        if key in seen and not fields[key].is_list:
            yield Problem(
                table,
                table.header,
                column,
                Refusal(ImportFault.SAME_COLUMN_TWICE, title=_(fields[key].title)),
            )
        seen.add(key)


def _read_table(
    roster: Roster, table: Table, mapping: dict[int, str], unsided: Side, progress: Reporter
) -> None:
    game, keys = roster.game, frozenset(mapping.values())
    fields = {each.key: each for each in fields_of(game)}
    titles, lacking = {key: each.title for key, each in fields.items()}, set()
    widths = Counter(table.grid.widths.get(number) for number in table.rows)
    for number in watched(table.rows, progress):
        raw = table.grid.rows[number]
        if misfit := _misfit(table, number, widths):
            roster.problems.append(Problem(table, number, None, misfit))
            continue
        cells, filled = _cells(table, number, mapping, fields, game)
        columns = {key: column for column, key in mapping.items()}
        columns |= {key: own[0] for key, own in filled.items()}
        is_prose = bool(table.grid.lines)
        row = Row(cells, frozenset(cells) if is_prose else keys, roster.settled, is_prose)
        arrival = read_arrival(row, game, unsided)
        if not row.faults and arrival.character.sheet:
            try:
                game.check(arrival.character.sheet)
            except Refusal as refusal:
                row.faults[refusal.field or "name"] = refusal
        for key, fault in sorted(row.faults.items(), key=lambda item: columns.get(item[0], -1)):
            if key in columns or fault.reason is not ImportFault.EMPTY_CELL:
                roster.problems.append(Problem(table, number, columns.get(key), fault))
            elif table.grid.lines:
                lack = Refusal(ImportFault.NO_SUCH_LINE, title=_(titles[key]))
                roster.problems.append(Problem(table, number, None, lack))
            elif key not in lacking:
                lacking.add(key)
                roster.problems.append(
                    Problem(
                        table,
                        number,
                        None,
                        Refusal(ImportFault.NO_SUCH_COLUMN, title=_(titles[key])),
                    )
                )
        if not row.faults:
            read = {
                at
                for key, own in filled.items()
                if key in row.used or not row.has(key)
                for at in own
            }
            for key, text in row.odd:
                at = next((each for each in filled[key] if text in raw[each]), columns[key])
                odd = Problem(
                    table, number, at, Refusal(ImportFault.NOT_UNDERSTOOD, text=text[:80])
                )
                roster.unread.append((odd.line or 0, str(odd)))
                row.asides.append(labelled(table.titles.get(at) or _(titles[key]), text))
            leftovers = {column: text for column, text in raw.items() if column not in read}
            roster.arrivals.append(_with_leftovers(roster, table, leftovers, row, arrival))
            for template, item in row.remarks:
                roster.remarked.setdefault(template, {})[item] = None
            roster.cells.append(
                {
                    key: text
                    for key, text in cells.items()
                    if key in row.used and (key, text) not in row.odd
                }
            )


def _cells(
    table: Table, number: int, mapping: Mapping[int, str], fields: Mapping[str, Field], game: Game
) -> tuple[dict[str, str], dict[str, list[int]]]:
    """Give a row's text by field, and the columns that it came from. A list can have several."""
    cells, filled = dict[str, str](), dict[str, list[int]]()
    for column, raw in sorted(table.grid.rows[number].items()):
        if (key := mapping.get(column)) is None:
            continue
        text, field = unguarded(raw), fields[key]
        if field.is_list and not isinstance(raw, Unreadable):
            title = table.titles.get(column, "")
            if item := _item(field, title, text, _is_title_of(field, title, game)):
                cells[key] = cells[key] + item if key in cells else item.lstrip()
        elif key in cells:  # One stat block may spell a title rightly and the next not.
            continue
        else:
            cells[key] = text
        filled.setdefault(key, []).append(column)
    return cells, filled


def _is_title_of(field: Field, title: str, game: Game) -> bool:
    return (meant := field_for(game, title)) is not None and meant.key == field.key


def _item(field: Field, title: str, text: str, is_its_title: bool) -> str:
    """Give what a cell adds to a list, after the space or new line that joins it on."""
    name = field.items.get(word_key(title)) or ("" if is_its_title else title)
    rated = next(scan(f"x {text[:_LONGEST_RATING]}"))
    is_rating = field.holds is Holds.RATINGS and rated.name == "x" and bool(rated.number)
    if is_blank(text) or (is_rating and name and not text.strip("0" + EMPTY_DOTS)):
        return ""
    if is_rating:
        return f"\n{name} {text}" if name else f" {text}"  # `Merit 1`, then `Merit 1 dots`.
    return f"\n{name} ({text})" if name and word_key(title) in field.items else f"\n{text}"


def _with_leftovers(
    roster: Roster, table: Table, leftovers: dict[int, str], row: Row, arrival: Arrival
) -> Arrival:
    lines = [arrival.character.notes, *dict.fromkeys(row.asides)]
    for column, text in sorted(leftovers.items()):
        title = " ".join(table.titles.get(column, "").split()) or column_letters(column)
        if column == table.unread:
            lines.append(text)
        else:
            roster.noted[title] = None
            lines.append(f"{title}: {unguarded(text)}")
    notes = "\n".join(filter(None, lines))
    return arrival._replace(character=replace(arrival.character, notes=notes))


def _misfit(table: Table, number: int, widths: Counter[int | None]) -> Refusal | None:
    """In a text file, a row with too many cells has slid sideways, and a short last row was cut."""
    grid = table.grid
    expected, width = grid.widths.get(table.header or 0), grid.widths.get(number)
    if expected is None or width is None:
        return None
    if width > expected and (
        max(grid.rows[number]) >= expected or _has_slid(table, number, expected)
    ):
        return Refusal(ImportFault.ROW_TOO_LONG, cells=width, expected=expected)
    is_last = number == table.rows[-1] and number == max(grid.rows)
    if (
        is_last
        and grid.ends_abruptly
        and width < expected
        and widths[expected] == len(table.rows) - 1
    ):
        return Refusal(ImportFault.ROW_CUT_SHORT)
    return None


def _has_slid(table: Table, number: int, expected: int) -> bool:
    """An unquoted `20,0` pushes a number into the last column, and only an empty cell past it."""
    last = expected - 1
    return (
        table.mapping.get(last) in (None, "notes")
        and table.grid.rows[number].get(last, "").isdigit()
    )
