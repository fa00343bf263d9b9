# shellcheck shell=bash
# What the scripts that compile for another platform share.

rust_version=1.94
tools="${XDG_CACHE_HOME:-$HOME/.cache}/marchland-tools"

# Whether the usual Rust has a target's standard library.
has_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ]
}

# Makes Cargo use conda-forge's Rust from a folder, with a package that adds a part to `lib/rustlib`.
use_conda_rust() {
  local target=$1 toolchain=$2 package=$3 part=$4 verb=create
  if [ ! -d "$toolchain/lib/rustlib/$part" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "run \`rustup target add $target\`, or install micromamba" >&2
      exit 1
    fi
    [ ! -d "$toolchain" ] || verb=install
    micromamba $verb --quiet --yes --prefix "$toolchain" --channel conda-forge rust=$rust_version "$package=$rust_version"
  fi
  export RUSTC="$toolchain/bin/rustc"
}

# Makes Cargo use a Rust that has a target's standard library: the usual one, or else conda-forge's.
use_rust_for() {
  has_target "$1" || use_conda_rust "$1" "$tools/rust-$rust_version" "rust-std-$1" "$1"
}

# Installs Debian's packages if a program is missing.
need() {
  local program=$1
  shift
  if command -v "$program" >/dev/null; then
    return
  fi
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "$program is missing; on Debian, run \`sudo apt-get install $*\`" >&2
    exit 1
  fi
  apt-get -qq update
  apt-get -qq install --yes --no-install-recommends "$@" >/dev/null
}

# Runs `cargo test`, and fails if the arguments choose no test.
run_tests() {
  local log status=0
  log=$(mktemp)
  cargo test --locked --release "$@" | tee "$log" || status=$?
  if [ $status = 0 ] && ! grep -q '^running [1-9]' "$log"; then
    echo "no test has such a name" >&2
    status=1
  fi
  rm "$log"
  return $status
}
