"""What changed on a character or a campaign, in words."""

from collections.abc import Iterable, Sequence

from gm_tracker.core.log.events import Changed, FieldChange
from gm_tracker.core.records import Side
from gm_tracker.text import phrases
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import N_, _
from gm_tracker.text.phrases import Told, at_most
from gm_tracker.text.rich import Rich, fill, join

SWITCHES = {
    "throws_for_enemies": N_("The tracker throws all enemies’ dice at once"),
    "hides_enemy_numbers": N_("Players see only their own dice, and verdicts"),
    "shows_enemy_numbers": N_("Players see the whole working, with enemies’ numbers"),
}


def _shared(change: FieldChange) -> str | None:
    before, after = change.before, change.after
    match change.field:
        case "name":
            return phrases.shift(_("Name"), before, after)
        case "player":
            return phrases.shift(_("Player"), before, after)
        case "alias":
            return phrases.shift(_("Alias"), before, after)
        case "side":
            return phrases.shift(_("Side"), phrases.side(Side(before)), phrases.side(Side(after)))
        case "notes":
            return _("notes changed")
        case "portrait":
            return _("new portrait") if after else _("portrait removed")
        case "tags":
            return _("tags changed")
        case "absent":
            return _("absent tonight") if after else _("present")
        case switch if switch in SWITCHES:
            return phrases.setting_shift(_(SWITCHES[switch]), before, after)
        case "counters":
            return phrases.shift(change.item or "", before, after)
    return None


def tell_changes(words: GameWords, changes: Sequence[FieldChange]) -> Rich:
    shared = [_shared(change) for change in changes]
    own = [change for change, told in zip(changes, shared, strict=True) if told is None]
    return join([*filter(None, shared), *words.changes(own)], ", ")


def tell_changed(words: GameWords, changed: Changed) -> Told:
    changes = tell_changes(words, changed.changes)
    whose = phrases.name(changed.who)
    return Told(fill(_("{name}: {changes}"), name=whose, changes=changes), brief=changes)


def tell_all_changed(words: GameWords, everyone: Iterable[Changed], most: int = 6) -> Rich:
    lines = [tell_changed(words, changed).headline for changed in everyone]
    return join(at_most(lines, most), "\n")
