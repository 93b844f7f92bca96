// Users' text goes into the page only through `append` and `textContent`, which never parse it.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function query(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
function byId(id) {
  return query(`#${id}`, HTMLElement);
}

/**
 * @param {string} selector
 * @returns {HTMLInputElement[]}
 */
function inputs(selector) {
  return [...document.querySelectorAll(selector)].filter(
    (each) => each instanceof HTMLInputElement,
  );
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {Element} target
 * @param {Record<string, string | number>} attributes
 */
function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}

/** @param {Point} point */
function vector(point) {
  return new THREE.Vector3(...point);
}

/**
 * The bytes that an element holds, deflated and in base 64.
 * @param {string} id
 */
async function unpack(id) {
  const letters = atob(byId(id).textContent ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}
