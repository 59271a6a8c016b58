"""Turning tables into characters, or into every fault by row and column."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from gm_tracker.core.characters.arrivals import Arrival
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Side
from gm_tracker.text.imports import ImportFault, unread_line
from gm_tracker.text.language import _
from gm_tracker.transfer.csv_file import unguarded
from gm_tracker.transfer.roster.roster import Doubt, Problem, Roster
from gm_tracker.transfer.roster.row import UNSETTLED, Row, Settled
from gm_tracker.transfer.roster.shared_fields import read_arrival
from gm_tracker.transfer.roster.sources import Source
from gm_tracker.transfer.roster.tables import Table, fields_of, nearly
from gm_tracker.transfer.roster.values import word_key
from gm_tracker.transfer.spreadsheets.grid import column_letters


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
    titles, seen = {each.key: each.title for each in fields_of(game)}, set()
    for column, key in table.mapping.items():
        if key in seen:
            yield Problem(
                table,
                table.header,
                column,
                Refusal(ImportFault.SAME_COLUMN_TWICE, title=_(titles[key])),
            )
        seen.add(key)


def _read_table(
    roster: Roster, table: Table, mapping: dict[int, str], unsided: Side, progress: Reporter
) -> None:
    game, keys = roster.game, frozenset(mapping.values())
    titles = {each.key: each.title for each in fields_of(game)}
    lacking = set()
    widths = Counter(table.grid.widths.get(number) for number in table.rows)
    for number in watched(table.rows, progress):
        raw = table.grid.rows[number]
        if misfit := _misfit(table, number, widths):
            roster.problems.append(Problem(table, number, None, misfit))
            continue
        # One stat block may spell a title rightly and the next not, which makes two columns.
        filled = {key: column for column, key in reversed(mapping.items()) if column in raw}
        columns = {key: column for column, key in mapping.items()} | filled
        cells = {key: unguarded(raw[column]) for key, column in filled.items()}
        row = Row(cells, frozenset(cells) if table.grid.lines else keys, roster.settled)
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
            read = {at for key, at in filled.items() if key in row.used or not row.has(key)}
            leftovers = {column: text for column, text in raw.items() if column not in read}
            roster.arrivals.append(_with_leftovers(roster, table, leftovers, row, arrival))
            for template, item in row.remarks:
                roster.remarked.setdefault(template, {})[item] = None
            roster.cells.append({key: text for key, text in cells.items() if key in row.used})


def _with_leftovers(
    roster: Roster, table: Table, leftovers: dict[int, str], row: Row, arrival: Arrival
) -> Arrival:
    lines = [arrival.character.notes, *row.asides]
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
