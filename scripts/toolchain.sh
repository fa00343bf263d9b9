# shellcheck shell=bash
# What the scripts that compile for another platform share.

# Makes Cargo use a Rust that has a target's standard library: the usual one, or else conda-forge's.
use_rust_for() {
  local target=$1 version=1.94
  if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "run \`rustup target add $target\`, or install micromamba" >&2
    exit 1
  fi
  local toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/marchland-tools/rust-$version" verb=create
  if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
    [ ! -d "$toolchain" ] || verb=install
    micromamba $verb --quiet --yes --prefix "$toolchain" --channel conda-forge rust=$version "rust-std-$target=$version"
  fi
  export RUSTC="$toolchain/bin/rustc"
}
