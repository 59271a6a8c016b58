#!/usr/bin/env bash
# Run this checkout with a Windows Python, under Debian 12's Wine. Needs micromamba, and root
# the first time if Debian's packages are missing.
#
#   wine.sh test [PYTEST ARGUMENTS]   run the tests
#   wine.sh package                   build the installer into dist/, and try it
#   wine.sh [ARGUMENTS]               open the tracker on $DISPLAY
#
# All that it sets up is in $GM_TRACKER_WINE. Nothing here stands in for what Windows itself lacks.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=${GM_TRACKER_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/gm-tracker-wine}
mkdir -p "$work/checkout"
cd "$work"

as_windows() { echo "Z:${1//\//\\}"; }
system=$work/prefix/drive_c/windows/system32
export LANG=C.UTF-8 WINEPREFIX=$work/prefix WINEDEBUG=-all
WINEPATH="$(as_windows "$work/python");$(as_windows "$work/python/Library/bin")"
# Wine's own ucrtbase sets no errno when a lock is refused. Microsoft's comes with conda's Python.
export WINEPATH WINEDLLOVERRIDES='mscoree,mshtml=;mscms,ucrtbase=n,b'

install_debian_packages() {
    local needed=(wine wine64 nsis binutils-mingw-w64-x86-64 rsync unzip xvfb xauth)
    dpkg -s "${needed[@]}" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${needed[@]}"
}

from_conda() {
    CONDA_OVERRIDE_WIN=10 micromamba create -qy -r conda --platform win-64 -c conda-forge "$@"
}

# Wine's Python takes its packages from a folder, so that it needs no network of its own.
fetch_wheels() {
    local wanted
    wanted=$(cat "$root/pyproject.toml" "$root/packaging/constraints.txt" | sha256sum)
    [ "$(cat wheels/fetched 2>/dev/null)" = "$wanted" ] && return
    # pip judges markers by the system that it runs on, so what only Windows needs is named.
    python3 - "$root/pyproject.toml" >requirements.txt <<'PYTHON'
import sys, tomllib

with open(sys.argv[1], "rb") as file:
    settings = tomllib.load(file)
extras = settings["project"]["optional-dependencies"]
listed = settings["build-system"]["requires"] + settings["project"]["dependencies"]
listed += extras["test"] + extras["package"] + ["colorama", "pefile", "pywin32-ctypes"]
print("\n".join(each.partition(";")[0] for each in listed))
PYTHON
    rm -rf wheels
    python3 -m pip download -q -d wheels --platform win_amd64 --python-version 3.11 \
        --only-binary :all: -c "$root/packaging/constraints.txt" -r requirements.txt
    echo "$wanted" >wheels/fetched
}

# Link NAME.dll with every name that Qt's IMPORTER takes from it, each forwarded as TARGET says.
stand_in() {
    local name=$1 importer=$2 target=$3
    unzip -p wheels/pyside6_essentials-*.whl "PySide6/$importer" >importer.dll
    {
        printf 'LIBRARY %s.dll\nEXPORTS\n' "$name"
        x86_64-w64-mingw32-objdump -p importer.dll | sed -n "/DLL Name: $name.dll/,/^\$/p" |
            awk "NR > 2 && NF == 3 { print \$3 \" = \" $target }"
    } >"$name.def"
    x86_64-w64-mingw32-ld --dll -e 0 -o "$system/$name.dll" nothing.o "$name.def"
}

make_windows() {
    rm -rf python icu prefix
    from_conda -p "$work/python" python=3.11
    from_conda -p "$work/icu" --no-deps icu=78
    rm -rf python/lib # On a case-sensitive disk it would hide Lib.
    wineboot -i </dev/null &>/dev/null
    wine winecfg -v win10 </dev/null &>/dev/null
    wineserver -w
    # Qt wants Windows' own ICU, and one colour-profile call. Wine 8 has neither.
    printf '.globl nothing\nnothing: xor %%eax, %%eax\nret\n' | x86_64-w64-mingw32-as -o nothing.o
    cp icu/Library/bin/icu{uc,dt}78.dll "$system"
    stand_in icuuc Qt6Core.dll '"icuuc78." $3 "_78"'
    stand_in mscms plugins/platforms/qwindows.dll '"nothing"'
    touch ready
}

# Python's console code fails on a file under Wine, so its output goes through a pipe.
windows_python() {
    # Wine's services start first, or they would keep that pipe open.
    wine cmd /c exit </dev/null &>/dev/null
    wine "$work/python/python.exe" "$@" </dev/null 2>&1 | cat
}

if [ "${1:-}" = package ] && [ -z "${DISPLAY:-}" ]; then
    install_debian_packages
    exec xvfb-run -a -s "-screen 0 1366x768x24 -nolisten tcp" "$root/packaging/windows/wine.sh" "$@"
fi

install_debian_packages
fetch_wheels
[ -e ready ] || make_windows
rsync -a --delete --exclude={.git,.venv,build,dist,__pycache__,'*.egg-info','.*_cache'} \
    "$root/" checkout/
PIP_FIND_LINKS=$(as_windows "$work/wheels")
GM_TRACKER_LICENCES=$(as_windows /usr/share/common-licenses)
export PIP_CONFIG_FILE=nul PIP_NO_INDEX=1 PIP_FIND_LINKS GM_TRACKER_LICENCES
cd checkout
windows_python run.py "$@"

if [ "${1:-}" = package ]; then
    # Debian's NSIS is a Linux program, which Wine's Python cannot wait for.
    mkdir -p "$root/dist"
    installer=$(python3 packaging/windows/installer.py dist/gm-tracker build/icon.ico "$root/dist")
    windows_python packaging/windows/try_installer.py "$(as_windows "$installer")"
    echo "$installer"
fi
