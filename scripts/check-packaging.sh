#!/usr/bin/env bash
# Checks that the last commit can be packaged, installed and depended on, all outside the checkout.
#
# Usage: scripts/check-packaging.sh [--verify | --quick] [FOLDER]
#
#   --quick   Build nothing: only package the crates, and look at their licences and at what a game depends on.
#   --verify  Also let `cargo package` build each crate alone, as `cargo publish` does. That compiles rapier and the
#             window several times more. Without it the packaged crates are built together, by installing them.
#   FOLDER    Work there and keep it, so that another run builds only Hulldown's own crates.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)

verification=(--no-verify)
steps=(export_source package keep_readers_apart install_from_crates install_from_git write_a_game run_the_game)
if [ "${1:-}" = --verify ]; then
    verification=()
    shift
elif [ "${1:-}" = --quick ]; then
    steps=(export_source package keep_readers_apart write_a_game)
    shift
fi
if [ $# -gt 0 ]; then
    mkdir -p "$1"
    work=$(cd "$1" && pwd)/hulldown-packaging
else
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
fi
rm -rf "$work"/{source,crates,from-crates,from-git,game} "$work"/target/package
mkdir -p "$work"/{source,crates,game/src}
cd "$work"

# The builds share their dependencies, and none is optimized.
export CARGO_TARGET_DIR=$work/target CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off

fail() {
    echo "check-packaging: $*" >&2
    exit 1
}

# A repository of its own, since cargo cannot fetch from a shallow clone.
export_source() {
    git -C "$checkout" archive HEAD | tar -x -C source
    local programs
    programs=$(find source -path '*/src/main.rs' -o -path '*/src/bin' | grep -v '^source/tests/fuzz/')
    [ "$programs" = source/cli/src/main.rs ] || fail "\`cargo install --git\` would have to choose among: $programs"
    git -C source init -q
    git -C source add -A
    git -C source -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false commit -q -m Source
}

package() {
    (cd source && cargo package --workspace --exclude hulldown-fuzz "${verification[@]}")
    local archive
    for archive in target/package/*.crate; do
        # Archives carry a fixed date, by which cargo would take an earlier build for current.
        tar -x -m -f "$archive" -C crates
        [ -s "crates/$(basename "$archive" .crate)/LICENSE-MIT" ] || fail "$archive lacks its licences"
    done
}

# Fails if a crate depends on any whose name matches the pattern. Further arguments go to `cargo tree`.
compiles_none_of() {
    cargo tree --manifest-path source/Cargo.toml --package "$1" "${@:3}" --target all --edges normal --prefix none >tree.txt
    if grep -E "^($2)" tree.txt; then
        fail "a game that depends on $1 gets the crates above"
    fi
}

keep_readers_apart() {
    compiles_none_of hulldown 'hulldown-(vehicles|characters)' --no-default-features
    compiles_none_of hulldown-files 'hulldown-(ai|inspect|sensors)'
    compiles_none_of hulldown-profiles 'draco|hulldown-(levels|scenes)'
    compiles_none_of hulldown-profiles 'hulldown-(vehicles|characters)' --no-default-features
    compiles_none_of hulldown-levels 'toml|hulldown-(profiles|vehicles|characters|scenes)'
}

runs_the_battle() {
    local title
    title=$(sed -n '/^name = /{s/^name = "\(.*\)".*/\1/p;q;}' source/scenes/built_in/battle.toml)
    "$1/bin/hulldown" run --duration 2 >"$1/battle.txt"
    [ "$(head -n 1 "$1/battle.txt")" = "$title" ] || fail "the program $1 does not run \"$title\" by default"
    grep '^Ran .* to 2 s' "$1/battle.txt" || fail "the program $1 does not finish the battle's first seconds"
}

install_from_crates() {
    local folder name patches=()
    for folder in "$work"/crates/*; do
        name=$(basename "${folder%-[0-9]*}")
        [ "$name" = hulldown-cli ] || patches+=(--config "patch.crates-io.$name.path='$folder'")
    done
    cargo install --path crates/hulldown-cli-* --root from-crates "${patches[@]}"
    runs_the_battle from-crates
}

install_from_git() {
    cargo install --git "file://$work/source" --root from-git
    runs_the_battle from-git
}

write_a_game() {
    cat >game/Cargo.toml <<EOF
[package]
name = "game"
edition = "2024"

[dependencies]
hulldown = { git = "file://$work/source" }

[workspace]
EOF
    awk '/^```/ && inside { exit } inside { print } /^```rust/ { inside = 1 }' source/README.md >game/src/main.rs
    cargo tree --manifest-path game/Cargo.toml --target all --edges normal --prefix none >game/tree.txt
    if grep -E '^(eframe|egui|epaint|wgpu|winit|rfd|toml|gltf|tobj)' game/tree.txt; then
        fail "a game that depends on hulldown gets the crates above"
    fi
}

run_the_game() {
    cargo run --release --manifest-path game/Cargo.toml | grep ' hits ' || fail "the README's example fails"
}

for step in "${steps[@]}"; do
    echo "-- ${step//_/ } (at $SECONDS s)"
    "$step"
done
echo "-- packaging holds ($SECONDS s)"
