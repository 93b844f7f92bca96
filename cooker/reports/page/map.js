"use strict";

// Draws the level from above into pixels, with a depth buffer, so that it needs no GPU and storeys hide each other.
class LevelMap {
  constructor(canvas, data) {
    const decode = (text, Type) => {
      const letters = atob(text || ""), bytes = new Uint8Array(letters.length);
      for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
      return new Type(bytes.buffer);
    };
    this.canvas = canvas;
    this.data = data;
    this.vertices = decode(data.vertices, Float32Array);
    this.triangles = decode(data.triangles, Uint32Array);
    // Each placement is its first triangle, their count and its surface, and then a 3 x 4 matrix.
    this.placements = decode(data.placements, Uint32Array);
    this.matrices = new Float32Array(this.placements.buffer);
    this.runs = decode(data.runs, Float32Array); // x, y, length, height, trapped
    this.floors = document.createElement("canvas");
    this.view = { x: 0, y: 0, scale: 1 }; // the centre in metres, and CSS pixels for a metre
    this.cut = data.cut;
    this.byReach = false;
  }

  static REACH_COLORS = { "out of reach": 0xcfccc4, reachable: 0x6fbf9b, trap: 0xe8705a };

  toScreen([x, y], view = this.view) {
    return [this.canvas.clientWidth / 2 + (x - view.x) * view.scale, this.canvas.clientHeight / 2 - (y - view.y) * view.scale];
  }

  toWorld(left, top) {
    const { x, y, scale } = this.view;
    return [x + (left - this.canvas.clientWidth / 2) / scale, y - (top - this.canvas.clientHeight / 2) / scale];
  }

  heightAt(left, top) {
    return this.depths[Math.floor(top * this.ratio) * this.floors.width + Math.floor(left * this.ratio)];
  }

  // The slow part. While the view moves, `present` stretches the last result instead.
  render() {
    const { clientWidth, clientHeight } = this.canvas;
    this.ratio = this.triangles.length > 600000 ? 1 : 2;
    const width = (this.floors.width = Math.max(1, clientWidth * this.ratio));
    const height = (this.floors.height = Math.max(1, clientHeight * this.ratio));
    this.rendered = { ...this.view };
    this.depths = new Float32Array(width * height).fill(-Infinity);
    this.surfaces = new Int32Array(width * height).fill(-1);
    this.lights = new Float32Array(width * height);

    const scale = this.view.scale * this.ratio;
    const left = width / 2 - this.view.x * scale, top = height / 2 + this.view.y * scale;
    this.forEachTriangle(left, top, scale, (corners, [nx, ny, nz], surface) => {
      if (nz < 0.05) return; // a ceiling would hide the floor
      this.fillTriangle(corners, surface, 0.62 + 0.45 * Math.max(0, -0.45 * nx + 0.45 * ny + 0.77 * nz));
    });

    const image = new ImageData(width, height);
    this.shade(image.data, this.byReach ? this.reachStates(left, top, scale) : null);
    this.forEachTriangle(left, top, scale, (corners, normal) => {
      if (Math.abs(normal[2]) < 0.3) this.drawWall(image.data, corners);
    });
    this.floors.getContext("2d").putImageData(image, 0, 0);
  }

  // Of those that reach below the cut. The corners are in pixels, with their heights in metres.
  forEachTriangle(left, top, scale, visit) {
    const PLACEMENT_WORDS = 15, v = this.vertices, p = new Float64Array(9), corners = new Float64Array(9), normal = new Float64Array(3);
    for (let at = 0; at < this.placements.length; at += PLACEMENT_WORDS) {
      const [first, count, surface] = this.placements.subarray(at), m = this.matrices.subarray(at + 3);
      const handedness = Math.sign(m[0] * (m[4] * m[8] - m[5] * m[7]) + m[1] * (m[5] * m[6] - m[3] * m[8]) + m[2] * (m[3] * m[7] - m[4] * m[6]));
      for (let face = first; face < first + count; face++) {
        for (let i = 0; i < 9; i += 3) {
          const vertex = 3 * this.triangles[3 * face + i / 3];
          for (let axis = 0; axis < 3; axis++) p[i + axis] = m[axis] * v[vertex] + m[3 + axis] * v[vertex + 1] + m[6 + axis] * v[vertex + 2] + m[9 + axis];
          corners[i] = left + p[i] * scale;
          corners[i + 1] = top - p[i + 1] * scale;
          corners[i + 2] = p[i + 2];
        }
        if (Math.min(p[2], p[5], p[8]) > this.cut) continue;

        const ux = p[3] - p[0], uy = p[4] - p[1], uz = p[5] - p[2], wx = p[6] - p[0], wy = p[7] - p[1], wz = p[8] - p[2];
        const nx = uy * wz - uz * wy, ny = uz * wx - ux * wz, nz = ux * wy - uy * wx, size = handedness * Math.sqrt(nx * nx + ny * ny + nz * nz);
        normal[0] = nx / size;
        normal[1] = ny / size;
        normal[2] = nz / size;
        if (size !== 0) visit(corners, normal, surface);
      }
    }
  }

