// Ties the view to the page. The lists are plain HTML, and read without any of this.

const REST_MILLISECONDS = 150;
const TILT_IN_3D = THREE.Math.degToRad(52);
const HEADING_IN_3D = THREE.Math.degToRad(25);
const TILT_AT_A_SIGHT = THREE.Math.degToRad(35);
/** Metres round a spot that are framed with it, at least, and at most for its route's sake. */
const NEAREST_FRAME = 5;
const WIDEST_ROUTE_FRAME = 16;
/** Metres by which a face may be before a spot, and still count as that spot. */
const SAME_SPOT = 0.3;
const CUT_STEPS = 200;

class Viewer {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.labels = new Labels(byId("labels"), stage);
    this.route = new RoutePlayer(stage.eye);
    this.readout = new Readout(stage);
    this.search = new Search(stage.plan.things, this.readout, (thing) => this.showThing(thing));
    this.gestures = new Gestures(byId("view"), stage.eye, {
      moved: () => {
        this.isFitted = false;
        this.changed();
      },
      pointed: (x, y) => this.point(x, y),
      left: () => this.readout.say(this.chosenWords),
      tapped: (x, y) => this.tap(x, y),
    });

    /** @type {Sight | undefined} */
    this.sight = undefined;
    /** @type {(Node | string)[] | undefined} */
    this.chosenWords = undefined;
    this.frame = 0;
    this.restTimer = 0;
    this.isAtRest = false;
    /** Until the reader moves the view, it stays fitted as it turns or changes size. */
    this.isFitted = true;

