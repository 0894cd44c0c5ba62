// The places that `check` and `walk` found, as a list and as markers.
import { button, make } from "../dom";
import type { Triple } from "../scene";
import type { World } from "../world";
import { type ScanFrame, textOf } from "./frame";
import { Markers } from "./markers";
import type { CheckReport, State, WalkReport } from "./server";
import { dot, Region, section } from "./widgets";

interface Spot {
  text: string;
  position: Triple;
  colour: string;
}

const [FALL, OBSTACLE, NOTE] = ["#ff6f6f", "#ffb454", "#5ab4ff"];
const MOST_OF_A_KIND = 5;

function spotsOfCheck({ worst }: CheckReport): Spot[] {
  // One with an area is in a player's way. One without is only where sightlines went wrong.
  const kinds = {
    floor_hole: ["Hole in the floor", "Hole in the floor", FALL],
    phantom: ["Invisible wall", "Collision in front of the splats", OBSTACLE],
    leak: ["Wall without collision", "Splats without collision", OBSTACLE],
    backface: ["Faces that point the wrong way", "Faces that point the wrong way", NOTE],
  };
  return worst.map(({ kind, position, area_m2 }) => {
    const [inTheWay, inSight, colour] = kinds[kind];
    return area_m2 ? { text: `${inTheWay}, ${area_m2} m²`, position, colour } : { text: inSight, position, colour: NOTE };
  });
}

function spotsOfWalk({ trouble, unreachable, escapes }: WalkReport): Spot[] {
  const lists = [
    trouble.map(({ kind, position, routes }) => ({
      text: `${routes} ${routes === 1 ? "route" : "routes"} ${kind === "fell" ? "fell" : "got stuck"} here`,
      position,
      colour: kind === "fell" ? FALL : OBSTACLE,
    })),
    escapes.filter(({ reachable }) => reachable).map(({ position, width_m }) => ({ text: `Open edge, ${width_m} m wide`, position, colour: FALL })),
    unreachable
      .filter(({ blocked_by }) => blocked_by.kind !== "distance")
      .map(({ area_m2, blocked_by }) => ({ text: `${area_m2} m² cut off by ${blocked_by.description}`, position: blocked_by.position, colour: NOTE })),
  ];
  return lists.flatMap((list) => list.slice(0, MOST_OF_A_KIND));
}

function summaryOf({ check, walk, work, trouble_error }: State): string {
  const sentences = [
    check && (check.passed ? `The collision passes its check${check.offset_cm === null ? "" : `, and lies ${check.offset_cm} cm from the splats`}.` : `The check fails: ${check.failures[0]}.`),
    walk && `From the spawn, ${walk.reachable_m2} m² can be reached.`,
    work && "Looking for trouble…",
    trouble_error && `The search stopped: ${trouble_error}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export class Trouble {
  readonly element: HTMLElement;
  private readonly summary = make("p", { className: "note" });
  private readonly list = new Region("list");
  private readonly markers: Markers;
  private spots: Spot[] = [];
  private visited: Spot | null = null;

  constructor(private readonly world: World, private readonly frame: ScanFrame) {
    this.markers = new Markers(world);
    this.element = section("Trouble spots", this.summary, this.list.element);
    this.element.id = "trouble";
  }

  follow(state: State): void {
    this.summary.textContent = summaryOf(state);
    const found = [...(state.walk ? spotsOfWalk(state.walk) : []), ...(state.check ? spotsOfCheck(state.check) : [])];
    const spots = [FALL, OBSTACLE, NOTE].flatMap((colour) => found.filter((spot) => spot.colour === colour));
    this.list.show(spots, () => {
      this.spots = spots;
      this.visited = null;
      this.mark();
      return spots.map((spot, index) => {
        const item = button(spot.text, () => this.visit(spot), { title: textOf(spot.position, this.frame.metresPerUnit) });
        item.prepend(dot(spot.colour, String(index + 1)));
        return item;
      });
    });
  }

  /** Only the one that was asked for is marked, since markers show through walls. */
  mark(): void {
    const { visited } = this;
    const label = visited ? String(this.spots.indexOf(visited) + 1) : "";
    this.markers.show(visited ? [{ position: this.frame.pointInWorld(visited.position), colour: visited.colour, label }] : []);
  }

  private visit(spot: Spot): void {
    this.visited = spot;
    this.mark();
    this.world.rig.visit(this.frame.pointInWorld(spot.position));
  }
}
