// Fetches the visualizer, shows how far that has come, and starts it. `?scene=NAME` picks a built-in scene.
import init, { scenes, start } from "./hulldown_web.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));
const words = /** @type {HTMLElement} */ (notice.querySelector("p"));
const bar = /** @type {HTMLProgressElement} */ (notice.querySelector("progress"));

/** @returns {Promise<boolean>} */
async function canDraw() {
  const gpu = /** @type {{ gpu?: { requestAdapter(): Promise<unknown> } }} */ (navigator).gpu;
  return Boolean(document.createElement("canvas").getContext("webgl2") ?? (await gpu?.requestAdapter()));
}

/**
 * The module is stored compressed, so that the download is small from any server.
 * @returns {Promise<Response>}
 */
async function fetchModule() {
  const response = await fetch("hulldown_web.wasm.gzip");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counted = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      if (size) bar.value = received / size;
      controller.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {string} message */
function giveUp(message) {
  words.textContent = message;
  bar.remove();
}

addEventListener("beforeunload", (event) => {
  if (canvas.hasAttribute("data-unsaved")) event.preventDefault();
});

try {
  if (await canDraw()) {
    await init({ module_or_path: await fetchModule() });
    const wanted = new URLSearchParams(location.search).get("scene");
    await start(canvas, scenes().find((scene) => scene === wanted) ?? "battle");
    notice.remove();
    canvas.focus();
  } else {
    giveUp("Hulldown draws with WebGPU or WebGL2, and this browser offers neither. Turn on graphics acceleration, or try another browser.");
  }
} catch (error) {
  giveUp(`Hulldown could not start: ${error instanceof Error ? error.message : error}`);
}
