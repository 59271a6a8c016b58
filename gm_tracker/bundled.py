"""Where the files that come with the program are."""

from importlib.util import find_spec
from pathlib import Path


def folder_of(package: str) -> Path:
    """Without `importlib.resources`, which is slow to load. Qt needs real paths anyway."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package, name=package)
    return Path(spec.origin).parent


RESOURCES = folder_of("gm_tracker.resources")
