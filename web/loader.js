// Starts the one-file page. The library runs in workers, so that a long search freezes nothing and can be ended.
// It holds the front end too, which takes this document's place.

{
  /** The whole of a worker. Its first message is the module, and each later one a request. */
  const work = () => {
    /** @type {Promise<{memory: WebAssembly.Memory} & Record<string, (length?: number) => number>> | undefined} */
    let loading;
    onmessage = async ({ data }) => {
      if (!loading) return void (loading = WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (data)).then(({ exports }) => /** @type {any} */ (exports)));
      try {
        const [library, request] = [await loading, new TextEncoder().encode(data)];
        const address = library.reserve(request.length) >>> 0;
        new Uint8Array(library.memory.buffer, address, request.length).set(request);
        const isAnswer = Boolean(library.answer());
        const body = new Uint8Array(library.memory.buffer, library.reply() >>> 0, library.reply_length() >>> 0).slice().buffer;
        postMessage({ isAnswer, body, bytesHeld: library.memory.buffer.byteLength }, { transfer: [body] });
      } catch (error) {
        postMessage({ failure: String(error) });
      }
    };
  };

  /** A module never gives memory back, so a worker that holds more than this is ended. */
  const MOST_BYTES_HELD = 200_000_000;
  const script = URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" }));
  /** @type {WebAssembly.Module | undefined} */
  let compiled;
  /** @type {Worker[]} */
  const idle = [];

  const newWorker = () => {
    const worker = new Worker(script);
    worker.postMessage(compiled);
    return worker;
  };

  /** @type {Transport} */
  const overWasm = (request, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const worker = idle.pop() ?? newWorker();
      const fail = (/** @type {string} */ cause) => {
        worker.terminate();
        reject(new Error(`The search could not be finished, most likely for lack of memory. Try a smaller problem. (${cause})`));
      };
      const abort = () => fail("stopped");
      signal?.addEventListener("abort", abort);
      worker.onerror = (error) => fail(error.message);
      worker.onmessage = ({ data }) => {
        signal?.removeEventListener("abort", abort);
        if (data.failure) return fail(data.failure);
        if (data.bytesHeld > MOST_BYTES_HELD) worker.terminate();
        else idle.push(worker);
        resolve(data);
      };
      worker.postMessage(request);
    });

  /** The files that `web/build` put into this document, each as gzip in base64. */
  const files = new Map(Array.from(document.querySelectorAll("[data-file]"), (script) => [script.getAttribute("data-file"), script.textContent]));

  /** @param {string} name */
  const unpack = (name) => {
    const text = atob(files.get(name) ?? "");
    const packed = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index += 1) packed[index] = text.charCodeAt(index);
    return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"))).blob();
  };

  const showFront = async () => {
    compiled = await WebAssembly.compile(await (await unpack("binding.wasm")).arrayBuffer());
    const { body } = await overWasm(JSON.stringify({ setup: [["example", "maze"]], ask: "front" }));
    const front = new DOMParser().parseFromString(new TextDecoder().decode(body), "text/html");
    Object.assign(window, { overWasm, pagePython: files.has("process.py") ? new Python(unpack) : undefined });
    front.body.append(...document.querySelectorAll("#notices"));
    document.documentElement.replaceChildren(front.head, front.body);
    // A script that was parsed in another document does not run.
    const inert = document.querySelector("script:not([type])");
    inert?.replaceWith(Object.assign(document.createElement("script"), { textContent: inert.textContent }));
  };
  showFront().catch(() => (document.body.textContent = "This page needs a browser from 2023 or later, with WebAssembly turned on."));
}
