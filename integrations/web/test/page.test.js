// The built page in headless Chromium, used by pointer and keys. The pictures go to $SHOTS, if that is set.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const site = fileURLToPath(new URL("../dist/", import.meta.url));
const formats = fileURLToPath(new URL("../../../tests/formats/", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"];

const server = createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
  if (!readdirSync(site).includes(name)) return response.writeHead(404).end();
  const bytes = readFileSync(join(site, name));
  response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", "Content-Length": bytes.length }).end(bytes);
});
before(() => new Promise((resolve) => server.listen(0, "127.0.0.1", resolve)));
after(() => server.close());

async function open(context, query = "", flags = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...QUIET, ...flags] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 300) * 1000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/${query}`);
  return page;
}

async function says(page, pattern) {
  const label = () => document.querySelector("canvas").getAttribute("aria-label") ?? "";
  await page.waitForFunction(`${pattern}.test((${label})())`).catch(async () => assert.match(await page.evaluate(label), pattern));
}

/** egui takes input once a frame. */
const frames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function click(page, x, y, button = "left") {
  await page.mouse.move(x, y);
  await frames(page);
  await page.mouse.click(x, y, { button });
  await frames(page);
}

/** The colours in the middle of the 3D view. */
async function picture(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  const { data } = PNG.sync.read(await page.screenshot({ clip: { x: 350, y: 60, width: 590, height: 470 } }));
  return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4));
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

test("the download is at most 8 MB", () => {
  assert.ok(readdirSync(site).reduce((sum, name) => sum + statSync(join(site, name)).size, 0) <= 8e6);
});

test("it plays the battle, pauses, steps, says why, and hands a tank over", async (context) => {
  const page = await open(context);
  await says(page, /^Battle for the crossroads - Hulldown/);
  for (let count = 0; count < 3; count++) await frames(page);
  await page.keyboard.press("Space");
  await says(page, /, tick [1-9]/);
  await page.keyboard.press("Home");
  await says(page, /, tick 0 /);
  await page.keyboard.press("Shift+ArrowRight");
  await says(page, /, tick 60 /);
  await click(page, 60, 610);
  await click(page, 60, 686, "right");
  await says(page, /west \w+ does not sense east/);
  assert.ok((await picture(page, "battle")).size > 500, "the picture is drawn");
  await page.keyboard.press("t");
  await says(page, /Driving west/);
});

test("it opens dropped files, shows an error in the text in place, and saves by a download", async (context) => {
  const page = await open(context, "?scene=patrol");
  await says(page, /Hulldown/);
  await drop(page, { "fight.mcap": readFileSync(join(formats, "recording-1.mcap")) });
  await says(page, /^Behind the barn/);
  await drop(page, { "ramp.obj": readFileSync(join(formats, "ramp.obj")) });
  await says(page, /^ramp\.obj/);
  await drop(page, { "yard.toml": "name = 'Yard'\nobstacle = [{ mesh = 'absent.obj' }]" });
  await says(page, /no file `absent.obj`: drop it/);
  await drop(page, { "yard.toml": "name = 'Yard'\nobstacle = [{ mesh = 'levels/ramp.obj' }]\n" });
  await says(page, /^Yard/);

  await click(page, 200, 116);
  await page.keyboard.type("sed = 3");
  await says(page, /Line 3: unknown key `sed`/);
  assert.ok((await picture(page, "text")).size > 20);
  for (const key of ["Home", "ArrowRight", "e"]) await page.keyboard.press(key);
  await says(page, /^[^\n]*$/);
  const download = page.waitForEvent("download");
  await page.keyboard.press("Control+s");
  assert.match(readFileSync(await (await download).path(), "utf8"), /seed = 3/);
});

test("without WebGPU and WebGL2 it says so", async (context) => {
  const page = await open(context, "", ["--disable-3d-apis"]);
  await page.getByText("this browser offers neither").waitFor();
});
