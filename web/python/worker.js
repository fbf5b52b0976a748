// One process of Python. It lives in a worker of its own, runs one command, and is then thrown away.
//
// The worker is made from a `data:` address, so it shares no storage with the page, and it inherits the page's
// Content-Security-Policy, which forbids every connection. All that it can do is to post messages to `processes.js`.

/**
 * @typedef {object} Runtime Pyodide's files, as its package has them, and our `process.py`.
 * @property {Record<string, Blob>} files
 * @property {Record<string, string>} [sources] Files with the probe among them, for the first start.
 * @property {Uint8Array} [memory] The memory of a Python that has started. Restoring it is far quicker than starting.
 */

/**
 * @typedef {object} Process A command for Python. `src/app/program/` writes it.
 * @property {string[]} arguments
 * @property {Record<string, string>} variables
 * @property {string} folder Its working folder.
 * @property {Record<string, string>} files The text of each file that it needs.
 * @property {string | null} product A file that it writes for a later process.
 * @property {string} input
 * @property {number} seconds
 * @property {number} megabytes
 * @property {number} mostBytes The most that it may print.
 */

/** @typedef {"output" | "errors" | "record"} StreamName */

/** The whole of the worker. It is turned into text, so it uses no name from outside itself. */
function pythonWorker() {
  /** Where the probe writes its record. `src/app/program/` names it too. */
  const RECORD = "/dev/record";
  /** Bytes are posted once they are 1/500 of all that was written. So messages are few, and a stopped process loses little. */
  const BYTES_PER_WAITING_BYTE = 500;
  const post = /** @type {(message: object) => void} */ (postMessage.bind(self));
  const nextMessage = () => new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));

  /** @param {Runtime} runtime */
  async function start({ files, sources, memory }) {
    const module = (/** @type {string} */ name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([module("pyodide.mjs"), module("pyodide.asm.mjs")]);
    // Pyodide asks for its other two files by address.
    self.fetch = async (address) => new Response(files[String(address).split("/").pop() ?? ""], { headers: { "Content-Type": "application/wasm" } });
    const python = await loadPyodide({
      createPyodideModule,
      indexURL: "file:///",
      lockFileContents: files["pyodide-lock.json"].text(),
      // `import js` then offers nothing.
      jsglobals: {},
      // With one seed, a set of strings has the same order in every run.
      env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONINSPECT: "" },
      _makeSnapshot: !memory,
      _loadSnapshot: memory,
    });
    Reflect.deleteProperty(self, "fetch");
    if (!memory) {
      python.runPython(await files["process.py"].text());
      const compileProbe = python.globals.get("compile_probe");
      compileProbe(JSON.stringify(sources));
      // A snapshot cannot hold a reference from JavaScript.
      compileProbe.destroy();
    }
    return python;
  }

  /** Passes on what is written as it comes, since the page may end this worker at any moment. @param {StreamName} name */
  function stream(name) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    let waiting = [];
    let [written, posted] = [0, 0];
    const flush = () => {
      post({ name, chunks: waiting });
      [waiting, posted] = [[], written];
    };
    const write = (/** @type {Uint8Array | Int8Array} */ bytes) => {
      waiting.push(new Uint8Array(bytes));
      written += bytes.length;
      if ((written - posted) * BYTES_PER_WAITING_BYTE >= written) flush();
      return bytes.length;
    };
    return { write, flush };
  }

  /** @param {number} megabytes */
  function limitMemory(megabytes) {
    const { grow } = WebAssembly.Memory.prototype;
    const PAGE_BYTES = 65_536;
    /** Python's allocator asks for up to this much more than it needs. */
    const SPARE_MEGABYTES = 101;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * PAGE_BYTES <= (megabytes + SPARE_MEGABYTES) * 1e6) return grow.call(this, pages);
      post({ stopped: "memory" });
      throw new RangeError("out of memory");
    };
  }

  /**
   * @param {any} python
   * @param {Process} process
   * @param {Record<string, Uint8Array>} products
   */
  function run(python, process, products) {
    const { FS } = python;
    for (const [path, contents] of Object.entries({ ...products, ...process.files })) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, contents);
    }
    const [output, errors, record] = [stream("output"), stream("errors"), stream("record")];
    python.setStdout(output);
    python.setStderr(errors);
    FS.writeFile("/tmp/input", process.input);
    // Standard input is a real file, since some programs ask for its size. `open` takes the freed descriptor, 0.
    FS.closeStream(0);
    FS.open("/tmp/input", "r");
    const device = FS.makedev(FS.createDevice.major++, 0);
    FS.registerDevice(device, { write: (/** @type {unknown} */ _, /** @type {Int8Array} */ heap, /** @type {number} */ at, /** @type {number} */ length) => record.write(heap.subarray(at, at + length)) });
    FS.mkdev(RECORD, device);
    limitMemory(process.megabytes);

    let ending;
    try {
      const runCommand = python.globals.get("run"); // of `process.py`
      ending = { status: runCommand(JSON.stringify({ ...process, files: Object.keys(process.files), input: null })) };
    } catch (error) {
      // `os._exit` leaves a status. Anything else is a crash of Python itself, such as a full stack.
      const { status, message } = /** @type {{status?: number, message?: string}} */ (error);
      ending = { status: status ?? null, crash: String(message) };
    }
    for (const each of [output, errors, record]) each.flush();
    const hasProduct = process.product && FS.analyzePath(process.product).exists;
    post({ ending: { ...ending, written: writtenFiles(FS, process) }, product: hasProduct ? FS.readFile(process.product) : null });
  }

  /**
   * Some judges have a program write its answer to a file.
   * @param {any} FS Python's file system.
   * @param {Process} process
   */
  function writtenFiles(FS, { folder, files }) {
    /** @type {string[]} */
    const names = FS.analyzePath(folder).exists ? FS.readdir(folder) : [];
    return names
      .filter((name) => FS.isFile(FS.lstat(`${folder}/${name}`).mode))
      .map((name) => [name, new TextDecoder("utf-8", { ignoreBOM: true }).decode(FS.readFile(`${folder}/${name}`))])
      .filter(([name, text]) => text !== files[`${folder}/${name}`]);
  }

  const main = async () => {
    /** @type {Runtime} */
    const runtime = await nextMessage();
    const python = await start(runtime);
    const command = nextMessage();
    post({ isReady: true, memory: runtime.memory ? null : python.makeMemorySnapshot() });
    const { process, products } = await command;
    run(python, process, products);
  };
  main().catch((error) => post({ failure: String(error) }));
}
