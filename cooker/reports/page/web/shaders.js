// The two programs that draw everything: one for faces, and one for strokes.

/** What a pass writes to each pixel. */
const OUTPUT = { color: 0, thing: 1, depth: 2 };
/** How a face shows from behind. A faint one shows only where nothing else does, so a ceiling hides no floor. */
const BACKS = { hidden: 0, shown: 1, faint: 2 };
const WHOLE_24_BITS = 2 ** 24;

const SHARED_GLSL = `
  uniform float cut;
  uniform int writes;
  uniform float chosen;
  varying float thing;

  const vec3 CHOSEN_COLOR = vec3(1.0, 0.78, 0.1);

  vec3 asBytes(float whole) {
    return mod(floor(whole / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0;
  }
  bool isChosen() { return abs(thing - chosen) < 0.5; }
  // 0 is nothing, in both.
  vec4 answer(float depth) {
    float whole = writes == ${OUTPUT.thing} ? thing + 1.5 : depth * ${WHOLE_24_BITS - 1}.0;
    return vec4(asBytes(floor(whole)), 1.0);
  }
`;

const FACE_VARYINGS = `
  varying vec3 place;
  varying vec3 smoothNormal;
  varying vec2 onImage;
  varying vec4 tint;
  varying float handedness;
`;

const FACE_VERTEX_GLSL = `${SHARED_GLSL}${FACE_VARYINGS}
  attribute vec3 axisX, axisY, axisZ, origin;
  attribute vec2 tag;
  attribute vec4 paint;
  uniform mat3 imageTransform;

  void main() {
    mat4 placing = mat4(axisX, 0.0, axisY, 0.0, axisZ, 0.0, origin, 1.0) * modelMatrix;
    vec3 x = placing[0].xyz, y = placing[1].xyz, z = placing[2].xyz;
    place = (placing * vec4(position, 1.0)).xyz;
    handedness = sign(dot(cross(x, y), z));
    smoothNormal = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;
    onImage = (imageTransform * vec3(uv, 1.0)).xy;
    thing = tag.x;
    tint = vec4(pow(asBytes(tag.y), vec3(2.2)), 1.0);
    #ifdef HAS_PAINT
      tint *= paint;
    #endif
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }
`;

const FACE_FRAGMENT_GLSL = `${SHARED_GLSL}${FACE_VARYINGS}
  uniform vec4 baseColor;
  uniform vec3 glow, towardEye, towardSun;
  uniform vec4 wash; // a colour, and how much of it replaces the face's own
  uniform vec2 heights; // the level's lowest and highest
  uniform float cutoff;
  uniform bool isBlended;
  uniform int backs;
  uniform float depthOfAMetre;
  uniform sampler2D image;

  // The underside of a wall that is cut open lies in the floor, which should win.
  const float BACKS_SINK_METRES = 0.01;
  const float BEHIND_THE_LEVEL = 0.9;

  void main() {
    vec3 facing = cross(dFdx(place), dFdy(place));
    vec4 color = baseColor * tint;
    #ifdef HAS_IMAGE
      vec4 texel = texture2D(image, onImage);
      color *= vec4(pow(texel.rgb, vec3(2.2)), texel.a);
    #endif

    // A mirrored copy's triangles wind the other way, so the culling is done here.
    bool isBack = gl_FrontFacing != (handedness > 0.0);
    if (place.z > cut || (isBack && backs == ${BACKS.hidden}) || color.a < cutoff) discard;
    gl_FragDepth = gl_FragCoord.z + (isBack ? BACKS_SINK_METRES * depthOfAMetre : 0.0);
    if (isBack && backs == ${BACKS.faint}) gl_FragDepth = mix(BEHIND_THE_LEVEL, 1.0, gl_FragCoord.z);
    if (writes != ${OUTPUT.color}) {
      gl_FragColor = answer(gl_FragCoord.z);
      return;
    }

    #ifdef HAS_NORMAL
      facing = smoothNormal * sign(dot(smoothNormal, facing));
    #endif
    facing = normalize(facing);
    float sun = 0.38 + 0.68 * max(dot(facing, towardSun), 0.0) + 0.1 * dot(facing, towardEye);
    // Higher is lighter, which tells storeys apart from above.
    float height = (place.z - heights.x) / max(min(cut, heights.y) - heights.x, 4.0);
    vec3 lit = mix(color.rgb, wash.rgb, wash.a) * sun * (0.8 + 0.25 * height) + glow;

    vec3 shown = pow(lit, vec3(1.0 / 2.2));
    gl_FragColor = vec4(isChosen() ? mix(shown, CHOSEN_COLOR, 0.55) : shown, isBlended ? color.a : 1.0);
  }
`;

const STROKE_VARYINGS = `
  varying vec2 pixel; // along the stroke from its start, and across
  varying float lengthPixels, radiusPixels, holePixels;
  varying vec3 ink;
`;

const STROKE_VERTEX_GLSL = `${SHARED_GLSL}${STROKE_VARYINGS}
  attribute vec3 start, end;
  attribute vec4 style; // the thing, its foot, the colour, and a width that is below 0 for a ring
  uniform float pixelsPerMetre;

  const float LEAST_RADIUS_TO_POINT_AT = 5.0;
  const float RING_PIXELS = 3.0;
  const float LIFT_PIXELS = 3.0; // toward the eye, out of the face that it lies on

  vec3 inView(vec3 point) {
    #ifdef STOPS_AT_CUT
      point.z = min(point.z, cut);
    #endif
    return (viewMatrix * vec4(point, 1.0)).xyz;
  }

  void main() {
    thing = style.x;
    ink = asBytes(style.z);
    radiusPixels = abs(style.w) / 2.0;
    holePixels = style.w < 0.0 ? radiusPixels - RING_PIXELS : -1.0;
    if (writes != ${OUTPUT.color}) {
      radiusPixels = max(radiusPixels, LEAST_RADIUS_TO_POINT_AT);
    }

    vec3 from = inView(start), to = inView(end);
    lengthPixels = distance(from.xy, to.xy) * pixelsPerMetre;
    vec2 along = lengthPixels > 0.01 ? normalize(to.xy - from.xy) : vec2(1.0, 0.0);
    vec2 outward = position.xy * (radiusPixels + 1.0);
    bool isEnd = position.x > 0.0;
    pixel = outward + vec2(isEnd ? lengthPixels : 0.0, 0.0);

    vec3 offset = vec3(along * outward.x + vec2(-along.y, along.x) * outward.y, LIFT_PIXELS);
    gl_Position = projectionMatrix * vec4((isEnd ? to : from) + offset / pixelsPerMetre, 1.0);
    if (style.y > cut) gl_Position = vec4(2.0, 2.0, 2.0, 1.0); // out of sight
  }
`;

const STROKE_FRAGMENT_GLSL = `${SHARED_GLSL}${STROKE_VARYINGS}
  uniform float opacity;

  void main() {
    float away = distance(pixel, vec2(clamp(pixel.x, 0.0, lengthPixels), 0.0));
    float cover = clamp(min(radiusPixels - away, away - holePixels) + 0.5, 0.0, 1.0);
    if (cover == 0.0) discard;
    gl_FragColor = writes == ${OUTPUT.color} ? vec4(ink, cover * opacity) : answer(gl_FragCoord.z);
  }
`;