    this.readSwitches();
    this.listenToSettings();
    this.listenToButtons();
    this.listenToLinks();
    this.resize();
    this.followLink();
    new ResizeObserver(() => this.resize()).observe(byId("view"));
  }

  readSwitches() {
    const { stage } = this;
    stage.mode = /** @type {Mode} */ (inputs("[name=mode]:checked")[0].value);
    stage.hiddenLayers = new Set(inputs("[name=layer]:not(:checked)").map((box) => box.value));
    byId("stage").dataset.mode = stage.mode;
    this.changed();
  }

  /**
   * Sets the switches so that it is drawn.
   * @param {Thing | undefined} thing Nothing stands for the level.
   */
  switchOn(thing) {
    const wanted = [thing?.layer ?? "level"];
    if (thing?.kind === "mesh") wanted.push("drawn");
    if (thing?.kind === "collider" && this.stage.mode === "drawn") wanted.push("solid");
    for (const input of inputs("[name=mode], [name=layer]"))
      input.checked ||= wanted.includes(input.value) && !input.disabled;
    this.readSwitches();
  }

  listenToSettings() {
    const { stage } = this;
    for (const input of inputs("[name=mode], [name=layer]"))
      input.addEventListener("change", () => this.readSwitches());

    const slider = query("#cut", HTMLInputElement);
    const [low, high] = stage.plan.bounds.map((corner) => corner[2]);
    const step = Math.max(high - low, 1) / CUT_STEPS;
    setAttributes(slider, { min: low, max: low + step * (CUT_STEPS + 1), step });
    slider.addEventListener("input", () =>
      this.cutAt(slider.valueAsNumber >= high ? NO_CUT : slider.valueAsNumber),
    );
    this.readout.showCut();
  }

  listenToButtons() {
    const { eye } = this.stage;
    const actions = {
      fit: () => (this.isFitted = true),
      above: () => eye.turnTo(0, 0),
      tilted: () => eye.turnTo(eye.heading || HEADING_IN_3D, TILT_IN_3D),
      uncut: () => this.cutAt(NO_CUT),
      replay: () => this.route.play(this.sight?.legs ?? []),
      "whole-route": () => {
        this.isFitted = false;
        eye.fit(this.route.steps.map((step) => vector(step.point)));
        this.route.play(this.sight?.legs ?? []);
      },
    };
    for (const [id, act] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => {
        act();
        this.keepFitted();
        this.changed();
      });
    }
    byId("view").addEventListener("webglcontextrestored", () => this.changed());
  }

  listenToLinks() {
    addEventListener("hashchange", () => this.followLink());
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.choose(-1, undefined, undefined);
    });
    query("aside", HTMLElement).addEventListener("click", (event) => {
      const entry = event.target instanceof Element && event.target.closest(".entry:has(.sight)");
      const isSelecting =
        !(event.target instanceof HTMLAnchorElement) && !getSelection()?.isCollapsed;
      if (!entry || isSelecting || event.ctrlKey || event.metaKey) return;
      event.preventDefault(); // a link would scroll to the entry, and away from the view
      this.showEntry(entry.id);
    });
  }

  resize() {
    const { clientWidth, clientHeight } = byId("view");
    this.stage.resize(clientWidth, clientHeight);
    this.keepFitted();
    this.changed();
  }

  /** Draws at the next frame, and chooses the labels anew once nothing more happens. */
  changed() {
    this.stage.answers.clear();
    this.isAtRest = false;
    byId("stage").setAttribute("aria-busy", "true");
    clearTimeout(this.restTimer);
    cancelAnimationFrame(this.frame);

    this.frame = requestAnimationFrame(() => {
      this.stage.draw();
      this.labels.follow(this.sight?.position);
      this.route.follow();
      this.readout.follow();
      this.ringTheSight();
      if (this.gestures.held.size === 0)
        this.restTimer = setTimeout(() => this.rest(), REST_MILLISECONDS);
    });
  }

  rest() {
    this.labels.choose(this.sight?.position);
    this.isAtRest = true;
    byId("stage").removeAttribute("aria-busy");
  }

  ringTheSight() {
    const ring = query("#ring", SVGElement);
    ring.toggleAttribute("hidden", !this.sight);
    if (!this.sight) return;
    const [cx, cy] = this.stage.eye.toScreen(this.sight.position);
    setAttributes(ring, { cx, cy });
  }

  keepFitted() {
    const { eye, cut } = this.stage;
    if (this.isFitted) eye.fit(eye.cornersBelow(cut));
  }

  /** @param {number} height */
  cutAt(height) {
    this.stage.cut = height;
    this.readout.showCut();
    this.changed();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  lookAt(x, y) {
    const { stage, readout } = this;
    const { things } = stage.plan;
    const labelled = this.labels.thingAt(x, y);
    if (labelled !== undefined)
      return { thing: labelled, words: readout.describe(things[labelled]) };

    const hit = stage.hitAt(x, y);
    if (!hit) return undefined;
    const thing = things[hit.thing];
    if (thing.layer !== "level" && thing.layer !== "props") {
      return { thing: hit.thing, words: readout.describe(thing) };
    }

    // What is drawn has the surface of the collision that lies with it.
    const solid = stage.mode === "drawn" ? stage.hitAt(x, y, "solid", false) : hit;
    const isSolid = solid !== null && solid.point.distanceTo(hit.point) < SAME_SPOT;
    const surface = isSolid
      ? things[solid.thing].surface
      : (thing.surface ?? "none, as nothing collides here");
    return {
      thing: hit.thing,
      words: readout.describe(thing, surface, [hit.point.x, hit.point.y, hit.point.z]),
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  point(x, y) {
    if (this.isAtRest) this.readout.say(this.lookAt(x, y)?.words ?? this.chosenWords);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  tap(x, y) {
    const found = this.lookAt(x, y);
    const entry = found && this.stage.plan.things[found.thing].entry;
    if (entry) this.showEntry(entry);
    else this.choose(found?.thing ?? -1, found?.words, undefined);
  }

  /**
   * @param {number} thing
   * @param {(Node | string)[] | undefined} words
   * @param {Sight | undefined} sight
   */
  choose(thing, words, sight) {
    for (const old of document.querySelectorAll("aside [aria-current]"))
      old.removeAttribute("aria-current");
    this.stage.chosenThing = thing;
    this.chosenWords = words;
    this.sight = sight;
    this.readout.say(words);
    this.route.play(sight?.legs ?? []);
    this.changed();
  }

  /** @param {number} index */
  showThing(index) {
    const { position, radius } = this.stage.plan.things[index];
    const cut = Math.max(position[2] + Math.min(radius, NEAREST_FRAME), position[2] + SAME_SPOT);
    this.show(
      { position, radius, cut, thing: index, legs: [] },
      this.readout.describe(this.stage.plan.things[index]),
    );
  }

  /** The address names an entry, or a code, which stands for its first finding. */
  followLink() {
    const named = document.getElementById(location.hash.slice(1));
    const entry = named?.matches(".entry") ? named : named?.querySelector(".entry");
    if (entry) this.showEntry(entry.id);
    else if (!named && location.hash)
      this.choose(-1, [`This report has no finding ${location.hash}.`], undefined);
  }

  /** @param {string} id */
  showEntry(id) {
    const entry = byId(id);
    const folder = entry.closest("details");
    if (folder) folder.open = true;
    entry.scrollIntoView({ block: "nearest" });

    const sight = this.stage.plan.sights[id];
    if (sight) this.show(sight, [entry.querySelector("a")?.textContent ?? ""]);
    else this.choose(-1, undefined, undefined);
    entry.setAttribute("aria-current", "true");
    history.replaceState(null, "", `#${id}`);
  }

  /**
   * @param {Sight} sight
   * @param {(Node | string)[]} words
   */
  show(sight, words) {
    const { stage } = this;
    this.isFitted = false;
    this.switchOn(stage.plan.things[sight.thing ?? -1]);
    const spot = vector(sight.position);
    const way = sight.legs.flatMap((leg) => leg.points).map(vector);
    const near = way.map((point) =>
      point.clone().sub(spot).clampLength(0, WIDEST_ROUTE_FRAME).add(spot),
    );
    const radius = Math.max(sight.radius, NEAREST_FRAME);
    byId("playing").hidden = way.length === 0; // its bar takes room from the view
    this.resize();

    const { eye } = stage;
    const aim = (/** @type {number} */ tilt, /** @type {number} */ cut) => {
      eye.turnTo(eye.heading || HEADING_IN_3D, tilt);
      const around = [eye.right, eye.up].map((axis) => spot.clone().addScaledVector(axis, radius));
      if (sight.showsWholeRoute) eye.fit([...way, ...around]);
      else eye.fit([...near, ...around], spot);
      this.cutAt(cut);
    };
    const isSeen = () => {
      const hit = stage.hitAt(...eye.toScreen(sight.position), stage.mode, false);
      return !hit || hit.thing === sight.thing || hit.point.sub(spot).dot(eye.back) < SAME_SPOT;
    };
    // As little is cut away as shows it. The last try leaves nothing over it at all.
    const tries = [
      [TILT_AT_A_SIGHT, NO_CUT],
      [TILT_AT_A_SIGHT, sight.cut],
      [0, sight.cut],
      [0, spot.z + SAME_SPOT / 2],
    ];
    for (const [tilt, cut] of tries) {
      aim(tilt, cut);
      if (isSeen()) break;
    }

    this.choose(sight.thing ?? -1, words, sight);
    byId("status").scrollIntoView({ block: "nearest" });
    byId("frame").scrollIntoView({ block: "nearest" });
  }
}

/** @param {string} reason */
function giveUpTheView(reason) {
  byId("stage").replaceChildren(element("p", "no-view", reason));
  byId("finder").hidden = true;
  query("main", HTMLElement).classList.add("without-view");
}

/**
 * One that the browser cannot read, such as KTX, is null.
 * @param {Plan} plan
 * @param {ArrayBuffer} buffer
 * @returns {Promise<Record<number, ImageBitmap | null>>}
 */
async function decodeImages(plan, buffer) {
  const decoding = Object.entries(plan.images).map(async ([index, [first, size]]) => {
    const file = new Blob([new Uint8Array(buffer, first, size)]);
    return [index, await createImageBitmap(file, { premultiplyAlpha: "none" }).catch(() => null)];
  });
  return Object.fromEntries(await Promise.all(decoding));
}

async function startViewer() {
  const canvas = query("#view", HTMLCanvasElement);
  const context = canvas.getContext("webgl2", { alpha: false });
  if (!context) {
    return giveUpTheView(
      "The level cannot be shown, since this browser has no WebGL 2, or has it switched off.",
    );
  }
  try {
    const [text, buffer] = await Promise.all([unpack("plan"), unpack("buffer")]);
    /** @type {Plan} */
    const plan = JSON.parse(new TextDecoder().decode(text));
    return new Viewer(new Stage(canvas, context, plan, buffer, await decodeImages(plan, buffer)));
  } catch (error) {
    return giveUpTheView(`The level cannot be shown in this browser: ${error}`);
  }
}
