// The page of `gscollide view`, driven by keys and clicks. The world's (x, y, z) is the sample's (x, z, -y).
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, openPage, picture, until, walkToAStop, workspace } from "./browser.mjs";

const near = (actual, expected, slack) => assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not ${expected} ± ${slack}`);
const NAME = `<img src=x onerror=fail()> & "Rooms"`;

test("a scan is walked, fixed and saved", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", `${NAME}.ply`);
  const [settingsFile, editsFile] = [space.path(`${NAME}.scan.json`), space.path(`${NAME}.edits.json`)];
  const read = (file) => JSON.parse(readFileSync(file, "utf8"));
  const browser = await launch();
  let view = await space.view(`${NAME}.ply`);
  t.after(() => Promise.all([view.stop(), browser.close()]));
  let page = await openPage(browser, view.url);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const type = async (label, value) => {
    await page.getByLabel(label, { exact: true }).fill(String(value));
    await page.keyboard.press("Enter");
    await page.getByLabel(label, { exact: true }).blur();
  };
  const valueOf = async (label) => Number(await page.getByLabel(label, { exact: true }).inputValue());
  const pick = async (x, y) => {
    await page.mouse.click(x, y);
    return (await page.textContent("#picked")).split(",").map(Number);
  };
  const save = async () => {
    await Promise.all([page.waitForResponse("**/save"), press("Save and rebuild")]);
    // A quick build is over between two polls. The page has followed one answer by the time that it asks again.
    const nextState = async () => (await (await page.waitForRequest("**/state.json")).response()).json();
    while ((await nextState()).work);
    await nextState();
    await page.waitForSelector("body[data-work=none]");
  };
  const reopen = async () => {
    await page.close();
    page = await openPage(browser, view.url);
    await press("Collision");
  };
  // Through the door, on the floor of the next room.
  const FLOOR = [[315, 640], [380, 560], [270, 580]];

  await t.test("it shows the splats, and its name as text", async () => {
    assert.equal(await page.textContent(".title"), NAME);
    assert.equal(await page.title(), NAME);
    assert.ok((await picture(page, "view", { x: 280, y: 480, width: 150, height: 150 })) > 0.3);
  });

  await t.test("a point is picked on the splats, in the file's coordinates", async () => {
    const [x, , z] = await pick(...FLOOR[0]);
    await press("Collision");
    near(z, 0, 0.02);
    near(x, 5.15, 0.15);
  });

  await t.test("a ball comes to lie on the floor, and a wall stops the player", async () => {
    await page.keyboard.press("b");
    await until(page, "ball", (x, y) => x < 6 && Math.abs(y - 0.11) < 0.02);
    const [x, y] = await walkToAStop(page, "w");
    near(y, 0, 0.05);
    assert.ok(x > 0.2 && x < 1.2, `stopped at ${x}`);
  });

  await t.test("it flies through the ceiling, orbits, and streams by the radius", async () => {
    await page.keyboard.press("2");
    await page.keyboard.down("e");
    await until(page, "position", (x, y) => y > 5);
    await page.keyboard.up("e");
    await page.keyboard.press("3");
    await page.getByLabel("Navigation mesh").check();
    await page.getByLabel("Chunks").check();
    await page.getByText("1 loaded").waitFor();
    await picture(page, "orbit");
    await page.getByLabel("Streaming radius").fill("1");
    await press("Fly");
    await page.keyboard.down("s");
    await page.getByText("1 unloaded").waitFor();
    await page.keyboard.up("s");
    await page.getByLabel("Streaming radius").fill("100");
    await press("Restart");
    await until(page, "chunks", (count) => count === 1);
  });

  await t.test("a blocker is added, dragged, typed, deleted and brought back", async () => {
    await press("+ Blocker");
    await page.mouse.click(...FLOOR[0]);
    near(await valueOf("Size z"), 2, 1e-3);
    await type("Centre x", 5);
    await type("Centre z", 1.58);
    await picture(page, "blocker");
    await page.mouse.move(315, 300);
    await page.mouse.down();
    await page.mouse.move(315, 400, { steps: 3 });
    await page.mouse.up();
    assert.ok((await valueOf("Centre z")) < 1.3);
    await type("Size x", -1);
    near(await valueOf("Size x"), 0.1, 1e-3);
    await type("Size y", 4);
    await page.keyboard.press("Delete");
    assert.equal(await page.getByText("Blocker: box").count(), 0);
    await page.keyboard.press("Control+z");
    assert.equal(await page.getByText("Blocker: box").count(), 1);
  });

  await t.test("unsaved work survives a reload, and Ctrl-C", async () => {
    await page.getByText("unsaved changes").waitFor();
    await page.waitForTimeout(500);
    assert.equal(await view.stop(), 0);
    await page.getByText("gscollide view has stopped").waitFor();
    view = await space.view(`${NAME}.ply`);
    await reopen();
    assert.equal(await page.getByText("Blocker: box").count(), 1);
    assert.ok(!existsSync(editsFile));
  });

  await t.test("a save rebuilds, so the blocker stops the player, and the command line agrees", async () => {
    await press("Set spawn");
    await page.mouse.click(...FLOOR[0]);
    await press("Undo");
    await save();
    assert.deepEqual(read(settingsFile), { version: 1, edits: [`${NAME}.edits.json`] });
    assert.equal(read(editsFile).blockers[0].box.centre[0], 5);
    near((await walkToAStop(page, "w"))[0], 5.3, 0.1);
    assert.equal(space.report("gscollide", "generate", `${NAME}.ply`).cached, true);
  });

  await t.test("a trouble spot is a click away", async () => {
    await page.locator("#trouble button").first().click();
    await page.waitForSelector("body[data-mode=fly]");
    await picture(page, "trouble");
    await press("Restart");
  });

  await t.test("a failed build loses nothing", async () => {
    await page.getByText("Blocker: box").click();
    await press("Delete");
    await press("+ Keep only");
    await page.mouse.click(...FLOOR[0]);
    await type("Centre x", 500);
    await press("Save and rebuild");
    await page.getByText("leave no triangles").waitFor();
    assert.equal(read(editsFile).clips.length, 1);
    await press("Delete");
    await save();
    assert.deepEqual(read(editsFile), { version: 1, clips: [], blockers: [] });
  });

  await t.test("a file that changed on disk is not overwritten, and can be merged", async () => {
    await press("Restart");
    await press("Set spawn");
    await page.mouse.click(...FLOOR[0]);
    await press("+ Section plane");
    await page.mouse.click(...FLOOR[0]);
    const theirs = JSON.stringify({ version: 1, blockers: [{ name: "<b>theirs</b>", sphere: { centre: [12, 1, 1], radius: 0.2 } }] });
    writeFileSync(editsFile, theirs);
    await press("Save and rebuild");
    await page.getByText("have changed on disk").waitFor();
    assert.equal(readFileSync(editsFile, "utf8"), theirs);
    await picture(page, "conflict");
    await press("Merge with mine");
    await page.getByText("<b>theirs</b>").waitFor();
    await save();
    assert.deepEqual([read(editsFile).blockers.length, read(editsFile).clips.length], [1, 1]);
    const { spawn } = space.report("gscollide", "generate", `${NAME}.ply`);
    near(spawn.position[0], read(settingsFile).spawn.position[0], 1e-3);
    near(spawn.position[0], 5.15, 0.15);
  });

  await t.test("up comes from three points of the floor, and the scale from two and a length", async () => {
    await page.close();
    await view.stop();
    writeFileSync(settingsFile, JSON.stringify({ version: 1, up: [0.08, 0, 1], spawn: { position: [7.4, 2.5, 0], heading: [-1, 0, 0] } }));
    writeFileSync(editsFile, JSON.stringify({ version: 1 }));
    space.run("gscollide", "generate", `${NAME}.ply`);
    view = await space.view(`${NAME}.ply`);
    await reopen();
    const [a, b] = [await pick(...FLOOR[0]), await pick(...FLOOR[1])];
    await press("Measure");
    for (const point of FLOOR.slice(0, 2)) await page.mouse.click(...point);
    await page.keyboard.type(String(1.2 * Math.hypot(...a.map((part, axis) => part - b[axis]))));
    await page.keyboard.press("Enter");
    await page.getByText(/^1\.(2|199|201) m a unit/).waitFor();
    await press("Restart");
    await press("From floor");
    for (const point of FLOOR) await page.mouse.click(...point);
    await save();
    near(read(settingsFile).metres_per_unit, 1.2, 0.003);
    assert.ok(read(settingsFile).up[2] > 0.9999, String(read(settingsFile).up));
  });
});

test("a tile world is walked without splats", async (t) => {
  const space = workspace();
  const tileset = fileURLToPath(new URL("../../samples/tiles/harbour/tileset.json", import.meta.url));
  space.run("tileworld", "generate", tileset, "--size", "8x8x3", "--no-cache", "-o", "town.glb", "-o", "town.json");
  assert.throws(() => space.run("gscollide", "view", "town.json"), /-o NAME\.glb/);
  const [browser, view] = [await launch(), await space.view("town.glb")];
  t.after(() => Promise.all([view.stop(), browser.close()]));
  const page = await openPage(browser, view.url);
  const start = await until(page, "position", Number.isFinite);
  await page.keyboard.down("w");
  await until(page, "position", (x, y, z) => Math.hypot(x - start[0], z - start[2]) > 0.3);
  await page.keyboard.up("w");
  assert.equal(await page.getByRole("button", { name: "Model", pressed: true }).count(), 1);
  assert.equal(await page.getByText("Save and rebuild").count(), 0);
  await page.keyboard.press("3");
  assert.ok((await picture(page, "town", { x: 200, y: 200, width: 300, height: 200 })) > 0.01);
});
