// Small helpers for the document. Users' words reach it only as text nodes.

/** @param {string} id */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Sets an element's text, and hides it if there is none.
 * @param {string} id
 * @param {string | null | undefined} text
 */
function showText(id, text) {
  // A screen reader would say the same words again.
  if (element(id).textContent !== text) element(id).textContent = text ?? "";
  element(id).hidden = !text;
}

/**
 * Says something at the foot of the window, where it moves nothing.
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
function notify(text, ...buttons) {
  showText("notice-text", text);
  element("notice-actions").replaceChildren(...buttons);
  element("notice").hidden = !text;
}
element("notice-close").addEventListener("click", () => notify(""));

/** A short name for a long text. @param {string} text */
function fingerprint(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index += 1) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}:${hash}`;
}

/** What the user has typed or answered, kept through a reload. A sandboxed frame has no storage, and works without. */
const kept = {
  /** @type {Map<string, string>} */
  values: new Map(),

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(this.values.get(key) ?? sessionStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  },

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.values.set(key, JSON.stringify(value));
    try {
      // If there is no room for the new value, the old one must not come back in its place.
      sessionStorage.removeItem(key);
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // It lasts until the page is left.
    }
  },
};

/** Browsers ignore a page that changes its address too often, so a run of changes is written at this pace. */
const MILLISECONDS_BETWEEN_ADDRESSES = 120;

/**
 * A function that runs `write` at once, or when it is next due.
 * @param {() => void} write
 */
function paced(write) {
  let [isResting, isOwed] = [false, false];
  const run = () => {
    isOwed = isResting;
    if (isResting) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (isOwed) run();
    }, MILLISECONDS_BETWEEN_ADDRESSES);
    write();
  };
  return run;
}
