// Opens samples/three-lod in headless Chromium, served from loopback, and prints its status for each query.
// usage: node three_page.mjs FOLDER QUERY...      (FOLDER is served as /data/)
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch, serve } from "./browser.mjs";

const [folder, ...queries] = process.argv.slice(2);
const { origin } = await serve({ "/data/": folder, "/": fileURLToPath(new URL("../..", import.meta.url)) });
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
  for (const query of queries) {
    await page.goto(`${origin}/samples/three-lod/index.html?${query}`);
    await page.waitForSelector("body[data-done]", { state: "attached", timeout: 120_000 });
    console.log(await page.textContent("#status"));
    if (query === queries[0]) await page.screenshot({ path: join(folder, "page.png") });
  }
} finally {
  await browser.close();
}
