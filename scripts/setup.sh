#!/usr/bin/env bash
# Installs what is missing for the given stages: build, test, python, torch, hosts, bench, lint.
# It takes what is on PATH first, then rustup and cargo, then conda-forge, and otherwise stops
# with the command to run. Tools go outside the checkout, so every clone reuses them.
set -euo pipefail
cd "$(dirname "$0")/.."

# conda-forge's activation files read variables that may be unset.
find_tools() {
  set +u
  # shellcheck source=scripts/env.sh
  . scripts/env.sh
  set -u
  hash -r
}

find_tools
tools=$POINT_ATTENTION_TOOLS

has() { command -v "$1" >/dev/null; }

stop() {
  printf '%s is missing. Run this, then try again:\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

# at_least VERSION COMMAND…: whether the first version that the command prints is that new.
at_least() {
  local wanted=$1 found
  shift
  found=$("$@" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | sed -n 1p) || return 1
  [ "$(printf '%s\n' "$wanted" "$found" | sort -V | sed -n 1p)" = "$wanted" ]
}

# from_conda FOLDER PACKAGE…
from_conda() {
  local folder=$1 conda
  shift
  for conda in micromamba mamba conda; do
    has "$conda" || continue
    echo "Installing $* from conda-forge"
    rm -rf "${tools:?}/$folder"
    "$conda" create -q -y -p "$tools/$folder" --override-channels -c conda-forge "$@" || return 1
    find_tools
    return 0
  done
  return 1
}

# from_cargo CRATE OPTION…
# Unoptimised, which compiles in a third of the time and runs fast enough.
from_cargo() {
  echo "Compiling $1 into $tools. This happens once, and takes a minute or two."
  CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --force --root "$tools/cargo" "$@" && hash -r
}

# from_debian WHAT PACKAGE…
from_debian() {
  local what=$1
  shift
  has apt-get || stop "$what" "your system's command to install: $*"
  [ "$(id -u)" = 0 ] || stop "$what" "sudo apt-get install $*"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# rustup can hang where its server is out of reach. macOS has no `timeout`.
briefly() { if has timeout; then timeout 45 "$@"; else "$@"; fi; }

rust_is_ready() {
  at_least 1.89 rustc --version &&
    [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]
}

# Build scripts and macros run on this machine, and Rust links them with a C compiler.
rust_can_link() {
  local folder linker linked=0
  folder=$(mktemp -d)
  linker=$(env | sed -n 's/^CARGO_TARGET_[A-Z0-9_]*_LINKER=//p' | sed -n 1p)
  echo 'fn main() {}' | rustc - -o "$folder/probe" ${linker:+"-Clinker=$linker"} 2>/dev/null || linked=1
  rm -rf "$folder"
  return $linked
}

# npm_packages FOLDER
npm_packages() {
  local stamp=$1/node_modules/.installed-lock.json
  cmp -s "$1/package-lock.json" "$stamp" && return
  (cd "$1" && npm ci --ignore-scripts --include=dev --no-dry-run --no-global)
  cp "$1/package-lock.json" "$stamp"
}

stage_build() {
  rust_is_ready ||
    { has rustup && briefly rustup target add wasm32-unknown-unknown && rust_is_ready; } ||
    from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 ||
    stop "Rust 1.89 or later with the wasm32 target" \
      "rustup toolchain install stable --target wasm32-unknown-unknown   # see https://rustup.rs"
  rust_can_link || stop "A C compiler, which Rust needs as its linker," \
    "$(if [ "$(uname)" = Darwin ]; then echo xcode-select --install; else
      echo "sudo apt-get install build-essential   # or your system's command to install gcc"
    fi)"

  local bindgen
  bindgen=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ] ||
    ! has wasm-bindgen-test-runner; then
    # Its default feature is TLS, for a remote WebDriver.
    from_cargo wasm-bindgen-cli --version "$bindgen" --no-default-features \
      --bin wasm-bindgen --bin wasm-bindgen-test-runner
  fi

  at_least 20.6 node --version || from_conda nodejs nodejs ||
    stop "Node.js 20.6 or later" "your system's command to install nodejs   # see https://nodejs.org"
  npm_packages .
}

stage_test() {
  has wasm-pack || from_conda wasm-pack wasm-pack=0.14 || from_cargo wasm-pack
  has chromedriver || from_debian "Chromium with its driver" chromium chromium-driver fonts-noto-cjk
  # The page tests start faster in this, and can do without it.
  has chromium-headless-shell ||
    (from_debian "Chromium's headless shell" chromium-headless-shell) 2>/dev/null || true
}

stage_hosts() {
  has quarto || from_conda quarto quarto || stop Quarto "its installer, from https://quarto.org"
  has mdbook || from_conda mdbook mdbook || from_cargo mdbook
  has firefox || has firefox-esr || from_debian Firefox firefox-esr
  has geckodriver || from_conda geckodriver geckodriver || from_cargo geckodriver
  { has WebKitWebDriver && has xvfb-run && has xauth; } ||
    from_debian "WebKit's driver" webkit2gtk-driver xvfb xauth
  has zsh || from_debian zsh zsh
  has pdftotext || from_debian Poppler poppler-utils
  python_packages "mkdocs<2" mkdocs-material jupyterlab marimo numpy pytest
}

stage_python() { python_packages pip; }

# In a Python of its own. PyPI's PyTorch brings gigabytes for GPUs, and conda-forge's need not.
stage_torch() {
  [ -x "$tools/torch/bin/pip" ] || from_conda torch python=3.12 pip pytorch-cpu ||
    python3 -m venv "$tools/torch" || stop "Python's venv" "sudo apt-get install python3-venv"
  "$tools/torch/bin/pip" install --quiet --disable-pip-version-check \
    torch transformers pillow pytest mypy inspectus ipython
}

stage_bench() { npm_packages scripts/bench; }

stage_lint() {
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 ||
    briefly rustup component add clippy rustfmt ||
    stop "clippy or rustfmt" "rustup component add clippy rustfmt"
  has shellcheck || from_debian ShellCheck shellcheck
  has actionlint || from_conda actionlint actionlint ||
    stop actionlint "your system's command to install actionlint"
  python_packages ruff mypy numpy hatchling
}

python_packages() {
  [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python" ||
    stop "Python's venv" "sudo apt-get install python3-venv"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}

for stage in "$@"; do "stage_$stage"; done
