// Runs processes of Python, each in a fresh worker. `web/build` puts this and Pyodide into `bfs-trace-python.html`.

/**
 * @typedef {object} Ended What came of a process. `src/app/program/` reads it.
 * @property {string} output
 * @property {string} errors
 * @property {string} record
 * @property {number | null} status
 * @property {string} crash Why Python itself failed, if there is no status.
 * @property {"time" | "memory" | "output" | null} stopped The limit at which it was stopped.
 * @property {number} milliseconds
 * @property {[name: string, text: string][]} written The files that it wrote in its working folder.
 */

class Python {
  /** @type {Promise<Runtime> | undefined} */
  #runtime;
  hasStarted = false;
  /** The next process's worker, which starts while this one runs. @type {Promise<Worker> | undefined} */
  #spare;

  /** @param {(name: string) => Promise<Blob>} unpack Gives one of the files that the page holds. */
  constructor(unpack) {
    this.unpack = unpack;
  }

  /** Takes some seconds, but only the first time. @param {Process} process Any that has the probe among its files. */
  start(process) {
    this.#runtime ??= this.#firstStart(process.files).catch((error) => {
      this.#runtime = undefined;
      throw error;
    });
    return this.#runtime;
  }

  /**
   * @param {Process["files"]} sources
   * @returns {Promise<Runtime>}
   */
  async #firstStart(sources) {
    const names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json", "process.py"];
    const files = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await this.unpack(name)])));
    const { worker, memory } = await Python.#newWorker({ files, sources });
    worker.terminate();
    this.hasStarted = true;
    return { files, memory };
  }

  /**
   * @param {Runtime} runtime
   * @returns {Promise<{worker: Worker, memory: Uint8Array}>}
   */
  static #newWorker(runtime) {
    return new Promise((resolve, reject) => {
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${pythonWorker})()`)}`, { type: "module" });
      const fail = (/** @type {string} */ cause) => {
        worker.terminate();
        reject(new Error(`Python could not start. It needs a recent browser, and some free memory. (${cause})`));
      };
      worker.onerror = (error) => fail(error.message);
      worker.onmessage = ({ data }) => (data.isReady ? resolve({ worker, memory: data.memory }) : fail(data.failure));
      worker.postMessage(runtime);
    });
  }

  /** @param {Runtime} runtime */
  #takeWorker(runtime) {
    const another = () => Python.#newWorker(runtime).then(({ worker }) => worker);
    const taken = this.#spare ?? another();
    this.#spare = taken.then(another, another);
    // Its failure is told when it is taken.
    this.#spare.catch(() => {});
    return taken;
  }

  /**
   * Runs a process to its end, to one of its limits, or until the signal ends it.
   * @param {Process} process
   * @param {Record<string, Uint8Array>} products The files that earlier processes made. This one's is added.
   * @param {AbortSignal} signal
   * @returns {Promise<Ended>}
   */
  async run(process, products, signal) {
    const worker = await this.#takeWorker(await this.start(process));
    /** @type {Record<StreamName, Uint8Array<ArrayBuffer>[]>} */
    const streams = { output: [], errors: [], record: [] };
    const began = performance.now();
    let [printed, timer] = [0, 0];
    let abort = () => {};
    try {
      /** @type {Partial<Ended>} */
      const ending = await new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", (abort = () => reject(signal.reason)));
        timer = setTimeout(() => resolve({ stopped: "time" }), process.seconds * 1000);
        worker.onerror = (error) => resolve({ crash: error.message });
        worker.onmessage = ({ data }) => {
          for (const chunk of data.chunks ?? []) {
            streams[/** @type {StreamName} */ (data.name)].push(chunk);
            if (data.name !== "record") printed += chunk.length;
          }
          if (data.product && process.product) products[process.product] = data.product;
          if (printed > process.mostBytes) resolve({ stopped: "output" });
          else if (data.stopped) resolve({ stopped: data.stopped });
          else if (data.failure) resolve({ crash: data.failure });
          else if (data.ending) resolve(data.ending);
        };
        worker.postMessage({ process, products });
      });
      worker.terminate();
      const milliseconds = Math.round(performance.now() - began);
      const [output, errors, record] = await Promise.all(Object.values(streams).map((chunks) => new Blob(chunks).text()));
      return { status: null, crash: "", stopped: null, written: [], ...ending, output, errors, record, milliseconds };
    } finally {
      worker.terminate();
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }
}
