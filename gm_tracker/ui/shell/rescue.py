"""The ways out of trouble with a campaign's file: backups, a salvage, or another version."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from gm_tracker.core.errors import Refusal
from gm_tracker.play.session import Session
from gm_tracker.storage.backups import Backup, restore
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.home import free_path
from gm_tracker.storage.rescue.salvage import Salvaged
from gm_tracker.storage.rescue.versions import Content, content_of
from gm_tracker.storage.unsaved_play import left_unsaved
from gm_tracker.text.files import backup_title, describe, describe_losses, describe_version
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import open_campaign
from gm_tracker.ui.shell.pages import Pages
from gm_tracker.ui.shell.versions_dialog import Version, VersionsDialog
from gm_tracker.ui.widgets.progress import with_progress

_NAME_KEPT = 30
"""So that what is added to a long name is not cut off."""


class Rescue:
    def __init__(
        self,
        window: Pages,
        switch: Callable[[Callable[[], Session]], bool],
        save_as: Callable[[Session, Path], None],
    ) -> None:
        """`switch` leaves for another campaign, and tells whether it did."""
        self._window, self._home = window, window.home
        self._switch, self._save_as = switch, save_as

    def after(self, trouble: FileTrouble) -> None:
        """Offer what there is to be had instead of a file that cannot be used."""
        path, salvaged = trouble.path, None
        has_unsaved = bool(left_unsaved(self._home.backups(path)))
        if trouble.reason in (FileFault.DAMAGED, FileFault.NOT_A_CAMPAIGN):
            with suppress(FileTrouble):
                salvaged = with_progress(_("Reading…"), partial(Salvaged, path))
        elif trouble.reason is not FileFault.MISSING and not has_unsaved:
            return
        if salvaged or self._home.backups(path).newest_first():
            self.offer_backups(path, explain(trouble), salvaged)

    def offer_backups(
        self, campaign: Path, cause: str = "", salvaged: Salvaged | None = None
    ) -> None:
        backups = list(self._readable_backups(campaign))
        versions = [
            Version(backup_title(backup), describe(held), partial(self.restore, campaign, backup))
            for backup, held in backups
        ]
        if salvaged:
            # A backup comes first only if it has lost nothing, and reaches as far.
            is_bettered = bool(backups) and backups[0][1].entries >= salvaged.content.entries
            holds = f"{describe(salvaged.content)}\n{describe_losses(salvaged.losses)}"
            take = partial(self._salvage, campaign, salvaged)
            versions.insert(is_bettered, Version(_("Salvage what can be read"), holds, take))
        advice = (
            _("The one you choose opens as a new campaign. The present file is kept as it is.")
            if versions
            else _(
                "There is no backup yet. One is made on opening, on closing and after each fight."
            )
        )
        dialog = VersionsDialog(
            self._window,
            versions,
            title=_("Restore a backup"),
            cause=cause,
            advice=advice,
            verb=_("Restore"),
        )
        if salvaged:
            dialog.destroyed.connect(lambda: salvaged.close())
        dialog.open_soon()

    def _readable_backups(self, campaign: Path) -> Iterator[tuple[Backup, Content]]:
        for backup in self._home.backups(campaign).newest_first():
            with suppress(FileTrouble):
                yield backup, content_of(backup.path)

    def _open_new(self, name: str, write: Callable[[Path], None]) -> Session:
        path = free_path(self._home.campaigns_folder(), name)
        write(path)
        return open_campaign(path)

    def restore(self, campaign: Path, backup: Backup) -> None:
        # The date goes first, where a long name cannot push it out of the file's name.
        name = f"{backup.made:%Y-%m-%d %H.%M} {campaign.stem}"
        is_open = self._switch(partial(self._open_new, name, partial(restore, backup)))
        if is_open and (page := self._window.campaign_page):
            said = _("This is a new campaign, in {path}.").format(path=page.session.path)
            page.context.informed.emit(said)

    def _salvage(self, campaign: Path, salvaged: Salvaged) -> None:
        name = _("{name} (salvaged)").format(name=campaign.stem[:_NAME_KEPT])
        if self._switch(partial(self._open_new, name, salvaged.save)):
            self._window.complain(describe_losses(salvaged.losses))

    def offer_both(self, session: Session) -> None:
        """For when another version has taken the place of the open one's file."""
        ours, theirs, shared = session.divergence()
        name = _("{name} (this computer)").format(name=session.path.stem[:_NAME_KEPT])
        path = free_path(session.path.parent, name)
        versions = (
            Version(
                _("Go on with this window’s version"),
                describe_version(ours, shared),
                partial(self._keep_both, session, path, None),
            ),
            Version(
                _("Go on with the version that is now in the file"),
                describe_version(theirs, shared),
                partial(self._keep_both, session, path, session.path),
            ),
        )
        advice = _("Both are kept. This window’s is saved beside the other, as {name}.")
        VersionsDialog(
            self._window,
            versions,
            title=_("Two versions of this campaign"),
            cause=explain(session.trouble) if session.trouble else "",
            advice=advice.format(name=path.name),
            verb=_("Keep both"),
        ).open()

    def _keep_both(self, session: Session, path: Path, then: Path | None) -> None:
        try:
            self._save_as(session, path)
        except Refusal as refusal:
            self._window.complain(explain(refusal))
        else:
            if then:
                self._switch(partial(open_campaign, then))
