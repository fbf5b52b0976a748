// A setup is the problem and all that was chosen for it, as the names and values of an address.

/** @typedef {[name: string, value: string][]} Setup A name may come several times. */

/** These take several values, which are typed with semicolons between them. */
const LISTS = ["start", "goal", "wall"];

/**
 * @param {Setup} setup
 * @param {string} wanted
 */
function valuesOf(setup, wanted) {
  return only(setup, [wanted]).map(([, value]) => value);
}

/**
 * @param {Setup} setup
 * @param {string[]} names
 */
function only(setup, names) {
  return setup.filter(([name]) => names.includes(name));
}

/**
 * @param {Setup} setup
 * @param {string[]} names
 */
function without(setup, names) {
  return setup.filter(([name]) => !names.includes(name));
}

/**
 * The names whose values differ.
 * @param {Setup} one
 * @param {Setup} other
 */
function differences(one, other) {
  return [...new Set([...one, ...other].map(([name]) => name))].filter((name) => {
    const [first, second] = [valuesOf(one, name), valuesOf(other, name)];
    return first.length !== second.length || first.some((value, index) => value !== second[index]);
  });
}

/**
 * @param {Setup} one
 * @param {Setup} other
 */
function isSameSetup(one, other) {
  return differences(one, other).length === 0;
}

/**
 * What is typed in a field, as a part of a setup.
 * @param {string} name
 * @param {string} typed
 * @returns {Setup}
 */
function pairsOf(name, typed) {
  return (LISTS.includes(name) && typed !== ";" ? typed.split(";").map((part) => part.trim()) : [typed]).map((value) => [name, value]);
}
