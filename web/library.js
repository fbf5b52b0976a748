// Requests to the library, which is on the other side of a server or inside this page. `src/app/` answers them.

/**
 * @typedef {{isAnswer: boolean, body: ArrayBuffer}} Reply
 * @typedef {(request: string, signal?: AbortSignal) => Promise<Reply>} Transport
 * @typedef {{label: string, setup: Setup}} Remedy
 */

/** The library's words for why it cannot do something. */
class Refusal extends Error {
  /** @param {{message: string, excerpt?: string, help?: string[], remedies?: Remedy[]}} details */
  constructor({ message, excerpt = "", help = [], remedies = [] }) {
    super(message);
    this.excerpt = excerpt;
    this.help = help;
    this.remedies = remedies;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Refusal ? error : new Refusal({ message: error instanceof Error ? error.message : String(error) });
  }
}

/** @param {ArrayBuffer} bytes */
function decoded(bytes) {
  return new TextDecoder().decode(bytes);
}

/** @type {Transport} */
async function overHttp(request, signal) {
  let response, body;
  try {
    response = await fetch("/ask", { method: "POST", body: request, signal });
    body = await response.arrayBuffer();
  } catch {
    const help = [`Start it again with "bfs-trace serve --port ${location.port}". Your work is still on this page, and in its address.`];
    throw new Refusal({ message: "The server has stopped, so nothing can be searched.", help });
  }
  // The server's own refusals are plain text.
  if (response.ok || response.headers.get("Content-Type") === "application/json") return { isAnswer: response.ok, body };
  throw new Refusal({ message: `The server refuses it: ${decoded(body)}.` });
}

/** The page that holds the library sets this before it shows the front end. @type {Transport} */
const transport = Reflect.get(window, "overWasm") ?? overHttp;

/**
 * @param {Setup} setup
 * @param {string | object} wanted
 * @param {AbortSignal} [signal]
 */
async function askForFile(setup, wanted, signal) {
  const { isAnswer, body } = await transport(JSON.stringify({ setup, ask: wanted }), signal);
  if (!isAnswer) throw new Refusal(JSON.parse(decoded(body)));
  return body;
}

/**
 * @param {Setup} setup
 * @param {string | object} wanted
 * @param {AbortSignal} [signal]
 */
async function ask(setup, wanted, signal) {
  return JSON.parse(decoded(await askForFile(setup, wanted, signal)));
}

/**
 * Shows a refusal, with a button for each remedy. With no error, it hides the last one.
 * @param {HTMLElement} box
 * @param {unknown} [error]
 * @param {(setup: Setup) => void} [take]
 */
function showRefusal(box, error, take = () => {}) {
  box.hidden = error === undefined;
  if (box.hidden) return box.replaceChildren();
  const { message, excerpt, help, remedies } = Refusal.from(error);
  box.replaceChildren(
    make("p", {}, message),
    make("pre", { hidden: !excerpt }, excerpt),
    ...help.map((line) => make("p", {}, line)),
    make("div", { className: "buttons" }, ...remedies.map(({ label, setup }) => make("button", { type: "button", onclick: () => take(setup) }, label))),
  );
  box.scrollIntoView({ block: "nearest" });
}