  fillTriangle([ax, ay, az, bx, by, bz, cx, cy, cz], surface, light) {
    const { width, height } = this.floors, area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    const x0 = Math.max(0, Math.ceil(Math.min(ax, bx, cx) - 0.5)), x1 = Math.min(width, Math.max(ax, bx, cx) - 0.5);
    const y0 = Math.max(0, Math.ceil(Math.min(ay, by, cy) - 0.5)), y1 = Math.min(height, Math.max(ay, by, cy) - 0.5);
    for (let y = y0; y < y1; y++) {
      for (let x = x0; x < x1; x++) {
        const u = ((cx - bx) * (y + 0.5 - by) - (cy - by) * (x + 0.5 - bx)) / area;
        const v = ((ax - cx) * (y + 0.5 - cy) - (ay - cy) * (x + 0.5 - cx)) / area, w = 1 - u - v;
        const z = u * az + v * bz + w * cz, at = y * width + x;
        if (u < -1e-6 || v < -1e-6 || w < -1e-6 || z > this.cut || z <= this.depths[at]) continue;
        this.depths[at] = z;
        this.surfaces[at] = surface;
        this.lights[at] = light;
      }
    }
  }

  // A run is where the body's centre can be, so each is widened by a cell to cover the floor up to the walls.
  reachStates(left, top, scale) {
    const { width, height } = this.floors, states = new Uint8Array(width * height), runs = this.runs, cell = this.data.cell * scale;
    for (let i = 0; i < runs.length; i += 5) {
      const x0 = Math.max(0, Math.round(left + (runs[i] - 1) * cell)), x1 = Math.min(width, left + (runs[i] + runs[i + 2] + 1) * cell);
      const y0 = Math.max(0, Math.round(top - (runs[i + 1] + 2) * cell)), y1 = Math.min(height, top - (runs[i + 1] - 1) * cell);
      for (let y = y0; y < y1; y++)
        for (let x = x0; x < x1; x++) if (Math.abs(this.depths[y * width + x] - runs[i + 3]) < 0.9) states[y * width + x] = 1 + runs[i + 4];
    }
    return states;
  }

  // Higher floors are lighter, which tells storeys apart.
  shade(pixels, states) {
    const reachColors = Object.values(LevelMap.REACH_COLORS), low = this.data.min[2], range = Math.max(this.cut - low, 4);
    for (let at = 0; at < this.surfaces.length; at++) {
      const surface = this.surfaces[at];
      if (surface < 0) continue;
      const color = states ? reachColors[states[at]] : this.data.surfaces[surface][1];
      const light = this.lights[at] * (0.92 + (0.22 * (this.depths[at] - low)) / range);
      pixels[4 * at] = (color >> 16) * light;
      pixels[4 * at + 1] = ((color >> 8) & 255) * light;
      pixels[4 * at + 2] = (color & 255) * light;
      pixels[4 * at + 3] = 255;
    }
  }

