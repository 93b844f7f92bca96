// Draws the level, and knows what is at each pixel.

const PAPER = 0xf1f4f8;
const MOST_PIXEL_RATIO = 2;
const HIDDEN_STROKE_OPACITY = 0.35;
/** A linear colour that replaces each surface's, under the floor that was reached. */
const OUT_OF_REACH_WASH = [0.62, 0.6, 0.55, 1];
/** To the right of the view, ahead, and up. */
const TOWARD_SUN = new THREE.Vector3(-0.45, -0.35, 0.82).normalize();
const UPWARD = new THREE.Vector3(0, 0, 1);
const NO_CUT = 1e9;

/**
 * @typedef {object} Part
 * @property {import("three").Mesh} mesh
 * @property {string} layer
 * @property {boolean} answers Whether pointing at it gives its thing.
 */

class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} context
   * @param {Plan} plan
   * @param {ArrayBuffer} buffer
   * @param {Record<number, ImageBitmap | null>} images
   */
  constructor(canvas, context, plan, buffer, images) {
    this.plan = plan;
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.renderer.sortObjects = false;
    this.eye = new Eye(plan.bounds);
    /** @type {Mode} */
    this.mode = "solid";
    /** @type {Set<string>} */
    this.hiddenLayers = new Set();
    this.cut = plan.cut ?? NO_CUT;
    this.chosenThing = -1;

    this.uniforms = {
      cut: { value: 0 },
      writes: { value: OUTPUT.color },
      chosen: { value: 0 },
      pixelsPerMetre: { value: 1 },
      depthOfAMetre: { value: 0 },
      towardEye: { value: this.eye.back },
      towardSun: { value: new THREE.Vector3() },
      heights: { value: plan.bounds.map((corner) => corner[2]) },
    };
    this.maker = new MeshMaker(plan, buffer, this.uniforms, images);
    this.answerTarget = new THREE.WebGLRenderTarget(1, 1, { minFilter: THREE.NearestFilter });
    /** @type {Map<string, Uint8Array>} Whole passes, kept until the view changes. */
    this.answers = new Map();
  }

  /**
   * In the order of drawing.
   * @param {Mode} mode
   * @returns {Part[]}
   */
  makeParts(mode) {
    const { plan, maker } = this;
    const batches = mode === "drawn" ? plan.drawn : plan.solid;
    const wash = mode === "reach" ? OUT_OF_REACH_WASH : undefined;
    /** @type {Part[]} */
    const parts = batches.map((batch) => ({
      mesh: maker.faces(batch, wash),
      layer: batch.layer,
      answers: true,
    }));

    for (const batch of mode === "reach" ? plan.reach : []) {
      parts.push({ mesh: maker.faces(batch), layer: batch.layer, answers: false });
    }
    for (const layer of ["level", "props"]) {
      const own = batches.filter((batch) => batch.layer === layer);
      const floats = maker.once(["outlines", mode === "drawn", layer], () =>
        outlinesOf(own, maker),
      );
      if (floats.length === 0) continue;
      parts.push({
        mesh: maker.strokes(floats, { opacity: 0.8, stopsAtCut: true }),
        layer,
        answers: false,
      });
    }
    for (const [layer, span] of Object.entries(plan.strokes)) {
      const floats = maker.floats(span);
      const opacity = layer === "findings" ? 1 : HIDDEN_STROKE_OPACITY;
      parts.push({
        mesh: maker.strokes(floats, { opacity, showsThrough: true }),
        layer,
        answers: true,
      });
      parts.push({ mesh: maker.strokes(floats, { opacity: 1 }), layer, answers: false });
    }
    return parts;
  }

  /**
   * @param {Mode} mode
   * @param {number} writes One of `OUTPUT`.
   * @param {boolean} withStrokes
   */
  render(mode, writes, withStrokes) {
    const { eye, uniforms, renderer } = this;
    const { scene, parts } = this.maker.once(["scene", mode], () => {
      const made = { scene: new THREE.Scene(), parts: this.makeParts(mode) };
      made.scene.autoUpdate = false;
      for (const { mesh } of made.parts) made.scene.add(mesh);
      return made;
    });

    const isPicture = writes === OUTPUT.color;
    for (const { mesh, layer, answers } of parts) {
      const isWanted = (isPicture || answers) && (withStrokes || !(layer in this.plan.strokes));
      mesh.visible = isWanted && !this.hiddenLayers.has(layer);
    }
    uniforms.cut.value = this.cut;
    uniforms.writes.value = writes;
    uniforms.chosen.value = this.chosenThing < 0 ? -2 : this.chosenThing; // -1 is of no thing
    uniforms.pixelsPerMetre.value = eye.pixelsPerMetre;
    uniforms.depthOfAMetre.value = 1 / eye.camera.far;
    uniforms.towardSun.value.copy(TOWARD_SUN).applyAxisAngle(UPWARD, eye.heading);

    renderer.setRenderTarget(isPicture ? null : this.answerTarget);
    renderer.setClearColor(isPicture ? PAPER : 0);
    renderer.render(scene, eye.camera);
  }

  draw() {
    this.render(this.mode, OUTPUT.color, true);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.eye.width = Math.max(width, 1);
    this.eye.height = Math.max(height, 1);
    this.eye.update();
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.renderer.setSize(this.eye.width, this.eye.height, false);
    this.answerTarget.setSize(this.eye.width, this.eye.height);
  }

  /**
   * The whole number that a pass writes at a pixel. The pass is drawn when it is first asked for.
   * @param {Parameters<Stage["render"]>} pass
   * @returns {(x: number, y: number) => number}
   */
  reader(...pass) {
    const { width, height } = this.eye;
    const known = this.answers.get(pass.join());
    const bytes = known ?? new Uint8Array(width * height * 4);
    if (!known) {
      this.render(...pass);
      this.renderer.readRenderTargetPixels(this.answerTarget, 0, 0, width, height, bytes);
      this.answers.set(pass.join(), bytes);
    }
    return (x, y) => {
      if (x < 0 || y < 0 || x >= width || y >= height) return 0;
      const at = 4 * ((height - 1 - Math.floor(y)) * width + Math.floor(x));
      return (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    };
  }

  /** @returns {(x: number, y: number) => number} It gives -1 where there is none. */
  thingReader(mode = this.mode, withStrokes = true) {
    const read = this.reader(mode, OUTPUT.thing, withStrokes);
    return (x, y) => read(x, y) - 1;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  hitAt(x, y, mode = this.mode, withStrokes = true) {
    const thing = this.thingReader(mode, withStrokes)(x, y);
    if (thing < 0) return null;
    const depth = this.reader(mode, OUTPUT.depth, withStrokes)(x, y) / (WHOLE_24_BITS - 1);
    return { thing, point: this.eye.toWorld(Math.floor(x) + 0.5, Math.floor(y) + 0.5, depth) };
  }
}
