"""Why an import or an export is refused, and where in the file."""

from enum import auto

from gm_tracker.core.errors import Reason
from gm_tracker.text.language import N_, _


class ImportFault(Reason):
    TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    OLD_EXCEL = auto()
    LOCKED = auto()
    OTHER_FORMAT = auto()
    NOT_A_SPREADSHEET = auto()
    NEARLY_KNOWN = auto()
    NOT_UNDERSTOOD = auto()
    TOO_LONG_FOR_A_CELL = auto()
    DAMAGED_WORKBOOK = auto()
    BROKEN_TEXT = auto()
    OPEN_QUOTE = auto()
    OTHER_GAME = auto()
    NO_ROWS = auto()
    NO_HEADER = auto()
    NO_NAME_COLUMN = auto()
    NO_SUCH_COLUMN = auto()
    NO_SUCH_LINE = auto()
    SAME_COLUMN_TWICE = auto()
    ROW_TOO_LONG = auto()
    ROW_CUT_SHORT = auto()
    EMPTY_CELL = auto()
    NO_VALUE = auto()
    BECAME_A_DATE = auto()
    NOT_YES_OR_NO = auto()
    NOT_ONE_OF = auto()
    NOT_A_LIST = auto()
    NOT_A_TRACK = auto()
    NOT_FOR_THE_PARTY = auto()
    COLUMNS_DISAGREE = auto()
    LOOKS_LIKE_A_TOTAL = auto()
    NOT_A_NAME = auto()
    NAMES_EXIST = auto()
    OTHER_CAMPAIGN_GAME = auto()
    NO_SUCH_FIGHT = auto()
    NO_SUCH_EVENING = auto()


SENTENCES: dict[Reason, str] = {
    ImportFault.TOO_LARGE: N_("An import can be 20 MB at most."),
    ImportFault.UNPACKS_TOO_LARGE: N_(
        "This holds far more than an import can take. Keep only the roster in it."
    ),
    ImportFault.TOO_MANY_ROWS: N_(
        "An import can have 20,000 rows at most, and this goes on to row {row}."
    ),
    ImportFault.TOO_MANY_COLUMNS: N_(
        "An import can have 1,024 columns at most, and there is something in cell {cell}."
    ),
    ImportFault.OLD_EXCEL: N_(
        "This is an old or password-protected Excel file. Save it as XLSX or CSV."
    ),
    ImportFault.LOCKED: N_("This workbook has a password. Save it without one, or as CSV."),
    ImportFault.OTHER_FORMAT: N_(
        "This is {format}, which cannot be imported. These can: CSV, TSV, XLSX, ODS, "
        "Markdown tables, and stat blocks as plain text."
    ),
    ImportFault.NOT_A_SPREADSHEET: N_("This is not a CSV, TSV, XLSX, ODS or text file."),
    ImportFault.NEARLY_KNOWN: N_("“{text}” is nearly {known}. Which is meant?"),
    ImportFault.NOT_UNDERSTOOD: N_("“{text}” was not understood, and goes to the notes."),
    ImportFault.TOO_LONG_FOR_A_CELL: N_(
        "A cell of XLSX holds 32,767 characters, and the text that starts “{text}” has more."
    ),
    ImportFault.DAMAGED_WORKBOOK: N_("This workbook is damaged or incomplete."),
    ImportFault.BROKEN_TEXT: N_("This is not text in {encoding}, or it is cut short."),
    ImportFault.OPEN_QUOTE: N_(
        "The quotation marks of row {row} do not close. Is the file complete?"
    ),
    ImportFault.OTHER_GAME: N_("This looks like a roster for the other game, {game}."),
    ImportFault.NO_ROWS: N_("There are no characters in this."),
    ImportFault.NO_HEADER: N_("No row has column titles such as Name."),
    ImportFault.NO_NAME_COLUMN: N_("No column is called Name."),
    ImportFault.NO_SUCH_COLUMN: N_("A {title} column is needed."),
    ImportFault.NO_SUCH_LINE: N_("This character lacks a value: {title}."),
    ImportFault.SAME_COLUMN_TWICE: N_("An earlier column already gives {title}."),
    ImportFault.ROW_TOO_LONG: N_(
        "It has {cells} cells for {expected} columns. Does a value hold an unquoted separator?"
    ),
    ImportFault.ROW_CUT_SHORT: N_("The file ends in the middle of this row."),
    ImportFault.EMPTY_CELL: N_("A value is needed."),
    ImportFault.NO_VALUE: N_("This formula gives no value ({text})."),
    ImportFault.BECAME_A_DATE: N_(
        "The spreadsheet made a date of this ({text}). Format it as text and type it again."
    ),
    ImportFault.NOT_YES_OR_NO: N_("“{text}” is neither yes nor no."),
    ImportFault.NOT_ONE_OF: N_("“{text}” is unknown. It can be: {choices}."),
    ImportFault.NOT_A_LIST: N_("“{text}” is not a list as the tracker writes them."),
    ImportFault.NOT_A_TRACK: N_("Only a Mortal’s Resistance can be below its full value."),
    ImportFault.NOT_FOR_THE_PARTY: N_("Only a player’s character can be in the party."),
    ImportFault.COLUMNS_DISAGREE: N_("Another column says otherwise."),
    ImportFault.LOOKS_LIKE_A_TOTAL: N_(
        "“{text}” looks like a row of totals. Delete it, or give it a Side."
    ),
    ImportFault.NOT_A_NAME: N_("“{text}” does not look like a name."),
    ImportFault.NAMES_EXIST: N_(
        "These names already exist: {names}. Add --existing update or --existing keep-both."
    ),
    ImportFault.OTHER_CAMPAIGN_GAME: N_("That campaign is for the other game, {game}."),
    ImportFault.NO_SUCH_FIGHT: N_("There is no fight called “{text}”."),
    ImportFault.NO_SUCH_EVENING: N_("Nothing was logged on the evening of “{text}”."),
}


ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "mac-roman": "Macintosh",
    "cp850": "MS-DOS 850",
}
"""Spreadsheets save text in these, in English and French."""


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def locate(sheet: str, row: int | None, letters: str, title: str, problem: str) -> str:
    if row is None:
        return problem
    template = _("Row {row}: {problem}")
    if letters:
        template = _("Row {row}, column {column}: {problem}")
    column = f"{letters} ({' '.join(title.split())})" if title else letters
    located = template.format(row=row, column=column, problem=problem)
    return (
        _("Sheet “{sheet}”. {located}").format(sheet=sheet, located=located) if sheet else located
    )


def locate_in_prose(line: int, title: str, problem: str) -> str:
    template = _("Line {line} ({title}): {problem}") if title else _("Line {line}: {problem}")
    return template.format(line=line, title=title, problem=problem)


def unread_line(line: int, text: str, is_noted: bool) -> str:
    template = (
        _("Line {line} was not understood, and goes to the notes: “{text}”")
        if is_noted
        else _("Line {line} was not understood, and is left out: “{text}”")
    )
    return template.format(line=line, text=text if len(text) < 80 else f"{text[:79]}…")
