// Plays a route over the view. It is SVG, so the level need not be drawn again for each step.

const WALKER_METRES_A_SECOND = 6;
const SHORTEST_PLAY_SECONDS = 1.5;
const LONGEST_PLAY_SECONDS = 8;

/** @type {Record<string, string>} */
const LEG_WORDS = {
  walk: "walks",
  crouch: "crouches",
  jump: "jumps",
  drop: "drops",
  climb: "climbs",
  swim: "swims",
  ride: "rides",
  open: "opens",
  teleport: "is teleported by",
  link: "takes the link",
};

class RoutePlayer {
  /** @param {Eye} eye */
  constructor(eye) {
    this.eye = eye;
    /** @type {{point: Point, metres: number, leg: Leg}[]} With the distance from the start. */
    this.steps = [];
    this.metresWalked = 0;
    this.frame = 0;
  }

  /** @param {Leg[]} legs None stops it. */
  play(legs) {
    cancelAnimationFrame(this.frame);
    this.steps = [];
    for (const leg of legs) {
      for (const point of leg.points) {
        const last = this.steps.at(-1);
        const metres = last ? last.metres + vector(point).distanceTo(vector(last.point)) : 0;
        this.steps.push({ point, metres, leg });
      }
    }

    const whole = this.steps.at(-1)?.metres ?? 0;
    // It starts where it comes into the view, so that nobody waits for it.
    const firstSeen = this.steps.findIndex((step) => this.eye.sees(step.point));
    const skipped = this.steps[firstSeen - 1]?.metres ?? 0;
    const seconds = THREE.Math.clamp(
      (whole - skipped) / WALKER_METRES_A_SECOND,
      SHORTEST_PLAY_SECONDS,
      LONGEST_PLAY_SECONDS,
    );
    const isStill = legs.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const start = performance.now();
    const advance = () => {
      const share = isStill ? 1 : Math.min((performance.now() - start) / 1000 / seconds, 1);
      this.metresWalked = skipped + (whole - skipped) * share;
      this.follow();
      if (share < 1) this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** After the eye or the walker has moved. */
  follow() {
    const { steps, metresWalked } = this;
    query("#route", SVGElement).toggleAttribute("hidden", steps.length === 0);
    byId("playing").hidden = steps.length === 0;
    if (steps.length === 0) return;

    const ahead = steps.findIndex((step) => step.metres > metresWalked);
    const next = ahead < 0 ? steps.length - 1 : ahead;
    const [from, to] = [steps[Math.max(next - 1, 0)], steps[next]];
    const share =
      to.metres > from.metres ? (metresWalked - from.metres) / (to.metres - from.metres) : 1;
    const { x, y, z } = vector(from.point).lerp(vector(to.point), share);

    const onScreen = steps.map((step) => this.eye.toScreen(step.point));
    const [cx, cy] = this.eye.toScreen([x, y, z]);
    setAttributes(query("#route .rim", SVGElement), { points: onScreen.join(" ") });
    setAttributes(query("#route .whole", SVGElement), { points: onScreen.join(" ") });
    setAttributes(query("#route .walked", SVGElement), {
      points: [...onScreen.slice(0, next), [cx, cy]].join(" "),
    });
    setAttributes(query("#route .walker", SVGElement), { cx, cy });

    const { kind, object } = to.leg;
    byId("leg").textContent = `The player ${LEG_WORDS[kind]}${object ? ` '${object}'` : ""}`;
  }
}
