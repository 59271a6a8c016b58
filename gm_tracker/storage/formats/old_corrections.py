"""Reading the corrections of formats 1 and 2 as format 3 has them.

Those logged the exchange as it should have been, and then only the difference that this made to
the sheets. The log is never rewritten, so the new version is put together each time it is read.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_tracker.core.log.events import Changed, Corrected, Deed, FieldChange, Standing, StruckOut
from gm_tracker.core.log.exchanges import Entry, Exchange


def is_estimate(mark: Entry) -> bool:
    """Format 1 has no checksums, so a damaged mark may name itself."""
    event = mark.event
    return isinstance(event, Corrected) and not event.is_replay and event.exchange < mark.exchange


def as_corrected(original: Exchange, correction: Exchange) -> Exchange:
    if correction.standing is Standing.STRUCK_OUT or isinstance(correction.headline, StruckOut):
        return replace(original, standing=Standing.STRUCK_OUT)
    withdrawn, place = correction.withdrawn, original.last
    told = [each for each in correction.told if each.number not in withdrawn]
    # Format 1 corrected a deed's roll as a plain check.
    is_deed = any(isinstance(each.event, Deed) for each in told)
    version = [
        *(each for each in original.told if isinstance(each.event, Deed) and not is_deed),
        *(each for each in told if not isinstance(each.event, Changed | Corrected)),
        # It may be a correction itself, and must still be known for one.
        *(each for each in original.entries if isinstance(each.event, Corrected)),
        *_added_up([*original.told, *told]),
    ]
    entries = (replace(place, number=0, event=e.event, redaction=e.redaction) for e in version)
    return Exchange(tuple(entries), Standing.DONE, superseded=original.entries)


def _added_up(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Give one change for each character. A number moves by the sum of its differences."""
    totals: dict[int, dict[tuple[str, str | None], FieldChange]] = {}
    latest: dict[int, tuple[Entry, Changed]] = {}
    for entry in entries:
        if isinstance(changed := entry.event, Changed):
            latest[changed.who.id], own = (entry, changed), totals.setdefault(changed.who.id, {})
            for each in changed.changes:
                first, after = own.get((each.field, each.item)), each.after
                if first and all(type(n) is int for n in (first.after, each.before, after)):
                    after += first.after - each.before
                own[each.field, each.item] = replace(first or each, after=after)
    for member, (entry, changed) in latest.items():
        if changes := tuple(each for each in totals[member].values() if each.before != each.after):
            yield replace(entry, event=replace(changed, changes=changes))
