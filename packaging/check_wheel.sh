#!/usr/bin/env bash
# Build the wheel, install it in a clean environment outside the checkout, and open the samples.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
python=${PYTHON:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A copy, so that no file left by an earlier build can slip into the wheel.
mkdir "$scratch/source"
cp -r "$root"/{pyproject.toml,README.md,LICENSE,gm_tracker,resources,docs} "$scratch/source"
cd "$scratch"
"$python" -m venv environment
pip=(environment/bin/pip --quiet --disable-pip-version-check)
"${pip[@]}" wheel --no-deps --wheel-dir wheels ./source
rm -r source
"${pip[@]}" install --constraint "$root/packaging/constraints.txt" wheels/*.whl

# With any libraries that run.py had to fetch for Qt.
eval "$(cd "$root" && "$python" - <<'VARIABLES'
import os
import shlex
from pathlib import Path

from bootstrap import libraries
from bootstrap.environment import Environment

for name, value in libraries.variables(Environment(Path.cwd()), needs_window=False).items():
    if os.environ.get(name) != value:
        print(f"export {name}={shlex.quote(value)}")
VARIABLES
)"
export QT_QPA_PLATFORM=offscreen
unset DISPLAY
"$python" "$root/packaging/smoke.py" environment/bin/gm-tracker
environment/bin/python - <<'CHECK'
from PySide6.QtGui import QGuiApplication

from gm_tracker.text import language
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.help.manual import PAGES, read_page

app = QGuiApplication([])
language.use("fr")
assert not theme.icon().pixmap(32).isNull()
assert all("é" in read_page(name) for name in PAGES)
CHECK
