import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";

// Splats cost by the pixel, and are too soft to gain from more.
const MOST_PIXEL_RATIO = 1.5;
// A browser would queue several frames, and at this rate show each key's effect seconds late.
const SLOW_FRAME_MS = 100;

function openRenderer(canvas: HTMLCanvasElement, antialias: boolean): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas, antialias });
  } catch (error) {
    throw new Error("This browser cannot draw the scene, which needs WebGL 2. Turn on its graphics acceleration, or try another browser.", { cause: error });
  }
}

/** Draws a frame only when something has changed. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(65, 1, 0.05, 3000);
  readonly renderer: WebGLRenderer;
  private isDirty = true;
  private pending: { fence: WebGLSync; sinceMs: number } | null = null;
  private isSlow = true;

  constructor(readonly canvas: HTMLCanvasElement, hasSplats: boolean) {
    this.renderer = openRenderer(canvas, !hasSplats);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.scene.background = new Color(hasSplats ? 0x15181e : 0x8fa9c4);
    const sun = new DirectionalLight(0xffffff, 1.8);
    sun.position.set(0.5, 1, 0.3);
    this.scene.add(sun, new HemisphereLight(0xffffff, 0x666055, 1.6));
    this.camera.rotation.order = "YXZ";
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  readonly redraw = (): void => {
    this.isDirty = true;
  };

  run(beforeFrame: () => void): void {
    this.resize();
    this.renderer.setAnimationLoop(() => {
      beforeFrame();
      if (this.isBehind() || !this.isDirty) return;
      this.isDirty = false;
      this.renderer.render(this.scene, this.camera);
      const fence = !this.pending && this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      if (fence) this.pending = { fence, sinceMs: performance.now() };
    });
  }

  private get gl(): WebGL2RenderingContext {
    return this.renderer.getContext() as WebGL2RenderingContext;
  }

  private isBehind(): boolean {
    const { gl, pending } = this;
    if (!pending) return false;
    if (gl.getSyncParameter(pending.fence, gl.SYNC_STATUS) !== gl.SIGNALED) return this.isSlow;
    this.isSlow = performance.now() - pending.sinceMs > SLOW_FRAME_MS;
    gl.deleteSync(pending.fence);
    this.pending = null;
    return false;
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / Math.max(clientHeight, 1);
    // An upright phone would otherwise see only a slit.
    this.camera.fov = this.camera.aspect < 1 ? 85 : 65;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }
}
