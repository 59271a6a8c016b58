"""Changes to a Requiem sheet or to its settings, in words."""

from collections.abc import Sequence

from msgspec import convert, to_builtins

from gm_tracker.core.log.events import FieldChange
from gm_tracker.games.requiem.rules.settings import Table, table_text
from gm_tracker.games.requiem.rules.sheets import Harm, Kind, Status, Urge
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled, setting_shift, shift
from gm_tracker.text.rich import Tone, toned


def changes(changes: Sequence[FieldChange]) -> list[str]:
    return [_change(each) for each in changes if each.field != "is_table_invented"]


def _change(change: FieldChange) -> str:
    field, before, after = change.field, change.before, change.after
    label = terms.field(field)
    if field == "status":
        return toned(
            terms.status(Status(after)), Tone.GOOD if after == Status.STANDING else Tone.BAD
        )
    if field == "kind":
        return shift(label, _(terms.KINDS[Kind(before)]), _(terms.KINDS[Kind(after)]))
    if field == "urge":
        old, new = (_(terms.URGES[Urge(each) if each else None]) for each in (before, after))
        return shift(label, old, new)
    if field in terms.SETTINGS:
        return setting_shift(_(terms.SETTINGS[field]), before, after)
    if field.endswith("_table"):
        return labelled(label, table_text(convert(to_builtins(after), Table)) or _("None"))
    if isinstance(after, list | tuple) or isinstance(before, list | tuple):
        return _("{list}: changed").format(list=label)
    if change.item is not None:
        return shift(trait_name(change.item), before, after)
    return shift(label, before, after, more_is_worse=field in tuple(Harm))
