// The server of `gscollide view`, without a browser.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { workspace } from "./browser.mjs";

function client(url) {
  const { port, searchParams } = new URL(url);
  const send = (path, headers = {}, body) =>
    new Promise((resolve, reject) => {
      const sent = request({ host: "127.0.0.1", port, path, headers, method: body ? "POST" : "GET", agent: false }, async (response) => {
        const parts = [];
        for await (const part of response) parts.push(part);
        resolve({ status: response.statusCode, text: String(Buffer.concat(parts)) });
      });
      sent.on("error", reject).end(body);
    });
  const token = { "X-Groundwork-Token": searchParams.get("token") };
  const state = async () => JSON.parse((await send("/state.json")).text);
  return {
    port, send, token, state,
    async save(changes, headers = token) {
      const { revision, values } = (await state()).saved;
      return send("/save", headers, JSON.stringify({ revision, values: { ...values, ...changes } }));
    },
    async settled() {
      for (;; await sleep(50)) {
        const now = await state();
        if (!now.work) return now;
      }
    },
  };
}

const BLOCKER = { name: 'a "door" </script>', box: { centre: [5, 2, 1], size: [0.1, 1, 2] } };

test("it answers only its own page, and writes only with the token", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.ply");
  writeFileSync(space.path("secret.txt"), "no");
  const view = await space.view("Rooms.ply");
  t.after(view.stop);
  assert.match(view.url, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const { send, save, token, port } = client(view.url);
  assert.equal((await send("/")).status, 200);
  assert.equal((await send("/", { Host: `localhost:${port}` })).status, 200);
  for (const headers of [{ Host: "example.test" }, { Host: `example.test:${port}` }, { Origin: "http://example.test" }, { Origin: "null" }]) {
    assert.equal((await send("/state.json", headers)).status, 403);
    assert.equal((await save({ blockers: [BLOCKER] }, { ...token, ...headers })).status, 403);
  }
  for (const path of ["/secret.txt", "/../secret.txt", "/splats/../../secret.txt", "/%2e%2e/secret.txt", `/${space.path("secret.txt")}`, "/splats/"]) {
    assert.equal((await send(path)).status, 404, path);
  }
  for (const headers of [{}, { "X-Groundwork-Token": "0".repeat(32) }]) assert.equal((await save({ blockers: [BLOCKER] }, headers)).status, 403);
  for (const changes of [{ up: [0, 0, 0] }, { metres_per_unit: -1 }, { proxies: [{ file: "secret.txt" }] }, { clips: [{ sphere: { centre: [0, 0, 0], radius: 0 } }] }]) {
    assert.equal((await save(changes)).status, 400, JSON.stringify(changes));
  }
  assert.equal((await send("/save", token, "{")).status, 400);
  assert.ok(!existsSync(space.path("Rooms.scan.json")) && !existsSync(space.path("Rooms.edits.json")));
  assert.throws(() => space.run("gscollide", "view", "Rooms.ply", "--no-open", "--port", port), ({ status, stderr }) => status === 4 && /--port 0/.test(stderr));
  assert.equal(await view.stop(), 0);
});

test("a save keeps all else that the files hold, and takes in the flags", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.ply");
  const proxies = [{ file: "step.obj" }];
  writeFileSync(space.path("step.obj"), "v 4 1 0.1\nv 5 1 0.1\nv 4 2 0.1\nf 1 2 3\n");
  writeFileSync(space.path("mine.json"), JSON.stringify({ version: 1, proxies }));
  writeFileSync(space.path("Rooms.scan.json"), JSON.stringify({ version: 1, up: "+z", barrier: true, edits: "mine.json" }));
  const view = await space.view("Rooms.ply", "--metres-per-unit", "1.05");
  t.after(view.stop);
  const { save, settled } = client(view.url);
  assert.equal((await save({ blockers: [BLOCKER] })).status, 200);
  assert.deepEqual([(await settled()).error, (await settled()).is_stale], [null, false]);
  const read = (name) => JSON.parse(readFileSync(space.path(name), "utf8"));
  assert.deepEqual(read("Rooms.scan.json"), { version: 1, up: "+z", metres_per_unit: 1.05, edits: "mine.json", barrier: true });
  assert.deepEqual(read("mine.json"), { version: 1, proxies, clips: [], blockers: [BLOCKER] });
  assert.equal(space.report("gscollide", "generate", "Rooms.ply").cached, true);
});

test("a mesh that exists is shown as it is, with the unit that it was made for", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.ply");
  space.run("gscollide", "generate", "Rooms.ply", "--metres-per-unit", "1.1", "--max-triangles", "300");
  const before = readFileSync(space.path("Rooms.collision.ply"));
  const view = await space.view("Rooms.ply");
  t.after(view.stop);
  const { saved, is_stale } = await client(view.url).state();
  assert.deepEqual([saved.values.metres_per_unit, is_stale], [1.1, true]);
  assert.deepEqual(readFileSync(space.path("Rooms.collision.ply")), before);
});

test("someone else's mesh is never rebuilt", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.ply");
  const floor = "v 0 0 0\nv 9 0 0\nv 9 5 0\nv 0 5 0\nf 1 2 3 4\n";
  writeFileSync(space.path("floor.obj"), floor);
  const view = await space.view("Rooms.ply", "floor.obj");
  t.after(view.stop);
  const { save, settled, state } = client(view.url);
  assert.equal((await state()).scene.triangles, 2);
  await save({ blockers: [BLOCKER] });
  assert.ok((await settled()).scene.triangles > 100);
  assert.equal(readFileSync(space.path("floor.obj"), "utf8"), floor);
});

test("a point cloud is viewed as a scan", async (t) => {
  const space = workspace();
  space.run("make-sample-scene", "Rooms.pcd");
  const view = await space.view("Rooms.pcd");
  t.after(view.stop);
  assert.ok((await client(view.url).settled()).scene.triangles > 100);
  assert.ok(existsSync(space.path("Rooms.collision.ply")));
});
