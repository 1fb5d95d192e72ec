// Each built-in scene natively and as WebAssembly. $HASHES is the native program, examples/hashes.rs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { Run, initSync, scenes } from "../dist/hulldown_web.js";

initSync({ module: gunzipSync(readFileSync(new URL("../dist/hulldown_web.wasm.gzip", import.meta.url))) });
const folder = mkdtempSync(join(tmpdir(), "hulldown-"));
after(() => rmSync(folder, { recursive: true }));
const native = (...words) => execFileSync(process.env.HASHES, words.map(String), { encoding: "utf8" }).trim().split(" ");

for (const scene of scenes()) {
  test(`${scene} has the same hashes on both, and each goes on from the other's save`, () => {
    // The crowd has two thousand agents.
    const ticks = Number(process.env.TICKS ?? 900) / (scene === "crowd" ? 30 : 1);
    const [theirs, ours] = ["native.save", "wasm.save"].map((name) => join(folder, name));
    const run = Run.start(scene);
    const hashes = run.hashes(ticks);
    assert.ok(new Set(hashes).size > 1);
    assert.deepEqual(hashes, native("start", scene, ticks, theirs));

    writeFileSync(ours, run.save());
    const unbroken = run.hashes(ticks / 3);
    assert.deepEqual(Run.resume(readFileSync(theirs)).hashes(ticks / 3), unbroken);
    assert.deepEqual(native("resume", ours, ticks / 3), unbroken);
  });
}
