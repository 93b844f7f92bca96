// Mouse, touch and keys, as moves of the eye.

const RADIANS_PER_PIXEL = 0.006;
const TAP_PIXELS = 6; // a press that strays no further is a tap
const WHEEL_PIXELS_TO_DOUBLE = 280;
const WHEEL_LINE_PIXELS = 24;
const KEY_PAN_PIXELS = 60;
const KEY_TURN_PIXELS = 30;
const KEY_ZOOM = 1.4;
const RIGHT_OR_MIDDLE_BUTTON = 0b110;

/** @type {Record<string, [number, number]>} Right, and down. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Listener
 * @property {() => void} moved
 * @property {(x: number, y: number) => void} pointed
 * @property {() => void} left
 * @property {(x: number, y: number) => void} tapped
 */

class Gestures {
  /**
   * @param {HTMLElement} surface
   * @param {Eye} eye
   * @param {Listener} listener
   */
  constructor(surface, eye, listener) {
    this.eye = eye;
    this.listener = listener;
    /** @type {Map<number, import("three").Vector2>} Where each pointer that is down was last. */
    this.held = new Map();
    this.strayedPixels = 0;

    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      this.strayedPixels = this.held.size > 0 ? Infinity : 0;
      this.held.set(event.pointerId, new THREE.Vector2(event.offsetX, event.offsetY));
    });
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.release(event));
    surface.addEventListener("pointercancel", (event) => {
      this.held.delete(event.pointerId);
      listener.moved();
    });
    surface.addEventListener("pointerleave", () => listener.left());
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    surface.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down
   */
  orbit(right, down) {
    const { eye } = this;
    eye.turnTo(eye.heading - right * RADIANS_PER_PIXEL, eye.tilt - down * RADIANS_PER_PIXEL);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const now = new THREE.Vector2(event.offsetX, event.offsetY);
    const before = this.held.get(event.pointerId);
    if (!before) return this.listener.pointed(now.x, now.y);

    const step = now.clone().sub(before);
    if (this.strayedPixels + step.length() <= TAP_PIXELS) return;
    this.strayedPixels = Infinity;
    this.held.set(event.pointerId, now);

    const other = [...this.held.values()].find((each) => each !== now);
    if (other) {
      const middle = now.clone().lerp(other, 0.5);
      this.eye.pan(step.x / 2, step.y / 2);
      this.eye.zoom(
        now.distanceTo(other) / Math.max(before.distanceTo(other), 1),
        middle.x,
        middle.y,
      );
    } else if (event.shiftKey || event.buttons & RIGHT_OR_MIDDLE_BUTTON) {
      this.eye.pan(step.x, step.y);
    } else {
      this.orbit(step.x, step.y);
    }
    this.listener.moved();
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.held.delete(event.pointerId)) return;
    if (this.strayedPixels > 0) this.listener.moved();
    else if (event.button === 0) this.listener.tapped(event.offsetX, event.offsetY);
  }

  /** @param {WheelEvent} event */
  roll(event) {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    this.eye.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), event.offsetX, event.offsetY);
    this.listener.moved();
  }

  /**
   * Any key that it has no use for is left to the browser.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { eye } = this;
    if (event.ctrlKey || event.metaKey || event.altKey) return;

    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key];
      if (event.shiftKey) this.orbit(right * KEY_TURN_PIXELS, down * KEY_TURN_PIXELS);
      else eye.pan(-right * KEY_PAN_PIXELS, -down * KEY_PAN_PIXELS);
    } else if (event.key === "+" || event.key === "=") {
      eye.zoom(KEY_ZOOM);
    } else if (event.key === "-") {
      eye.zoom(1 / KEY_ZOOM);
    } else if (event.key === "Enter") {
      this.listener.tapped(eye.width / 2, eye.height / 2);
    } else {
      return;
    }
    event.preventDefault();
    this.listener.moved();
  }
}
