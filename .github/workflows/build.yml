name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.11
            3.14
      - run: bash .ci/run
      # Qt's wheels hold no licence text, and neither Windows nor macOS has a copy.
      - uses: actions/upload-artifact@v6
        with:
          name: licence-texts
          path: /usr/share/common-licenses/*GPL-3

  # The check above runs the tests on Linux, with both Pythons.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py test

  package:
    needs: [check, test]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
        include:
          - os: ubuntu-24.04
            program: dist/gm-tracker/gm-tracker
          - os: windows-latest
            program: dist/gm-tracker/gm-tracker-cli.exe
          - os: macos-latest
            program: dist/gm-tracker/GM Tracker.app/Contents/MacOS/gm-tracker
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      GM_TRACKER_LICENCES: licence-texts
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v7
        with:
          name: licence-texts
          path: licence-texts
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1
          echo QT_QPA_PLATFORM=offscreen >> "$GITHUB_ENV"
      - if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          printf '%s\n' 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - run: python run.py package
      - run: python packaging/smoke.py "${{ matrix.program }}"
      - if: runner.os == 'Windows'
        run: python packaging/windows/try_installer.py dist/*-setup.exe
      - uses: actions/upload-artifact@v6
        with:
          name: gm-tracker-${{ runner.os }}-python-${{ matrix.python }}
          path: |
            dist/*.tar.xz
            dist/*.deb
            dist/*.zip
            dist/*-setup.exe
