// What the tests of web pages share. GROUNDWORK_BIN names the folder of the commands, and if GROUNDWORK_PICTURES
// names one, it gets their screenshots.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css" };

export function launch() {
  const executablePath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
}

// Serves folders on loopback, each under its prefix. `requests` collects the paths that were asked for.
export async function serve(folders) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname)).replace(/\/$/, "/index.html");
    requests.push(path);
    const prefix = Object.keys(folders).find((start) => path.startsWith(start));
    const body = prefix && (await readFile(join(folders[prefix], path.slice(prefix.length))).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

// An empty folder in which our commands run.
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "groundwork-test-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const program = (name) => join(process.env.GROUNDWORK_BIN, name);
  const run = (name, ...flags) => execFileSync(program(name), flags, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  return {
    folder,
    run,
    path: (name) => join(folder, name),
    report: (name, ...flags) => JSON.parse(run(name, ...flags, "--json")),
    async view(...flags) {
      const child = spawn(program("gscollide"), ["view", ...flags, "--port", "0", "--no-open", "-q"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
      const ended = once(child, "exit").then(([code]) => code);
      process.on("exit", () => child.kill());
      const [line] = await Promise.race([once(child.stdout, "data"), ended.then((code) => Promise.reject(new Error(`view ended with ${code}`)))]);
      return { url: String(line).trim(), stop: () => (child.kill("SIGINT"), ended) };
    },
  };
}

// An uncaught error in the page fails the test.
export async function newPage(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 960, height: 720 }, ...options });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => {
    throw error;
  });
  return page;
}

// A page of ours, once it has loaded.
export async function openPage(browser, url, options) {
  const page = await newPage(browser, options);
  await page.goto(url);
  await page.waitForSelector("body:not([data-state=loading])", { state: "attached" });
  return page;
}

// Waits until `holds` is true of the numbers in one of the body's data attributes, and returns them.
export async function until(page, name, holds) {
  let numbers = [];
  for (const end = Date.now() + 60_000; Date.now() < end; await page.waitForTimeout(50)) {
    numbers = (await page.evaluate((key) => document.body.dataset[key] ?? "", name)).split(",").map(parseFloat);
    if (holds(...numbers)) return numbers;
  }
  throw new Error(`${name} stayed at ${numbers}, and never met ${holds}`);
}

// Holds a key until the player has come to a stop, and returns where.
export async function walkToAStop(page, key, position = () => until(page, "position", Number.isFinite)) {
  await page.keyboard.down(key);
  let [last, here] = [[], await position()];
  while (!(Math.hypot(...here.map((part, axis) => part - last[axis])) < 0.03)) {
    await page.waitForTimeout(700);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 250))));
    [last, here] = [here, await position()];
  }
  await page.keyboard.up(key);
  return here;
}

// Returns the share of the page's pixels that are clearly warm, as the floor of our sample is.
export async function picture(page, name, clip) {
  const path = process.env.GROUNDWORK_PICTURES && join(process.env.GROUNDWORK_PICTURES, `${name}.png`);
  if (path) await page.screenshot({ path });
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(64, 64).getContext("2d");
    pen.drawImage(image, 0, 0, 64, 64);
    const { data } = pen.getImageData(0, 0, 64, 64);
    let warm = 0;
    for (let at = 0; at < data.length; at += 4) warm += data[at] > data[at + 2] + 40;
    return warm / (64 * 64);
  }, [...(await page.screenshot({ type: "jpeg", quality: 50, clip }))]);
}
