// What is said beside the view: the thing in hand, the cut, the scale and the axes.

const AXIS_PIXELS = 22;
const AXIS_LETTER_PIXELS = 31; // from the origin
const LETTER_PIXELS = 12;
/** Of an axis's length. One that shows less points at the eye, and its letter is set aside. */
const LEAST_AXIS_SHOWN = 0.3;

/** @param {number} metres */
function inMetres(metres) {
  return `${Number(metres.toFixed(3)) + 0} m`; // the sum drops the sign of -0
}

class Readout {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** The designer's names for east, north and up. */
    this.axes = stage.plan.isYUp ? ["X", "Z", "Y"] : ["X", "Y", "Z"];
    this.hint = [...byId("readout").childNodes];
  }

  /** @param {Point} point */
  position(point) {
    return point
      .map((metres, index) => `${this.axes[index]} ${inMetres(metres)}`)
      .sort()
      .join(", ");
  }

  /**
   * @param {Thing} thing
   * @param {string | undefined} surface
   * @param {Point | undefined} spot The very point that was pointed at.
   */
  describe(thing, surface = thing.surface, spot = undefined) {
    const place = `${thing.isCentre ? "centred at" : "at"} ${this.position(thing.position)}`;
    const parts = [thing.kind, surface ? `surface ${surface}` : "", place];
    if (spot) parts.push(`pointing at ${this.position(spot)}`);
    return [
      element("b", "", thing.name),
      ` · ${parts.filter(Boolean).join(" · ")}`,
      thing.detail ? ` · ${thing.detail}` : "",
    ];
  }

  /** @param {(Node | string)[] | undefined} words Nothing brings back the hint. */
  say(words) {
    byId("readout").replaceChildren(...(words ?? this.hint));
  }

  showCut() {
    const { cut, plan } = this.stage;
    const top = plan.bounds[1][2];
    const words =
      cut >= top ? "Nothing is cut away" : `Cut away above ${this.axes[2]} ${inMetres(cut)}`;
    const slider = query("#cut", HTMLInputElement);
    slider.valueAsNumber = Math.min(cut, Number(slider.max));
    slider.setAttribute("aria-valuetext", words);
    byId("cut-words").textContent = words;
    query("#uncut", HTMLButtonElement).disabled = cut >= top;
  }

  /** After the eye has moved. */
  follow() {
    const { pixelsPerMetre, right, up } = this.stage.eye;
    const most = byId("ruler").clientWidth / pixelsPerMetre;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
    byId("scale").textContent = inMetres(metres);
    byId("scale").style.width = `${metres * pixelsPerMetre}px`;

    /** @type {import("three").Vector2[]} */
    const letters = [];
    this.axes.forEach((letter, index) => {
      const shown = new THREE.Vector2(right.getComponent(index), -up.getComponent(index));
      const tip = shown.clone().multiplyScalar(AXIS_PIXELS);
      const beside = shown.length() < LEAST_AXIS_SHOWN ? new THREE.Vector2(-0.3, 0.3) : shown;
      const place = beside.multiplyScalar(AXIS_LETTER_PIXELS);
      const other = letters.find((each) => each.distanceTo(place) < LETTER_PIXELS);
      if (other) place.x = other.x - LETTER_PIXELS;
      letters.push(place);
      setAttributes(query(`#axes line.${letter}`, SVGElement), { x2: tip.x, y2: tip.y });
      setAttributes(query(`#axes text.${letter}`, SVGElement), { x: place.x, y: place.y });
    });
  }
}
