// The page that `gscollide publish` writes.
import { byId, make } from "../dom";
import { downloadJson } from "../download";
import { curtain } from "../hud";
import type { SceneFile } from "../scene";
import { World } from "../world";

const STREAMING_RADIUS_M = 45; // ten seconds of running

async function main(): Promise<void> {
  const world = await World.open(await downloadJson<SceneFile>("scene.json"));
  world.collision.radiusM = STREAMING_RADIUS_M;
  world.hud.moreKeys = [["Click", "Steer with the mouse"], ["Esc", "Free the mouse"]];
  world.input.onClick = (event) => {
    // A page that embeds this one may refuse, and then dragging still works.
    if (event.pointerType === "mouse" && world.rig.mode !== "orbit") Promise.resolve(world.stage.canvas.requestPointerLock()).catch(() => {});
  };
  world.input.shortcuts.set("Digit3", () => {
    document.exitPointerLock?.();
    world.rig.choose("orbit");
  });
  byId("stage").append(make("a", { className: "credit", href: "LICENSES.txt" }, "Licences"));
  world.start();
  if (matchMedia("(pointer: coarse)").matches && world.rig.mode === "walk") world.hud.say("Push the stick to walk, and drag to look around.");
}

main().catch(curtain.fail);
