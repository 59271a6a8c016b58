"""Changes to a Vault sheet or to its settings, in words."""

from collections.abc import Sequence

from gm_tracker.core.log.events import FieldChange
from gm_tracker.games.vault.rules.sheets import Nature, Status
from gm_tracker.games.vault.text import terms
from gm_tracker.text.language import _
from gm_tracker.text.phrases import setting_shift, shift
from gm_tracker.text.rich import Tone, toned


def changes(changes: Sequence[FieldChange]) -> list[str]:
    return [_change(change) for change in changes]


def _change(change: FieldChange) -> str:
    field, before, after = change.field, change.before, change.after
    match field:
        case "status":
            tone = Tone.GOOD if after == Status.STANDING else Tone.BAD
            return toned(terms.status(Status(after)), tone)
        case "nature":
            return shift(_("Nature"), terms.nature(Nature(before)), terms.nature(Nature(after)))
        case "vessel":
            if after is None:
                return _("no Vessel")
            return _("in a Vessel") if after else toned(_("Vessel broken"), Tone.BAD)
        case "masked":
            return _("Mask on") if after else _("Mask off")
        case "ranged":
            return _("usually attacks at range") if after else _("usually attacks up close")
        case "attacks":
            return _("attacks changed")
        case "powers":
            return _("powers changed")
        case "disciplines":
            return _("Disciplines changed")
        case "servitors":
            return _("Servitors changed")
    if field in terms.SETTINGS:
        return setting_shift(_(terms.SETTINGS[field]), before, after)
    return shift(terms.own_trait(change.item) if change.item else terms.trait(field), before, after)