  // A wall is dark, and the side of a step faint.
  drawWall(pixels, corners) {
    const { width, height } = this.floors, heights = [corners[2], corners[5], corners[8]];
    const summit = Math.min(Math.max(...heights), this.cut), isTall = Math.max(...heights) - Math.min(...heights) > 0.6;
    const ink = isTall ? [43, 48, 56, 255] : [104, 110, 116, 255], thickness = isTall ? this.ratio + 1 : 1;
    for (let i = 0; i < 9; i += 3) {
      const x0 = corners[i], y0 = corners[i + 1], dx = corners[(i + 3) % 9] - x0, dy = corners[(i + 4) % 9] - y0;
      let from = 0, to = 1; // the part that is on the canvas
      for (const [start, change, size] of [[x0, dx || 1e-9, width], [y0, dy || 1e-9, height]]) {
        from = Math.max(from, Math.min(-start / change, (size - start) / change));
        to = Math.min(to, Math.max(-start / change, (size - start) / change));
      }
      for (let t = from, step = 1 / Math.max(1, Math.abs(dx), Math.abs(dy)); t <= to; t += step) {
        for (let dot = 0; dot < thickness * thickness; dot++) {
          const x = Math.round(x0 + dx * t - thickness / 2) + (dot % thickness), y = Math.round(y0 + dy * t - thickness / 2) + Math.floor(dot / thickness);
          if (x >= 0 && y >= 0 && x < width && y < height && summit >= this.depths[y * width + x] - 0.05) pixels.set(ink, 4 * (y * width + x));
        }
      }
    }
  }

  present() {
    const { clientWidth, clientHeight } = this.canvas, ratio = window.devicePixelRatio;
    this.canvas.width = clientWidth * ratio;
    this.canvas.height = clientHeight * ratio;
    const pen = this.canvas.getContext("2d"), zoom = this.view.scale / this.rendered.scale;
    const [x, y] = this.toScreen([this.rendered.x, this.rendered.y]), width = (this.floors.width / this.ratio) * zoom, height = (this.floors.height / this.ratio) * zoom;
    pen.scale(ratio, ratio);
    pen.drawImage(this.floors, x - width / 2, y - height / 2, width, height);
    pen.font = "600 12px system-ui, sans-serif";
    pen.textAlign = "center";
    this.drawProps(pen);
    this.drawZones(pen);
    if (this.data.spawn) this.drawSpawn(pen, ...this.data.spawn);
  }

  drawProps(pen) {
    pen.strokeStyle = "#2b303899";
    for (const [name, position, radius] of this.data.props) {
      const [x, y] = this.toScreen(position), size = Math.max(radius * this.view.scale, this.data.props.length > 2000 ? 0.7 : 3);
      if (position[2] > this.cut || x < -size || y < -size || x > this.canvas.clientWidth + size || y > this.canvas.clientHeight + size) continue;
      pen.fillStyle = "#2b303838";
      pen.beginPath();
      pen.arc(x, y, size, 0, 2 * Math.PI);
      pen.fill();
      if (size >= 3) pen.stroke();
      pen.fillStyle = "#2b3038";
      if (this.view.scale > 28) pen.fillText(name, x, y - size - 4);
    }
  }

  drawZones(pen) {
    pen.save();
    pen.setLineDash([6, 4]);
    pen.lineWidth = 2;
    pen.strokeStyle = "#7c4dcc";
    for (const [name, ...points] of this.data.zones) {
      if (points.every((point) => point[2] > this.cut)) continue;
      const corners = points.map((point) => this.toScreen(point)), xs = corners.map(([x]) => x);
      pen.beginPath();
      for (const [x, y] of corners) pen.lineTo(x, y);
      pen.closePath();
      pen.fillStyle = "#7c4dcc22";
      pen.fill();
      pen.stroke();
      pen.fillStyle = "#5a2fa6";
      pen.fillText(name, (Math.min(...xs) + Math.max(...xs)) / 2, Math.min(...corners.map(([, y]) => y)) + 15);
    }
    pen.restore();
  }

  drawSpawn(pen, position, facing) {
    pen.translate(...this.toScreen(position));
    pen.rotate(Math.atan2(facing[0], facing[1]));
    pen.beginPath();
    for (const [x, y] of [[0, -13], [9, 10], [0, 5], [-9, 10]]) pen.lineTo(x, y);
    pen.closePath();
    pen.lineWidth = 4;
    pen.lineJoin = "round";
    pen.strokeStyle = "#fff";
    pen.stroke();
    pen.fillStyle = "#0b5cad";
    pen.fill();
  }
}
