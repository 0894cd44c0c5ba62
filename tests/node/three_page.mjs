// Opens samples/three-lod in headless Chromium, served from loopback, and prints its status for each query.
// usage: node three_page.mjs FOLDER QUERY...      (FOLDER is served as /data/)
import { readFile } from "node:fs/promises";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [folder, ...queries] = process.argv.slice(2);
const checkout = fileURLToPath(new URL("../..", import.meta.url));
const types = { ".html": "text/html", ".js": "text/javascript" };
const server = createServer(async (request, response) => {
  const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname));
  const body = await readFile(path.startsWith("/data/") ? join(folder, path.slice(6)) : join(checkout, path)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const executablePath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
try {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
  for (const query of queries) {
    await page.goto(`http://127.0.0.1:${server.address().port}/samples/three-lod/index.html?${query}`);
    await page.waitForSelector("body[data-done]", { state: "attached", timeout: 120_000 });
    console.log(await page.textContent("#status"));
    if (query === queries[0]) await page.screenshot({ path: join(folder, "page.png") });
  }
} finally {
  await browser.close();
  server.close();
}
