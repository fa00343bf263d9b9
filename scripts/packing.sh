# shellcheck shell=bash
# What the scripts that pack the runtimes and the studio share. They run at the top of the repository.

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
built=${CARGO_TARGET_DIR:-target}

# Puts our licences in a folder, and those of the crates that a package links: marchland-c, or the one that is named.
add_licences() {
  cp LICENSE-APACHE LICENSE-MIT "$1"
  cargo tree --locked --package "${2:-marchland-c}" --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l}' |
    grep -v '^marchland' | sort -u | tr -d '\r' |
    while read -r name release licence; do
      printf '\n======== %s\n' "$name $release: $licence"
      find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${release#v}" -maxdepth 1 -iname 'licen[cs]e*' \
        -exec cat {} +
    done >"$1/notices.txt"
}

# Copies a package.json, which must have the workspace's version.
copy_manifest() {
  if ! grep -q "\"version\": \"$version\"" "$1"; then
    echo "$1 must have the version $version, as Cargo.toml has" >&2
    exit 1
  fi
  cp "$1" "$2"
}
