// The site that `gscollide publish` writes, from a subfolder of a plain host.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launch, newPage, openPage, picture, serve, until, walkToAStop, workspace } from "./browser.mjs";

test("a published site", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.ply");
  space.run("lodchain", "build", "Rooms.ply", "--ratios", "0.2", "-o", "Few.ply");
  const title = "</title><script>fail()</script>";
  // The cut leaves an edge that only the barrier guards.
  space.run("gscollide", "publish", "Rooms.ply", "-o", "site", "--title", title, "--section", "3,0,0,-1,0,0", "--max-splats", "30000", "--cell", "4");
  space.run("gscollide", "publish", "Few_LOD0.ply", "-o", "small");
  const host = await serve({ "/a/b c/": space.path("site"), "/small/": space.path("small") });
  const browser = await launch();
  t.after(() => browser.close());

  await t.test("is small, and names its libraries' licences", () => {
    const files = readdirSync(space.path("small"), { withFileTypes: true }).filter((entry) => entry.isFile());
    assert.ok(files.reduce((sum, { name }) => sum + gzipSync(readFileSync(space.path(`small/${name}`))).length, 0) < 3e6);
    for (const name of ["three", "@sparkjsdev/spark", "jolt-physics"]) assert.ok(readFileSync(space.path("small/LICENSES.txt"), "utf8").includes(`==== ${name} `));
  });

  await t.test("keeps to its budget of splats, and its barrier holds", async () => {
    const page = await newPage(browser, { viewport: { width: 480, height: 360 } });
    const elsewhere = [];
    page.on("request", (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:\d+\/a\/b%20c\/)/.test(request.url()) || elsewhere.push(request.url()));
    await page.goto(`${host.origin}/a/b%20c/`);
    await page.waitForSelector("body[data-state=ready]");
    assert.equal(await page.title(), title);
    const [drawn] = await until(page, "splats", (count) => count > 20_000);
    assert.ok(drawn <= 30_000);
    await page.keyboard.press("h");
    assert.ok((await picture(page, "site")) > 0.02);
    const [x, y] = await walkToAStop(page, "w");
    assert.ok(Math.abs(x - 3.15) < 0.2 && Math.abs(y) < 0.1, `stopped at ${x}, ${y}`);
    assert.deepEqual(elsewhere, []);
    await page.close();
  });

  await t.test("is walked by touch", async () => {
    const page = await openPage(browser, `${host.origin}/small/`, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    const [x0, , z0] = await until(page, "position", Number.isFinite);
    await picture(page, "phone");
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    const stick = await page.locator(".stick").boundingBox();
    const push = async (holds) => {
      await touch("touchStart", { x: stick.x + stick.width / 2, y: stick.y + 10 });
      const position = await until(page, "position", holds);
      await touch("touchEnd");
      return position;
    };
    await push((x, y, z) => Math.hypot(x - x0, z - z0) > 0.5);
    await page.getByRole("button", { name: "Restart" }).tap();
    await touch("touchStart", { x: 10, y: 200 });
    for (const x of [100, 350]) await touch("touchMove", { x, y: 200 });
    await touch("touchEnd");
    await push((x, y, z) => Math.abs(z - z0) > 0.5 && Math.abs(x - x0) < Math.abs(z - z0));
    await page.close();
  });

  await t.test("says why it cannot load", async () => {
    const fromDisk = await openPage(browser, pathToFileURL(space.path("small/index.html")).href);
    assert.match(await fromDisk.textContent("#curtain-text"), /Put the folder on a web host/);
    rmSync(space.path("small/splats/scene.sog"));
    const lacking = await openPage(browser, `${host.origin}/small/`);
    assert.match(await lacking.textContent("#curtain-text"), /^splats\/scene\.sog is missing from the site/);
  });
});
