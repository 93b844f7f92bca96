// Names over the view. They are chosen when it comes to rest, so a drag only moves a few.

const MOST_LABELS = 60;
const LABEL_RISE_PIXELS = 12; // above its spot, which it must not hide
const LABEL_GAP_PIXELS = 3;
/** Pixels for a metre, from which props and plain objects are named. */
const CLOSE_VIEW = 24;
const SAMPLE_STEP_PIXELS = 6;
const FEWEST_PROP_SAMPLES = 12;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Rectangle */
/** @typedef {{node: HTMLElement, position: Point, width: number, height: number}} ShownLabel */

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

  /** @param {Point | undefined} spot Which no label may cover. */
  choose(spot) {
    const { plan, eye } = this.stage;
    this.holder.replaceChildren();
    this.shown = [];

    const taken = roomKeptFor(spot, eye);
    const isChosen = (/** @type {Label} */ label) => Number(label.thing === this.stage.chosenThing);
    const wanted = [...plan.labels, ...this.ofProps()].filter((label) => this.isWanted(label));
    for (const { thing, text, style } of wanted.sort((a, b) => isChosen(b) - isChosen(a))) {
      if (this.shown.length === MOST_LABELS) break;
      const { position } = plan.things[thing];
      const speck = rectangleOf({ position, width: 1, height: 1 }, eye);
      if (taken.some((each) => overlap(each, speck))) continue; // without the cost of measuring it

      const node = this.holder.appendChild(element("span", style, text));
      const label = { thing, node, position, width: node.offsetWidth, height: node.offsetHeight };
      if (placeLabel(label, taken, eye)) this.shown.push(label);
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
 * @param {Omit<ShownLabel, "node">} label
 * @param {Eye} eye
 * @returns {Rectangle}
 */
function rectangleOf({ position, width, height }, eye) {
  const [x, y] = eye.toScreen(position);
  const isInView = x >= 0 && x <= eye.width;
  const left = isInView ? THREE.Math.clamp(x - width / 2, 0, eye.width - width) : x - width / 2;
  const bottom = y - LABEL_RISE_PIXELS;
  return { left, top: bottom - height, right: left + width, bottom };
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
