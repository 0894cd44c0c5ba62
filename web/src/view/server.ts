// What `gscollide view` tells its page, and takes from it. Positions are in the scan's stored coordinates.
import type { SceneFile, Spawn, Triple } from "../scene";
import type { Entry } from "./shapes";

/** What can be fixed in the page, as the settings file and the edits file have it. */
export interface Values {
  up: Triple | null;
  metres_per_unit: number | null;
  spawn: Spawn | null;
  clips: Entry[];
  blockers: Entry[];
}

export interface Saved {
  revision: string;
  values: Values;
}

export interface Draft {
  base: Saved;
  values: Values;
}

export interface CheckReport {
  passed: boolean;
  failures: string[];
  offset_cm: number | null;
  worst: { kind: "floor_hole" | "phantom" | "leak" | "backface"; position: Triple; area_m2?: number }[];
}

export interface WalkReport {
  navmesh: string;
  routes: number;
  reachable_m2: number;
  trouble: { kind: "fell" | "stuck"; position: Triple; routes: number }[];
  unreachable: { position: Triple; area_m2: number; blocked_by: { kind: string; position: Triple; description: string } }[];
  escapes: { position: Triple; width_m: number; reachable: boolean }[];
}

export interface State {
  scene: (SceneFile & { triangles: number; up_sure: boolean; scale_sure: boolean }) | null;
  work: { task: "building" | "checking"; stage: string; done: number } | null;
  /** Why the last build failed. */
  error: string | null;
  warnings: string[];
  /** Null for a mesh, and while `file_error` says why the files cannot be read. */
  saved: (Saved & { settings_file: string; edits_file: string }) | null;
  file_error: string | null;
  is_stale: boolean;
  draft: Draft | null;
  walk: WalkReport | null;
  check: CheckReport | null;
  trouble_error: string | null;
}

export const STOPPED = "gscollide view has stopped. Start it again, and your changes will be there.";

export class Conflict extends Error {}

const token = new URLSearchParams(location.search).get("token") ?? "";
let lastRequest: Promise<unknown> = Promise.resolve();

/** Requests go one at a time, so that no answer is older than the write before it. */
function ask<Answer>(route: string, options?: RequestInit): Promise<Answer> {
  const send = async (): Promise<Answer> => {
    const response = await fetch(route, options).catch(() => Promise.reject(new Error(STOPPED)));
    const answer = (await response.json()) as Answer & { error: string };
    if (!response.ok) throw new (response.status === 409 ? Conflict : Error)(answer.error);
    return answer;
  };
  return (lastRequest = lastRequest.then(send, send));
}

function write<Answer>(route: string, body: object): Promise<Answer> {
  return ask(route, { method: "POST", headers: { "Content-Type": "application/json", "X-Groundwork-Token": token }, body: JSON.stringify(body) });
}

export const server = {
  state: (): Promise<State> => ask("state.json"),
  save: (saved: Saved): Promise<Saved> => write("save", saved),
  keepDraft: (draft: Draft | null): Promise<unknown> => write("draft", draft ?? {}),
};
