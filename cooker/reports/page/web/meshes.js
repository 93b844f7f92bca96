// Turns the plan's batches and strokes into objects of three.js. A prop is one row of a buffer.

const FLOAT_BYTES = 4;
const COPY_FLOATS = 14;
const STROKE_FLOATS = 10;
const WRAPS = [THREE.RepeatWrapping, THREE.ClampToEdgeWrapping, THREE.MirroredRepeatWrapping];

/** @type {Look} Of what has its own colours, as collision has in its tags. */
const PLAIN_LOOK = { color: [1, 1, 1, 1], glow: [0, 0, 0], cutoff: 0, isBlended: false };
/** @type {Look} Of a mesh without a material. */
const UNPAINTED_LOOK = { ...PLAIN_LOOK, color: [0.55, 0.53, 0.5, 1] };

class MeshMaker {
  /**
   * @param {Plan} plan
   * @param {ArrayBuffer} buffer
   * @param {Record<string, {value: unknown}>} uniforms Those that all share.
   * @param {Record<number, ImageBitmap | null>} images
   */
  constructor(plan, buffer, uniforms, images) {
    this.plan = plan;
    this.buffer = buffer;
    this.uniforms = uniforms;
    this.images = images;
    /** @type {Map<string, any>} */
    this.made = new Map();
  }

  /**
   * @template T
   * @param {unknown[]} key
   * @param {() => T} make
   * @returns {T}
   */
  once(key, make) {
    const text = JSON.stringify(key);
    if (!this.made.has(text)) this.made.set(text, make());
    return this.made.get(text);
  }

  /** @param {Span} span */
  floats([first, size]) {
    return new Float32Array(this.buffer, first, size / FLOAT_BYTES);
  }

  /** @param {Batch} batch */
  indices({ indices: [first, size], indexSize }) {
    return new (indexSize === 2 ? Uint16Array : Uint32Array)(this.buffer, first, size / indexSize);
  }

  /** @param {Batch} batch */
  lookOf({ look, offsets }) {
    if (look !== undefined) return this.plan.looks[look];
    return offsets.normal === undefined || offsets.color !== undefined
      ? PLAIN_LOOK
      : UNPAINTED_LOOK;
  }

  /** @param {Batch} batch */
  uvOffset(batch) {
    const { image } = this.lookOf(batch);
    return image && batch.offsets[image.uvSet];
  }

  /** @param {Batch} batch */
  geometry(batch) {
    const geometry = new THREE.InstancedBufferGeometry();
    geometry.setIndex(new THREE.BufferAttribute(this.indices(batch), 1));

    const { position, normal, color, tag } = batch.offsets;
    const uv = this.uvOffset(batch);
    const vertices = new THREE.InterleavedBuffer(
      this.floats(batch.vertices),
      batch.stride / FLOAT_BYTES,
    );
    const copies = this.once(
      ["copies", batch.copies],
      () => new THREE.InstancedInterleavedBuffer(this.floats(batch.copies), COPY_FLOATS),
    );
    addAttributes(geometry, copies, { axisX: 3, axisY: 3, axisZ: 3, origin: 3, tag: 2 });
    for (const [name, offset] of Object.entries({ position, normal, uv, tag })) {
      if (offset === undefined) continue;
      const size = name === "uv" || name === "tag" ? 2 : 3;
      geometry.setAttribute(
        name,
        new THREE.InterleavedBufferAttribute(vertices, size, offset / FLOAT_BYTES),
      );
    }

    if (color !== undefined) {
      const [first, size] = batch.vertices;
      const shorts = new THREE.InterleavedBuffer(
        new Uint16Array(this.buffer, first, size / 2),
        batch.stride / 2,
      );
      geometry.setAttribute(
        "paint",
        new THREE.InterleavedBufferAttribute(shorts, 4, color / 2, true),
      );
    }
    return geometry;
  }

  /** @param {Look} look */
  texture({ image }) {
    const bitmap = image && this.images[image.index];
    if (!bitmap) return null;
    return this.once(["texture", image.index, image.wraps, image.isNearest], () => {
      const texture = new THREE.Texture(/** @type {any} */ (bitmap));
      [texture.wrapS, texture.wrapT] = image.wraps.map((wrap) => WRAPS[wrap]);
      texture.magFilter = image.isNearest ? THREE.NearestFilter : THREE.LinearFilter;
      texture.flipY = false;
      texture.needsUpdate = true;
      return texture;
    });
  }

