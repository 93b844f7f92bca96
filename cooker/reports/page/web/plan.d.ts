// What page/plan_json.cpp writes for the view. Places are in metres, with x east, y north and z up.

import type * as Three from "three";

declare global {
  const THREE: typeof Three;
  type Vector = Three.Vector3;
  type Point = [number, number, number];
  type Mode = "drawn" | "solid" | "reach";

  /** Bytes of the page's one buffer: the first, and how many. */
  type Span = [number, number];

  /** Whatever can be pointed at. It is known by its index. */
  interface Thing {
    name: string;
    kind: string;
    layer: string;
    position: Point;
    radius: number;
    /** Whether the position is the middle of its box, and not its origin. */
    isCentre?: boolean;
    surface?: string;
    detail?: string;
    /** The id of its entry in the page's lists. */
    entry?: string;
  }

  /** One mesh, with all its copies. */
  interface Batch {
    layer: "level" | "props";
    vertices: Span;
    stride: number;
    /** Bytes into a vertex. A `tag` is a thing and a colour; without one, each copy has it. */
    offsets: {
      position: number;
      normal?: number;
      uv0?: number;
      uv1?: number;
      color?: number;
      tag?: number;
    };
    indices: Span;
    indexSize: number;
    /** The axes and the origin of the mesh within each copy. */
    local: Point[];
    /** Floats: three axes, the origin and a tag. */
    copies: Span;
    look?: number;
  }

  interface Look {
    color: number[];
    glow: Point;
    cutoff: number;
    isBlended: boolean;
    isTwoSided?: boolean;
    image?: {
      index: number;
      uvSet: "uv0" | "uv1";
      transform: number[];
      wraps: number[];
      isNearest: boolean;
    };
  }

  interface Leg {
    kind: string;
    object?: string;
    points: Point[];
  }

  /** Where an entry of the lists leads. */
  interface Sight {
    position: Point;
    radius: number;
    /** A height that is over it, and under any ceiling. */
    cut: number;
    thing?: number;
    legs: Leg[];
    /** Otherwise the position is in the middle, with the end of the route. */
    showsWholeRoute?: boolean;
  }

  interface Label {
    thing: number;
    text: string;
    /** Its class in the style sheet. */
    style: string;
  }

  interface Plan {
    isYUp: boolean;
    bounds: [Point, Point];
    /** Of the first view. It is absent when that shows everything. */
    cut?: number;
    things: Thing[];
    drawn: Batch[];
    solid: Batch[];
    reach: Batch[];
    looks: Look[];
    /** The files, by their index. */
    images: Record<number, Span>;
    /** By layer. Floats: two ends, a thing, the height of its foot, a colour, a width. */
    strokes: Record<string, Span>;
    /** The most wanted first. */
    labels: Label[];
    /** By the id of the entry. */
    sights: Record<string, Sight>;
  }
}
