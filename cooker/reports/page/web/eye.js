// Where the level is seen from. There is no perspective, so one scale holds for the whole view.

const MOST_TILT = THREE.Math.degToRad(88);
const LEAST_PIXELS_PER_METRE = 1e-4;
const MOST_PIXELS_PER_METRE = 2000;
const FIT_MARGIN_PIXELS = 28;
/** The cosine of a tilt beyond which a pan leaves the ground, which it would race over. */
const LEAST_GROUND_IN_VIEW = 0.3;

class Eye {
  /** @param {Point[]} bounds */
  constructor(bounds) {
    this.box = new THREE.Box3(vector(bounds[0]), vector(bounds[1]));
    this.target = this.box.getCenter(new THREE.Vector3());
    this.heading = 0; // radians, anticlockwise from north
    this.tilt = 0; // radians from straight down
    this.pixelsPerMetre = 1;
    this.width = 1;
    this.height = 1;
    this.camera = new THREE.OrthographicCamera(-1, 1, 1, -1);
    this.right = new THREE.Vector3();
    this.up = new THREE.Vector3();
    this.back = new THREE.Vector3();
  }

  /** After any change. */
  update() {
    const { camera, target } = this;
    this.pixelsPerMetre = THREE.Math.clamp(
      this.pixelsPerMetre,
      LEAST_PIXELS_PER_METRE,
      MOST_PIXELS_PER_METRE,
    );
    camera.rotation.set(this.tilt, 0, this.heading, "ZXY");
    this.right.set(1, 0, 0).applyQuaternion(camera.quaternion);
    this.up.set(0, 1, 0).applyQuaternion(camera.quaternion);
    this.back.set(0, 0, 1).applyQuaternion(camera.quaternion);

    const sphere = this.box.getBoundingSphere(new THREE.Sphere());
    const distance = 2 * (sphere.radius + 1) + sphere.center.distanceTo(target);
    camera.position.copy(target).addScaledVector(this.back, distance);
    camera.right = this.width / 2 / this.pixelsPerMetre;
    camera.top = this.height / 2 / this.pixelsPerMetre;
    camera.left = -camera.right;
    camera.bottom = -camera.top;
    camera.near = 0;
    camera.far = 2 * distance;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /**
   * Pixels from the view's top left.
   * @param {Point} point
   * @returns {[number, number]}
   */
  toScreen(point) {
    const offset = vector(point).sub(this.target).multiplyScalar(this.pixelsPerMetre);
    return [this.width / 2 + offset.dot(this.right), this.height / 2 - offset.dot(this.up)];
  }

  /** @param {Point} point */
  sees(point) {
    const [x, y] = this.toScreen(point);
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} depth From 0 at the camera to 1 at the far plane.
   */
  toWorld(x, y, depth) {
    const onFilm = new THREE.Vector3(
      (2 * x) / this.width - 1,
      1 - (2 * y) / this.height,
      2 * depth - 1,
    );
    return onFilm.unproject(this.camera);
  }

  /**
   * The level follows, by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const ground = Math.cos(this.tilt);
    const ahead = this.up.clone();
    if (ground > LEAST_GROUND_IN_VIEW) ahead.setZ(0).divideScalar(ground * ground);
    this.target.addScaledVector(this.right, -right / this.pixelsPerMetre);
    this.target.addScaledVector(ahead, down / this.pixelsPerMetre);
    this.update();
  }

  /**
   * What is at that pixel stays there.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const right = x - this.width / 2;
    const down = y - this.height / 2;
    this.pan(-right, -down);
    this.pixelsPerMetre *= factor;
    this.update();
    this.pan(right, down);
  }

  /**
   * @param {number} heading
   * @param {number} tilt
   */
  turnTo(heading, tilt) {
    this.heading = heading;
    this.tilt = THREE.Math.clamp(tilt, 0, MOST_TILT);
    this.update();
  }

  /**
   * Shows all those points, as large as they fit.
   * @param {Vector[]} points
   */
  fit(points, centre = new THREE.Box3().setFromPoints(points).getCenter(new THREE.Vector3())) {
    const reach = (/** @type {Vector} */ axis) =>
      points.reduce(
        (most, point) => Math.max(most, Math.abs(point.clone().sub(centre).dot(axis))),
        1,
      );
    const room = (/** @type {number} */ pixels) => Math.max(pixels / 2 - FIT_MARGIN_PIXELS, 1);

    this.target.copy(centre);
    this.pixelsPerMetre = Math.min(
      room(this.width) / reach(this.right),
      room(this.height) / reach(this.up),
    );
    this.update();
  }

  /**
   * Of the level, as far up as it shows.
   * @param {number} cut
   */
  cornersBelow(cut) {
    const { min, max } = this.box;
    const heights = [min.z, THREE.Math.clamp(cut, min.z, max.z)];
    return [min.x, max.x].flatMap((x) =>
      [min.y, max.y].flatMap((y) => heights.map((z) => new THREE.Vector3(x, y, z))),
    );
  }
}
