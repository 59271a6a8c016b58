"""Writing an export, whole or not at all."""

from pathlib import Path

from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.file import atomic
from gm_tracker.storage.file.database import is_campaign


def save_export(path: Path, data: bytes) -> None:
    if is_campaign(path):
        raise FileTrouble(FileFault.IS_CAMPAIGN, path)
    atomic.write_bytes(path, data)
