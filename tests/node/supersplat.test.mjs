// Our collision in the real SuperSplat viewer: its walker must stand on the splats that it shows, and stop at them.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, newPage, picture, serve, walkToAStop, workspace } from "./browser.mjs";

const modules = fileURLToPath(new URL("node_modules/", import.meta.url));
const EYE_M = 1.5;
const RADIUS_M = 0.2;

test("the SuperSplat viewer", async (t) => {
  const space = workspace();
  const shell = (command) => execSync(command, { cwd: space.folder, stdio: "pipe", env: { ...process.env, PATH: `${modules}.bin${delimiter}${process.env.PATH}` } });
  space.run("make-sample-scene", "Rooms.ply");
  space.run("lodchain", "build", "Rooms.ply", "--ratios", "0.25", "-o", "it's.spz");
  // Upright as the viewer shows an .spz, and as it shows a .ply.
  shell(`splat-transform "it's_LOD0.spz" -r 90,0,0 y-up.ply && splat-transform y-up.ply -r 0,0,180 y-down.ply`);
  space.run("lodchain", "build", "y-up.ply", "--ratios", "1", "-o", "y-up.spz");
  const host = await serve({ "/data/": space.folder, "/": `${modules}@playcanvas/supersplat-viewer/public` });
  const browser = await launch();
  t.after(() => browser.close());

  const cases = [
    ["y-down.ply", "a.glb", false, "--up=-y"],
    ["y-up_LOD0.spz", "b.voxel.json", false, "--up=+y"],
    ["it's_LOD0.spz", "c.voxel.json", true, "--up=0.02,0,1", "--metres-per-unit=1.2"],
    ["y-up.ply", "d.glb", true, "--up=+y"],
  ];
  for (const [scan, collision, needsTurning, ...flags] of cases) {
    await t.test(`${scan} with ${collision}`, async () => {
      const made = space.report("gscollide", "generate", scan, "-o", collision, ...(collision.endsWith(".glb") ? ["--engine", "supersplat"] : []), ...flags);
      assert.equal(made.turn_command !== null, needsTurning);
      if (needsTurning) shell(made.turn_command);
      const content = needsTurning ? scan.replace(/\.\w+$/, ".upright.sog") : scan;
      const shown = (point, w) => made.matrix.slice(0, 3).map((row) => row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3] * w);
      const position = shown(made.spawn.position, 1).map((part, axis) => part + (axis === 1 ? EYE_M : 0));
      // Squarely into a wall. At a slant the player slides off it, and may end at a ledge, which overhangs its splats.
      const heading = shown(made.spawn.heading, 0);
      const squared = heading.map((part) => Math.round(part / Math.hypot(...heading)));
      const target = squared.map((part, axis) => position[axis] - part);
      writeFileSync(space.path("settings.json"), JSON.stringify({ camera: { position, target }, background: {} }));

      const page = await newPage(browser, { viewport: { width: 240, height: 180 } });
      await page.goto(`${host.origin}/?${new URLSearchParams({ content: `data/${content}`, collision: `data/${collision}`, settings: "data/settings.json" })}&webgl&noui&nofx&debug`);
      await page.waitForFunction(() => window.getCameraState);
      for (; (await page.evaluate(() => window.getCameraState().mode)) !== "walk"; await page.waitForTimeout(500)) await page.keyboard.press("3");
      const eye = await walkToAStop(page, "w", () => page.evaluate(() => window.getCameraState().position));
      await picture(page, `supersplat-${collision}`);
      assert.ok(Math.hypot(eye[0] - position[0], eye[2] - position[2]) > 0.5, `stayed at ${eye}`);

      const splats = await page.evaluate(() => {
        const entity = window.app.root.findByName("gsplat");
        return { centres: [...entity.gsplat.resource.centers], matrix: [...entity.getWorldTransform().data] };
      });
      let [dropM, wallM] = [Infinity, Infinity];
      for (let at = 0; at < splats.centres.length; at += 3) {
        const [x, y, z] = [0, 1, 2].map((axis) => [0, 1, 2].reduce((sum, k) => sum + splats.matrix[4 * k + axis] * splats.centres[at + k], -eye[axis]));
        if (Math.hypot(x, z) < 0.15 && y < 0) dropM = Math.min(dropM, -y);
        if (y < 0.2 && y > -1) wallM = Math.min(wallM, Math.hypot(x, z));
      }
      assert.ok(Math.abs(dropM - EYE_M) < 0.07, `the floor's splats are ${dropM} m under the eye`);
      assert.ok(Math.abs(wallM - RADIUS_M) < 0.08, `the wall's splats are ${wallM} m from it`);
      await page.close();
    });
  }
});
