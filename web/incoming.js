// A text that arrives whole: a file that is opened or dropped, or a paste outside any field.

/** More than any problem that the page can show; it keeps a wrong file from filling the memory. */
const LARGEST_FILE = 50_000_000;

/** A file's text, from UTF-8 or from UTF-16 with a byte-order mark. @param {File} file */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is past the page's limit of 50 MB. The command line reads larger files.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // Said below.
  }
  throw new Error(`${file.name} is not Unicode text. Save it as plain text or CSV, encoded as UTF-8.`);
}

/** Our traces begin by naming their format. @param {string} text */
const isTrace = (text) => /^\s*\{\s*"format":\s*"bfs-trace"/.test(text);

/** Beside the checker a text is a log, under "My program" it is code, and anywhere else a problem. @param {Promise<string> | string} coming */
async function takeText(coming) {
  try {
    const text = await coming;
    if (session.view === "check" && !problemDialog.open) return checkText(text);
    if (session.view === "my-program" && python && !problemDialog.open && !isTrace(text)) return myProgram.form.replace(myProgram.form.code, text);
    // Only options that are in view may apply.
    const options = problemDialog.open && !pasteForm.hidden ? draft.typedOptions : [];
    await openText([["text", text], ...options]);
  } catch (error) {
    if (problemDialog.open) showRefusal(element("refusal"), error);
    else notifyRefused(error);
  }
}

/** @param {Event} event */
function isInField({ target }) {
  return target instanceof Element && target.matches("input:not([type=range], [type=checkbox]), textarea");
}

const fileField = /** @type {HTMLInputElement} */ (element("file"));
element("choose-file").addEventListener("click", () => fileField.click());
fileField.addEventListener("change", () => {
  if (fileField.files?.[0]) void takeText(textOf(fileField.files[0]));
  fileField.value = "";
});

// A view that has its own use for a drop or a paste claims it with `preventDefault`.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text/plain")];
  if (event.defaultPrevented || (!file && isInField(event))) return;
  event.preventDefault();
  if (file) void takeText(textOf(file));
  else if (text) void takeText(text);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && !event.defaultPrevented && !isInField(event)) void takeText(text);
});
