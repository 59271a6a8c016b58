"""What run.py does before the tracker starts. pip and the package managers are stood in for."""

import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from bootstrap import environment, libraries
from bootstrap.environment import Environment
from bootstrap.failures import Cause, SetupFailed, step

ROOT = Path(__file__).parents[1]
NO_NETWORK = """WARNING: Retrying after connection broken by 'NewConnectionError(...)'
ERROR: No matching distribution found for PySide6-Essentials"""
NO_WHEEL = "ERROR: No matching distribution found for PySide6-Essentials>=6.8"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Its `outputs` are what each pip in turn fails with, and `pins` what each was given."""
    (tmp_path / "packaging").mkdir()
    for name in ("pyproject.toml", "packaging/constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    made = Environment(tmp_path)
    made.outputs, made.pins = [], []

    def step(command, folder):
        if "venv" in command:
            made.programs.mkdir(parents=True, exist_ok=True)
            made.python.touch()
            return
        made.pins.append((folder / command[command.index("--constraint") + 1]).read_text())
        if made.outputs:
            raise SetupFailed(made.outputs.pop(0))

    monkeypatch.setattr(environment, "step", step)
    return made


def test_with_no_wheel_of_the_pinned_qt_the_newest_that_has_one_is_taken(checkout, capsys):
    checkout.outputs = [NO_WHEEL]
    checkout.install()
    assert ["PySide6" in each for each in checkout.pins] == [True, False]
    assert "msgspec==" in checkout.pins[1]
    assert "newest" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        ([NO_NETWORK], "the network cannot be reached"),
        ([NO_WHEEL, NO_WHEEL], "no build for this system"),
        (["OSError: [Errno 28] No space left on device"], "no room left"),
        (["OSError: [Errno 13] Permission denied"], "cannot be written to"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_run_carries_on(checkout, outputs, cause):
    checkout.outputs = list(outputs)
    with pytest.raises(SetupFailed, match=cause):
        checkout.install("test")
    checkout.install("test")
    checkout.install("test")
    checkout.install()
    assert len(checkout.pins) == len(outputs) + 1


def test_each_python_gets_an_environment_of_its_own(checkout, monkeypatch):
    checkout.install()
    (checkout.folder / "pyvenv.cfg").write_text("home = /usr/bin\nversion = 3.11.7\n")
    found = {}
    for minor in (11, 14):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "version_info", (3, minor, 2))
            found[minor] = Environment(checkout.root)
    assert (found[11].python, found[11].is_done("tracker")) == (checkout.python, True)
    assert (found[14].folder.parent, found[14].is_done("tracker")) == (checkout.folder, False)


def test_the_oldest_and_newest_python_of_the_readme_are_those_that_are_tested():
    readme, gate, workflow = (
        (ROOT / name).read_text("utf-8")
        for name in ("README.md", ".ci/run", ".github/workflows/build.yml")
    )
    oldest, newest = re.search(r"With Python (3\.\d+) to (3\.\d+)", readme).groups()
    assert f"oldest={oldest} newest={newest}" in gate
    assert workflow.count(f'python: ["{oldest}", "{newest}"]') == 2


def test_a_step_that_fails_keeps_what_it_printed(tmp_path):
    with pytest.raises(SetupFailed) as caught:
        step([sys.executable, "-c", "exit('Temporary failure resolving a name')"], tmp_path)
    assert (caught.value.cause, "resolving a name" in caught.value.output) == (
        Cause.NO_NETWORK,
        True,
    )


@pytest.mark.parametrize(("answer", "is_run"), [("y", True), ("", False)])
def test_without_apt_the_package_manager_is_offered(checkout, monkeypatch, capsys, answer, is_run):
    ran = []
    checkout.install()
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(shutil, "which", lambda name: name in ("dnf", "sudo"))
    monkeypatch.setattr(libraries, "_missing", lambda *given: [] if ran else ["libEGL.so.1"])
    monkeypatch.setattr(subprocess, "call", lambda command, **options: ran.append(command))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda: answer)
    with nullcontext() if is_run else pytest.raises(SystemExit, match="still lacks libEGL"):
        libraries.variables(checkout, needs_window=True)
    assert "sudo dnf install" in capsys.readouterr().err
    assert ([each[:3] for each in ran], checkout.is_done("window-libraries")) == (
        [["sudo", "dnf", "install"]] * is_run,
        is_run,
    )
