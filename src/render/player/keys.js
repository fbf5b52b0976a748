// Who gets a key: the player, or the field, menu or panel that has the focus.

/**
 * Whether the focus is where a click or a tap left it. Somebody who has clicked a menu or a row of the table wants
 * the next key to step. Somebody who came there with Tab has only the keys to work it with.
 */
let isFocusFromPointer = false;
document.addEventListener("pointerdown", () => (isFocusFromPointer = true), { capture: true });
document.addEventListener("keydown", ({ key }) => (isFocusFromPointer &&= key !== "Tab"), { capture: true });

const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "Home", "End", " "];

/** @param {KeyboardEvent} event */
function isForPlayer(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || element("watch").hidden || !(target instanceof Element)) return false;
  if (target.closest("dialog, textarea, input:not([type=range], [type=checkbox])")) return false;
  // Somebody who is still reading what stands above the player wants to scroll.
  const isBelow = element("watch").getBoundingClientRect().top > innerHeight / 2 && !element("watch").contains(target);
  if (isBelow && SCROLLING_KEYS.includes(key)) return false;
  if (target.matches("button, summary, [type=checkbox]")) return key !== " ";
  if (isFocusFromPointer) return true;
  // Up, Down, Space and the letters are enough to work a menu.
  if (target.matches("select")) return key === "ArrowLeft" || key === "ArrowRight";
  const canScroll = target.matches(".scrolls") && (target.id !== "frame" || stage.zoom > 1);
  return !canScroll || (key.length === 1 && key !== " ");
}

/**
 * @param {{button?: string, keys: string[], act: () => void, isToggle?: boolean}[]} actions A key that is held
 *   down repeats its action, unless that is a toggle.
 */
function listenTo(actions) {
  for (const { button, act } of actions) if (button) element(button).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const pressed = [`${event.shiftKey ? "Shift+" : ""}${event.key}`, event.key];
    const action = actions.find(({ keys }) => keys.some((key) => pressed.includes(key)));
    if (!action || !isForPlayer(event)) return;
    event.preventDefault();
    // Firefox changes the choice in a menu that has the focus, even when the key's default is prevented.
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    if (!(event.repeat && action.isToggle)) action.act();
  });
}
