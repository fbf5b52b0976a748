// Shows the view that the session names, and starts the page.

/** Work that takes longer than this is announced, can be stopped, and is dropped for a newer request. */
const PATIENT_MILLISECONDS = 600;

/** @type {Player | undefined} */
let player;
/** @type {Editor | undefined} */
let editor;
/** The setup whose search the player holds. */
let playing = "";
const myProgram = new MyProgram(() => session.view === "my-program" && refresh());
/** Whose search the player holds, and so who keeps its place. @type {Session | MyProgram} */
let owner = session;

/**
 * Each view asks for what it needs, and returns the function that shows it.
 * @type {Record<string, (setup: Setup, description: Description, signal: AbortSignal) => Promise<() => void>>}
 */
const VIEWS = { watch: prepareWatch, table: prepareTable, walk: prepareWalk, practise: preparePractise, check: prepareCheck, "my-program": prepareMyProgram };

/** @type {(typeof VIEWS)[string]} */
function prepareWatch(setup, description, signal) {
  return preparePlayer(session, setup, description, signal);
}

/** Below the form stands the player, if there is a run for it. @type {(typeof VIEWS)[string]} */
async function prepareMyProgram(_setup, _description, signal) {
  const { setup } = myProgram;
  if (!setup) return () => {};
  try {
    const show = await preparePlayer(myProgram, setup, await ask(setup, "description", signal), signal);
    return () => {
      element("watch").hidden = element("steps").hidden = false;
      show();
    };
  } catch (error) {
    // The report stands even if its run is too long for the player.
    return () => signal.aborted || showRefusal(element("program-refusal"), error, (shorter) => openProblem(shorter));
  }
}

/**
 * @param {typeof owner} keeper
 * @param {Setup} setup
 * @param {Description} description
 * @param {AbortSignal} signal
 */
async function preparePlayer(keeper, setup, description, signal) {
  const data = playing === JSON.stringify(setup) ? undefined : await ask(setup, "player", signal);
  return () => {
    if (data) player?.load(data);
    [playing, owner] = [JSON.stringify(setup), keeper];
    player ??= new Player(data, () => {
      owner.place = player?.place ?? "";
      session.remember();
      editor?.draw();
    });
    // If there has been another edit, the place is one in that search.
    player.resume(isStale ? "end" : owner.place);
    (editor ??= new Editor(player)).load(description);
  };
}

/** @param {string} shown */
function showOnly(shown) {
  for (const view of Object.keys(VIEWS)) element(view).hidden = view !== shown;
  element("steps").hidden = shown !== "watch";
}

/** @param {AbortSignal} signal */
async function showSession(signal) {
  const { setup } = session;
  const view = Object.hasOwn(VIEWS, session.view) ? session.view : "watch";
  for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.view === view);
  document.body.classList.toggle("shows-my-program", view === "my-program");
  showExample(setup);
  try {
    /** @type {Description} */
    const description = await ask(setup, "description", signal);
    drawControls(element("rules"), [...description.rules, ...description.program]);
    const show = await VIEWS[view](setup, description, signal);
    showRefusal(element("trouble"));
    showOnly(view);
    show();
  } catch (error) {
    if (isStale) return;
    const stopped = new Refusal({ message: "You stopped the search.", remedies: [{ label: "Try again", setup }] });
    showOnly("");
    showRefusal(element("trouble"), signal.aborted ? stopped : error, (remedied) => {
      if (remedied === setup) void refresh();
      else session.edit(() => ({ edit: { open: remedied }, place: "" })).catch(notifyRefused);
    });
  }
}

/** @type {AbortController | undefined} */
let work;
/** Whether the session has changed since the work in hand began. */
let isStale = false;

/** One search at a time: changes made meanwhile go in the next. */
async function refresh() {
  isStale = true;
  player?.pause();
  if (work) return element("busy").hidden || work.abort();
  element("screen").ariaBusy = "true";
  while (isStale) {
    [work, isStale] = [new AbortController(), false];
    const timer = setTimeout(() => (element("busy").hidden = false), PATIENT_MILLISECONDS);
    await showSession(work.signal);
    clearTimeout(timer);
    element("busy").hidden = true;
  }
  work = undefined;
  element("screen").ariaBusy = "false";
}

async function copyLink() {
  session.write();
  if (!session.fitsAddress) return notify("This problem is too large for a link. Download it, and send the file.");
  let caveat = "";
  if (transport === overHttp) caveat = "It works on this computer, while the server runs.";
  if (location.protocol === "file:") caveat = "It opens this file on this computer. For a class, put the file on a web site and copy the link there.";
  if (session.view === "my-program") caveat = `Your program is no part of it. ${caveat}`;
  try {
    await navigator.clipboard.writeText(location.href);
    notify(`The link is copied. ${caveat}`);
  } catch {
    notify(`Copy the link from the address bar. ${caveat}`);
  }
}

/** @param {string} format */
async function download(format) {
  try {
    await session.edits;
    const file = await askForFile((session.view === "my-program" && myProgram.setup) || session.setup, { download: format });
    // The problem is plain text where that holds all of it.
    const name = format === "problem" ? `problem.${decoded(file.slice(0, 1)) === "{" ? "json" : "txt"}` : format;
    const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    showRefusal(element("download-trouble"));
  } catch (error) {
    showRefusal(element("download-trouble"), error);
  }
}

const tabs = [...document.querySelectorAll("nav > button")].filter((tab) => tab instanceof HTMLElement);
for (const tab of tabs) tab.addEventListener("click", () => session.show(tab.dataset.view ?? ""));
for (const [group, formats] of start.formats) {
  const buttons = formats.map(([format, words]) => make("button", { value: format, onclick: () => download(format) }, words));
  element("formats").append(make("dt", {}, group), make("dd", { className: "buttons" }, ...buttons));
}
element("open-downloads").addEventListener("click", () => {
  showRefusal(element("download-trouble"));
  /** @type {HTMLDialogElement} */ (element("downloads")).showModal();
});
element("rules-toggle").addEventListener("click", () => {
  element("rules").hidden = !element("rules").hidden;
  element("rules-toggle").ariaExpanded = String(!element("rules").hidden);
});
element("copy-link").addEventListener("click", copyLink);
element("stop-work").addEventListener("click", () => work?.abort());
element("undo").addEventListener("click", () => session.undo());
element("redo").addEventListener("click", () => session.redo());
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isInField(event) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  // The stroke in hand would be made again on what is undone.
  if (editor?.stroke) return;
  // That view shows no problem, and no button to undo with.
  if (session.view === "my-program") return;
  if (key === "y" || event.shiftKey) session.redo();
  else session.undo();
});

showOnly("");
session.onChange = refresh;
session.begin();
