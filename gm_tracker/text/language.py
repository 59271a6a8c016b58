"""Marking strings for translation. Each is a whole sentence with named `{placeholders}`."""

import gettext as _gettext

_catalogue = _gettext.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a string in a table. Whoever shows it passes it through `_`."""
    return message
