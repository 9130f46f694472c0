#!/usr/bin/env bash
# Runs every suite. One whose tools cannot be installed is reported as skipped, which in CI is a failure.
set -euo pipefail
cd "$(dirname "$0")/.."

skipped=()

# suite NAME "TOOLS" COMMAND...
suite() {
  local name=$1 tools
  read -ra tools <<<"$2"
  shift 2
  echo "== $name"
  if scripts/need.sh "${tools[@]}"; then "$@"; else skipped+=("$name"); fi
}

scripts/need.sh rust
cargo test --locked
suite "The server on PostgreSQL" postgresql \
  env SAPEUR_TEST_STORE=postgres cargo test --locked --test server -- --include-ignored --skip sqlite:: --skip zeroed_page
suite "The OpenAPI document and the example bot" "node python" node --test tests/api/api.test.js
suite "The manual's examples" "node python curl" target/venv/bin/pytest --quiet -p no:cacheprovider tests/manual
suite "The Python package" python scripts/python.sh --test
suite "The web client" "node chromium" npm test --silent -- --project chromium
suite "The web client in Firefox and WebKit" "node chromium browsers" npm test --silent -- --project others
suite "The JavaScript package" "node wasm chromium" npm run --silent test:package -- --project package
suite "The JavaScript package in Firefox and WebKit" "node wasm browsers chromium" \
  npx playwright test --config bindings/javascript/tests --project others

for name in ${skipped[@]+"${skipped[@]}"}; do echo "SKIPPED: $name"; done
[ ${#skipped[@]} = 0 ] || [ -z "${CI:-}" ]
