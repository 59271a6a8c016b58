import gc
import os
from importlib.resources import files

import ifaddr
import pytest
from hypothesis import HealthCheck, settings

from gm_tracker.storage.file import atomic, live_file
from gm_tracker.text import language

os.environ["QT_QPA_PLATFORM"] = os.environ.get("GM_TRACKER_TEST_PLATFORM", "offscreen")
# Offscreen Qt on Windows has no system fonts, and warns unless it is given a folder.
os.environ["QT_QPA_FONTDIR"] = str(files("fontpkg_arimo"))

# As in the tracker, no other thread may collect widgets. See ui/shell/collector.py.
gc.disable()

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
pytest.register_assert_rewrite("tests.support", "tests.ui.driver", "tests.play.storyteller")


def pytest_addoption(parser):
    parser.addoption("--every-layout", action="store_true", help="walk the whole matrix of layouts")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--every-layout"):
        items[:] = [each for each in items if not each.get_closest_marker("every_layout")]


def pytest_collection_finish():
    gc.freeze()  # What has been imported lasts, and walking it would slow each collection.


@pytest.fixture(scope="session")
def qapp_args():
    from gm_tracker.ui.widgets import theme

    return theme.QT_ARGUMENTS


@pytest.fixture(autouse=True, scope="module")
def old_garbage():
    yield
    gc.collect()


@pytest.fixture(autouse=True)
def young_garbage():
    yield
    gc.disable()  # The command line switches it on.
    gc.collect(1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the campaigns of whoever runs it."""
    monkeypatch.setenv("GM_TRACKER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    language.use("en")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """No test may listen on this computer's network."""
    found = [ifaddr.Adapter("lo", "lo", [ifaddr.IP("127.0.0.1", 8, "lo")])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return found


@pytest.fixture(autouse=True)
def unsynced(request, monkeypatch):
    """Only a power cut could tell, so only the tests of storage wait for the drive."""
    if request.path.parent.name != "storage":
        monkeypatch.setattr(atomic, "_sync", lambda descriptor: None)
        monkeypatch.setattr(
            live_file, "_SETTINGS", f"{live_file._SETTINGS}PRAGMA synchronous = OFF;"
        )
