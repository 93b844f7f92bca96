// Names over the view. They are chosen when it comes to rest, so a drag only moves a few.

const MOST_LABELS = 60;
const LABEL_RISE_PIXELS = 12; // from its spot, which it must not hide
/** Where a finding's number tries to lie: right, and down. A name tries only the first. */
const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
];
const LABEL_GAP_PIXELS = 3;
/** Pixels for a metre, from which props and plain objects are named. */
const CLOSE_VIEW = 24;
const SAMPLE_STEP_PIXELS = 6;
const FEWEST_PROP_SAMPLES = 12;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Rectangle */
/** @typedef {{position: Point, side: number[], width: number, height: number}} Placing */
/** @typedef {Placing & {node: HTMLElement}} ShownLabel */

class Labels {
  /**
   * @param {HTMLElement} holder
   * @param {Stage} stage
   */
  constructor(holder, stage) {
    this.holder = holder;
    this.stage = stage;
    /** @type {(ShownLabel & {thing: number})[]} */
    this.shown = [];
  }

  /**
   * Those that take up enough of the view, the largest first.
   * @returns {Label[]}
   */
  ofProps() {
    const { eye, plan } = this.stage;
    if (eye.pixelsPerMetre < CLOSE_VIEW || !plan.things.some((thing) => thing.layer === "props"))
      return [];

    const thingAt = this.stage.thingReader();
    /** @type {Map<number, number>} */
    const samples = new Map();
    for (let y = 0; y < eye.height; y += SAMPLE_STEP_PIXELS) {
      for (let x = 0; x < eye.width; x += SAMPLE_STEP_PIXELS) {
        const thing = thingAt(x, y);
        if (plan.things[thing]?.layer === "props")
          samples.set(thing, (samples.get(thing) ?? 0) + 1);
      }
    }
    return [...samples]
      .filter(([, count]) => count >= FEWEST_PROP_SAMPLES)
      .sort((a, b) => b[1] - a[1])
      .map(([thing]) => ({ thing, text: plan.things[thing].name, style: "props" }));
  }

  /** @param {Label} label */
  isWanted({ thing }) {
    const { eye, plan, hiddenLayers, cut } = this.stage;
    const { position, radius, layer } = plan.things[thing];
    return (
      !hiddenLayers.has(layer) &&
      (layer === "findings" || !hiddenLayers.has("names")) &&
      (layer !== "objects" || eye.pixelsPerMetre >= CLOSE_VIEW) &&
      position[2] - radius <= cut &&
      eye.sees(position)
    );
  }

  /**
   * The most wanted first. What is chosen is always named.
   * @param {Point | undefined} spot
   * @returns {Label[]}
   */
  wanted(spot) {
    const { plan, chosenThing } = this.stage;
    const all = [...plan.labels, ...this.ofProps()].filter((label) => this.isWanted(label));
    if (spot && chosenThing >= 0 && !all.some((label) => label.thing === chosenThing))
      all.push({ thing: chosenThing, text: plan.things[chosenThing].name, style: "props" });

    const rank = (/** @type {Label} */ { thing }) => {
      const { entry, position } = plan.things[thing];
      if (entry && position.join() === spot?.join()) return 0;
      return thing === chosenThing ? 1 : 2;
    };
    return all.sort((a, b) => rank(a) - rank(b));
  }

  /** @param {Point | undefined} spot Which no label may cover. */
  choose(spot) {
    const { plan, eye, chosenThing } = this.stage;
    this.holder.replaceChildren();
    this.shown = [];

    const wanted = this.wanted(spot);
    const isFinding = (/** @type {number} */ thing) => plan.things[thing].layer === "findings";
    const rings = wanted.filter(({ thing }) => isFinding(thing)).slice(0, MOST_LABELS);
    const kept = [spot, ...rings.map(({ thing }) => plan.things[thing].position)];
    const taken = kept.flatMap((each) => roomKeptFor(each, eye));

    for (const { thing, text, style } of wanted) {
      if (this.shown.length === MOST_LABELS) break;
      const { position } = plan.things[thing];
      // A speck shows that most have no room, without the cost of measuring them.
      const hasRoom = (/** @type {number[]} */ side) => {
        const speck = rectangleOf({ position, side, width: 1, height: 1 }, eye);
        return !taken.some((each) => overlap(each, speck));
      };
      const mayMove = isFinding(thing) || thing === chosenThing;
      const sides = SIDES.slice(0, mayMove ? SIDES.length : 1).filter(hasRoom);
      if (sides.length === 0) continue;

      const node = this.holder.appendChild(element("span", style, text));
      const { offsetWidth: width, offsetHeight: height } = node;
      const placed = sides
        .map((side) => ({ thing, node, position, side, width, height }))
        .find((label) => placeLabel(label, taken, eye));
      if (placed) this.shown.push(placed);
      else node.remove();
    }
  }

  /** @param {Point | undefined} spot */
  follow(spot) {
    const taken = roomKeptFor(spot, this.stage.eye);
    for (const label of this.shown) label.node.hidden = !placeLabel(label, taken, this.stage.eye);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  thingAt(x, y) {
    const pixel = { left: x, top: y, right: x, bottom: y };
    const isThere = (/** @type {ShownLabel} */ label) =>
      !label.node.hidden && overlap(rectangleOf(label, this.stage.eye), pixel, 0);
    return this.shown.find(isThere)?.thing;
  }
}

/**
 * @param {Point | undefined} spot
 * @param {Eye} eye
 * @returns {Rectangle[]}
 */
function roomKeptFor(spot, eye) {
  if (!spot) return [];
  const [x, y] = eye.toScreen(spot);
  const radius = LABEL_RISE_PIXELS - LABEL_GAP_PIXELS - 1;
  return [{ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius }];
}

/**
 * @param {Placing} label
 * @param {Eye} eye
 * @returns {Rectangle}
 */
function rectangleOf({ position, side: [right, down], width, height }, eye) {
  const [x, y] = eye.toScreen(position);
  const wantedLeft = x + right * (LABEL_RISE_PIXELS + width / 2) - width / 2;
  const top = y + down * (LABEL_RISE_PIXELS + height / 2) - height / 2;
  const isInView = x >= 0 && x <= eye.width;
  const left = isInView ? THREE.Math.clamp(wantedLeft, 0, eye.width - width) : wantedLeft;
  return { left, top, right: left + width, bottom: top + height };
}

/**
 * @param {Rectangle} a
 * @param {Rectangle} b
 */
function overlap(a, b, gap = LABEL_GAP_PIXELS) {
  return (
    a.left < b.right + gap &&
    b.left < a.right + gap &&
    a.top < b.bottom + gap &&
    b.top < a.bottom + gap
  );
}

/**
 * Gives whether there was room, which it then takes.
 * @param {ShownLabel} label
 * @param {Rectangle[]} taken
 * @param {Eye} eye
 */
function placeLabel(label, taken, eye) {
  const room = rectangleOf(label, eye);
  if (taken.some((each) => overlap(each, room))) return false;
  taken.push(room);
  label.node.style.translate = `${Math.round(room.left)}px ${Math.round(room.top)}px`;
  return true;
}
