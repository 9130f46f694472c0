#!/usr/bin/env bash
# Makes sure that the named tools are there. It installs Debian packages only as root; otherwise it names them and fails.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

debian() {
  if [ "$(id -u)" != 0 ] || ! has apt-get; then
    echo "Missing: $*. On Debian or Ubuntu: sudo apt-get install $*" >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

for tool in "$@"; do
  case $tool in
    rust)
      has cc || debian build-essential
      has cargo || { echo "Missing: Rust 1.95 or later. Get it from https://rustup.rs" >&2; exit 1; }
      ;;
    postgresql) has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || debian postgresql ;;
    chromium) has "${CHROMIUM:-chromium}" || debian chromium ;;
    curl) has curl || debian curl ;;
    browsers)
      { has firefox-esr && has WebKitWebDriver && has xvfb-run; } ||
        debian --no-install-recommends firefox-esr webkit2gtk-driver xvfb xauth
      ;;
    node)
      has npm || debian nodejs npm
      node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
        { echo "Missing: Node.js 20 or later. Get it from https://nodejs.org" >&2; exit 1; }
      [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
      ;;
    python)
      if ! cmp -s scripts/requirements.txt target/venv/requirements.txt; then
        python3 -c 'import ensurepip' 2>/dev/null || debian python3-venv
        python3 -m venv target/venv
        target/venv/bin/pip install --quiet --requirement scripts/requirements.txt
        cp scripts/requirements.txt target/venv/
      fi
      ;;
    wasm)
      platform=wasm32-unknown-unknown
      [ -d "$(rustc --print sysroot)/lib/rustlib/$platform" ] || [ -d "target/wasm-rust/lib/rustlib/$platform" ] ||
        { has rustup && rustup target add $platform; } ||
        { has micromamba && micromamba create -qy -p "$PWD/target/wasm-rust" -c conda-forge rust=1.96 rust-std-$platform=1.96; } ||
        { echo "Missing: Rust's $platform target. With rustup: rustup target add $platform" >&2; exit 1; }
      ;;
    peers)
      { has wrk && [ -x /usr/sbin/nginx ] && [ -x /usr/games/sgt-mines ] && [ -x /usr/bin/time ]; } ||
        debian wrk nginx-light sgt-puzzles time
      ;;
    *) echo "Unknown tool: $tool" >&2; exit 2 ;;
  esac
done
