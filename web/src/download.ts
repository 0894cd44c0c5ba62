import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { BufferGeometry, Mesh, type Object3D } from "three";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `onProgress` gets the share that has arrived, if the host tells the size. Errors are sentences. */
export async function download(address: string, onProgress?: (share: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  if (location.protocol === "file:") {
    throw new Error("A browser does not let this page read its files from a disk. Put the folder on a web host, or run “python3 -m http.server” in it.");
  }
  const lost = (): never => {
    throw new Error(`${address} could not be fetched. Check the connection, and reload the page.`);
  };
  const response = await fetch(address).catch(lost);
  if (!response.ok || !response.body) throw new Error(`${address} is missing from the site: its host answered ${response.status}.`);
  const total = Number(response.headers.get("content-length"));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, output) {
      received += part.length;
      if (total > 0) onProgress?.(Math.min(received / total, 1));
      output.enqueue(part);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer().catch(lost));
}

/** Gives a reader's failure the name of its file. */
export async function decoding<Value>(address: string, read: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    throw new Error(`${address} could not be read (${messageOf(error)}).`, { cause: error });
  }
}

export async function downloadJson<Value>(address: string): Promise<Value> {
  const bytes = await download(address);
  return decoding(address, () => JSON.parse(new TextDecoder().decode(bytes)) as Value);
}

export async function downloadModel(address: string, onProgress?: (share: number) => void): Promise<Object3D> {
  const bytes = await download(address, onProgress);
  return decoding(address, async () => (await new GLTFLoader().parseAsync(bytes.buffer, "")).scene);
}

/** The one mesh of a .glb that gscollide wrote. */
export async function downloadGeometry(address: string): Promise<BufferGeometry> {
  const mesh = (await downloadModel(address)).getObjectByProperty("isMesh", true);
  return mesh instanceof Mesh ? (mesh.geometry as BufferGeometry) : new BufferGeometry();
}
