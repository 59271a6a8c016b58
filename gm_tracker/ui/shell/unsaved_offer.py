"""Offering what was played on this computer while the campaign's file could not take it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gm_tracker.play.session import Session
from gm_tracker.storage.backups import Backup, take_in
from gm_tracker.storage.errors import FileTrouble
from gm_tracker.storage.rescue.versions import Divergence
from gm_tracker.storage.unsaved_play import left_unsaved
from gm_tracker.text.files import backup_title, describe_version
from gm_tracker.text.language import _
from gm_tracker.ui.shell.pages import Pages


def offer_unsaved(window: Pages, session: Session, go_on_with: Callable[[Backup], None]) -> None:
    """It is offered at each opening until the GM chooses. The rest then become ordinary backups."""
    lacking: dict[Backup, Divergence] = {}
    for backup in left_unsaved(window.home.backups(session.path)):
        with suppress(FileTrouble):
            divergence = session.divergence(backup.path)
            if divergence.shared < divergence.theirs.entries:
                lacking[backup] = divergence
            else:
                take_in(backup)
    if not lacking:
        return
    from gm_tracker.ui.shell.versions_dialog import Version, VersionsDialog

    def choose(chosen: Backup | None) -> None:
        for other in lacking.keys() - {chosen}:
            take_in(other)
        if chosen:
            go_on_with(chosen)

    versions = [
        Version(backup_title(backup), describe_version(theirs, shared), partial(choose, backup))
        for backup, (_ours, theirs, shared) in lacking.items()
    ]
    ours, _theirs, shared = next(iter(lacking.values()))
    holds = describe_version(ours, shared)
    dialog = VersionsDialog(
        window,
        [*versions, Version(_("The file as it is"), holds, partial(choose, None))],
        title=_("Two versions of this campaign"),
        cause=_("Some of what was last played could not be saved in this campaign’s file."),
        advice=_("Whichever you choose, the other stays among the backups."),
        verb=_("Go on with this one"),
    )
    dialog.open_soon()