  /**
   * @param {Batch} batch
   * @param {number[]} wash
   */
  faceMaterial(batch, wash) {
    const look = this.lookOf(batch);
    const image = this.uvOffset(batch) === undefined ? null : this.texture(look);
    const defines = {
      HAS_IMAGE: image !== null,
      HAS_NORMAL: batch.offsets.normal !== undefined,
      HAS_PAINT: batch.offsets.color !== undefined,
    };
    const [a, b, c, d, e, f] = look.image?.transform ?? [1, 0, 0, 0, 1, 0];

    const paintedBacks = look.isTwoSided ? BACKS.shown : BACKS.hidden;
    const backs = batch.look === undefined ? BACKS.faint : paintedBacks;

    return this.once(["material", batch.look, defines, wash], () => {
      return new THREE.ShaderMaterial({
        vertexShader: FACE_VERTEX_GLSL,
        fragmentShader: FACE_FRAGMENT_GLSL,
        defines,
        side: THREE.DoubleSide,
        transparent: look.isBlended,
        uniforms: {
          ...this.uniforms,
          baseColor: { value: look.color },
          glow: { value: look.glow },
          cutoff: { value: look.cutoff },
          backs: { value: backs },
          isBlended: { value: look.isBlended },
          wash: { value: wash },
          image: { value: image },
          imageTransform: { value: new THREE.Matrix3().set(a, b, c, d, e, f, 0, 0, 1) },
        },
      });
    });
  }

  /**
   * @param {Batch} batch
   * @param {number[]} wash A linear colour, and how much of it replaces the batch's own.
   */
  faces(batch, wash = [0, 0, 0, 0]) {
    const geometry = this.once(["geometry", batch], () => this.geometry(batch));
    const mesh = placedByItsShader(geometry, this.faceMaterial(batch, wash));
    mesh.matrixWorld.copy(matrixOf(batch.local.flat(), 0));
    return mesh;
  }

  /**
   * @param {Float32Array} floats As in `Plan.strokes`.
   * @param {{opacity: number, showsThrough?: boolean, stopsAtCut?: boolean}} options
   */
  strokes(floats, { opacity, showsThrough = false, stopsAtCut = false }) {
    const geometry = new THREE.InstancedBufferGeometry();
    const corners = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    geometry.setAttribute("position", new THREE.BufferAttribute(corners, 3));
    geometry.setIndex([0, 1, 2, 0, 2, 3]);
    const rows = new THREE.InstancedInterleavedBuffer(floats, STROKE_FLOATS);
    addAttributes(geometry, rows, { start: 3, end: 3, style: 4 });

    const material = new THREE.ShaderMaterial({
      vertexShader: STROKE_VERTEX_GLSL,
      fragmentShader: STROKE_FRAGMENT_GLSL,
      defines: { STOPS_AT_CUT: stopsAtCut },
      transparent: true,
      depthTest: !showsThrough,
      depthWrite: false,
      uniforms: { ...this.uniforms, opacity: { value: opacity } },
    });
    return placedByItsShader(geometry, material);
  }
}

/**
 * @param {import("three").BufferGeometry} geometry
 * @param {import("three").InterleavedBuffer} rows
 * @param {Record<string, number>} sizes Of each attribute in a row, in order.
 */
function addAttributes(geometry, rows, sizes) {
  let offset = 0;
  for (const [name, size] of Object.entries(sizes)) {
    geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(rows, size, offset));
    offset += size;
  }
}

/**
 * @param {import("three").BufferGeometry} geometry
 * @param {import("three").Material} material
 */
function placedByItsShader(geometry, material) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.matrixAutoUpdate = false;
  return mesh;
}

/**
 * @param {ArrayLike<number>} floats Three axes and an origin, from `first` on.
 * @param {number} first
 */
function matrixOf(floats, first) {
  const [x, y, z, origin] = [0, 3, 6, 9].map((at) =>
    new THREE.Vector3().fromArray(floats, first + at),
  );
  return new THREE.Matrix4().makeBasis(x, y, z).setPosition(origin);
}
