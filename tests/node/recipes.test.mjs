// Runs the recipes of docs/engines.md in their engines: a ball that is dropped at the spawn must come to lie there.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, newPage, serve, workspace } from "./browser.mjs";

const IMPORTS = {
  three: "/modules/three/build/three.module.js",
  "three/addons/": "/modules/three/examples/jsm/",
  "@dimforge/rapier3d-compat": "/modules/@dimforge/rapier3d-compat/dist/rapier.mjs",
  "jolt-physics": "/modules/jolt-physics/dist/jolt-physics.wasm-compat.js",
  playcanvas: "/modules/playcanvas/build/playcanvas.mjs",
  ammo: "/modules/sync-ammo/dist/ammo.module.js",
};

// Each runs in the page, and returns where the centre of a ball of radius 0.1 is after three seconds.
const DROPS = {
  async rapier([x, y, z]) {
    const { default: RAPIER } = await import("@dimforge/rapier3d-compat");
    await RAPIER.init();
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    await (await import("/rapier-collision.js")).addCollision(world, "Rooms.glb");
    const ball = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y + 1, z));
    world.createCollider(RAPIER.ColliderDesc.ball(0.1), ball);
    for (let tick = 0; tick < 180; tick++) world.step();
    return ["x", "y", "z"].map((axis) => ball.translation()[axis]);
  },

  async jolt([x, y, z]) {
    const Jolt = await (await import("jolt-physics")).default();
    const settings = new Jolt.JoltSettings();
    const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(1), new Jolt.BroadPhaseLayerInterfaceTable(1, 1)];
    pairs.EnableCollision(0, 0);
    layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = layers;
    settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
    const world = new Jolt.JoltInterface(settings);
    const bodies = world.GetPhysicsSystem().GetBodyInterface();
    await (await import("/jolt-collision.js")).addCollision(Jolt, bodies, 0, "Rooms.glb");
    const shape = [new Jolt.SphereShape(0.1), new Jolt.RVec3(x, y + 1, z), new Jolt.Quat(0, 0, 0, 1)];
    const ball = bodies.CreateAndAddBody(new Jolt.BodyCreationSettings(...shape, Jolt.EMotionType_Dynamic, 0), Jolt.EActivation_Activate);
    for (let tick = 0; tick < 180; tick++) world.Step(1 / 60, 1);
    return ["GetX", "GetY", "GetZ"].map((get) => bodies.GetPosition(ball)[get]());
  },

  async playcanvas([x, y, z]) {
    const pc = await import("playcanvas");
    window.Ammo = (await import("ammo")).default;
    const app = new pc.Application(document.createElement("canvas"));
    app.start();
    await (await import("/playcanvas-collision.js")).addCollision(app, "Rooms.glb");
    const ball = new pc.Entity();
    ball.setPosition(x, y + 1, z);
    ball.addComponent("collision", { type: "sphere", radius: 0.1 });
    // It falls straight, since Bullet would kick it aside if it landed near where two triangles meet.
    ball.addComponent("rigidbody", { type: "dynamic", linearFactor: new pc.Vec3(0, 1, 0) });
    app.root.addChild(ball);
    for (let tick = 0; tick < 180; tick++) app.update(1 / 60);
    return ball.getPosition().toArray();
  },
};

test("the recipes for web engines", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.ply");
  const { matrix, spawn } = space.report("gscollide", "generate", "Rooms.ply", "--engine", "three", "-o", "Rooms.glb");
  const feet = matrix.slice(0, 3).map((row) => spawn.position.reduce((sum, part, axis) => sum + row[axis] * part, row[3]));
  const manual = readFileSync(new URL("../../docs/engines.md", import.meta.url), "utf8");
  for (const [, name, code] of manual.matchAll(/^```js (\S+)\n(.*?)^```/gms)) writeFileSync(space.path(name), code);
  writeFileSync(space.path("index.html"), `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`);
  const host = await serve({ "/modules/": fileURLToPath(new URL("node_modules", import.meta.url)), "/": space.folder });
  const browser = await launch();
  t.after(() => browser.close());
  for (const [engine, drop] of Object.entries(DROPS)) {
    await t.test(engine, async () => {
      const page = await newPage(browser);
      await page.goto(host.origin);
      const [x, y, z] = await page.evaluate(drop, feet);
      assert.ok(Math.hypot(x - feet[0], y - 0.1 - feet[1], z - feet[2]) < 0.05, `the ball is at ${[x, y, z]}, and the spawn at ${feet}`);
    });
  }
});
