import { CanvasTexture, Group, Sprite, SpriteMaterial, SRGBColorSpace, type Vector3 } from "three";
import type { World } from "../world";

export interface Marker {
  position: Vector3;
  colour: string;
  label: string;
}

const TEXTURE_PIXELS = 64;

function spriteOf({ position, colour, label }: Marker): Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: TEXTURE_PIXELS, height: TEXTURE_PIXELS });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const middle = TEXTURE_PIXELS / 2;
  Object.assign(pen, { fillStyle: colour, strokeStyle: "#15181e", lineWidth: 5, font: "bold 30px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.arc(middle, middle, label ? middle - 4 : middle / 2.4, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  pen.fillStyle = "#15181e";
  pen.fillText(label, middle, middle + 2);
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
  const sprite = new Sprite(new SpriteMaterial({ map, sizeAttenuation: false, depthTest: false }));
  sprite.position.copy(position);
  sprite.scale.setScalar(0.045);
  sprite.renderOrder = 10;
  return sprite;
}

/** Dots of one size on the screen, which show through walls. */
export class Markers {
  private readonly group = new Group();

  constructor(private readonly world: World) {
    world.stage.scene.add(this.group);
  }

  show(markers: Marker[]): void {
    for (const { material } of this.group.children as Sprite[]) {
      material.map?.dispose();
      material.dispose();
    }
    this.group.clear();
    for (const marker of markers) this.group.add(spriteOf(marker));
    this.world.stage.redraw();
  }
}
