#!/usr/bin/env bash
# Builds the visualizer as a static folder, by default integrations/web/dist. Serve that with any web server.
#
# It needs Rust with the target wasm32-unknown-unknown: rustup target add wasm32-unknown-unknown
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
site=${1:-$here/dist}
target=${CARGO_TARGET_DIR:-$here/target}

cargo build --manifest-path "$here/Cargo.toml" --locked --release --lib --target wasm32-unknown-unknown
cargo run --manifest-path "$here/Cargo.toml" --locked --package bind --example bind -- \
    "$target/wasm32-unknown-unknown/release/hulldown_web.wasm" "$site"

# Not .gz, which some servers would unpack on the way.
gzip -9 -c "$site/hulldown_web_bg.wasm" >"$site/hulldown_web.wasm.gzip"
rm "$site"/hulldown_web_bg.wasm*
cp "$here"/page/* "$site"
echo "The page is in $site, and weighs $(($(cat "$site"/*.{gzip,js,html} | wc -c) / 1000)) kB."
