#!/usr/bin/env bash
# Lint and type-check the phones' page. It needs Node.js. `--write` also mends the layout.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=.venv/page-tools
npm install --silent --no-audit --no-fund --no-package-lock --prefix $tools \
    @biomejs/biome@2.6.11 typescript@7.1.2
$tools/node_modules/.bin/biome check --error-on-warnings "$@" resources/phones
$tools/node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict \
    --target es2019 --module es2020 --moduleResolution bundler resources/phones/*.js
