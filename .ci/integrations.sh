#!/usr/bin/env bash
# The part of .ci/run that lies outside the workspace: the Bevy plug-in, the web page, and other platforms.
set -euo pipefail
cd "$(dirname "$0")/.."

step() {
    printf '\n== %s (at %s s)\n' "$*" "$SECONDS"
    "$@"
}

# Clippy as the compiler lints a package while it builds, which spares a second pass over its dependencies.
linted() {
    RUSTC_WORKSPACE_WRAPPER=$(command -v clippy-driver) CLIPPY_ARGS=-Dwarnings "$@"
}

others=(x86_64-pc-windows-msvc aarch64-apple-darwin)
targets=(wasm32-unknown-unknown "${others[@]}")
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/integrations CARGO_INCREMENTAL=0

# From rustup, or where that cannot fetch them, with a compiler of their own from conda-forge.
install_targets() {
    if ! timeout 120 rustup target add "${targets[@]}" 2>/dev/null; then
        local prefix=$CARGO_TARGET_DIR/rust
        [ -d "$prefix" ] || micromamba create -q -y -p "$prefix" -c conda-forge rust=1.96 "${targets[@]/#/rust-std-}"
        PATH=$prefix/bin:$PATH
    fi
}

plugin=(--manifest-path integrations/bevy/Cargo.toml --ignore-rust-version --locked)
bevy=("${plugin[@]}" --all-features)

step cargo fmt --check --manifest-path integrations/bevy/Cargo.toml --package bevy_hulldown --package tank_game
step cargo fmt --check --manifest-path integrations/web/Cargo.toml --package hulldown-web --package bind
step linted cargo build "${bevy[@]}" --all-targets
step linted cargo test "${bevy[@]}" --test plugin
step linted cargo run "${bevy[@]}" --example guard_avian
step linted cargo run "${bevy[@]}" --example guard_rapier
step linted cargo run "${bevy[@]}" --example battle
step cargo test "${bevy[@]}" --doc
step cargo clippy "${plugin[@]}" --no-default-features --features rapier -- -D warnings
# The game has avian alone. It is only checked, since Bevy's renderer takes long to build.
step cargo clippy "${plugin[@]}" --package tank_game --examples -- -D warnings

step install_targets
step linted integrations/web/build.sh
step linted cargo build --manifest-path integrations/web/Cargo.toml --locked --example hashes
step npm --prefix integrations/web ci
step npm --prefix integrations/web run lint
step env HASHES="$CARGO_TARGET_DIR/debug/examples/hashes" npm --prefix integrations/web test

for other in "${others[@]}"; do
    step cargo check --workspace --locked --target "$other"
done
