"""Writing an export, whole or not at all."""

from pathlib import Path

from gm_tracker.storage import atomic
from gm_tracker.storage.database import is_campaign
from gm_tracker.storage.errors import FileFault, FileTrouble


def save_export(path: Path, data: bytes) -> None:
    if is_campaign(path):
        raise FileTrouble(FileFault.IS_CAMPAIGN, path)
    atomic.write_bytes(path, data)
