// What outlasts a reload. A browser may refuse storage, and it then lasts as long as the page.

/** @type {Map<string, string>} */
const kept = new Map();

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  kept.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // The map has it.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return kept.get(name) || localStorage.getItem(name) || "";
  } catch {
    return "";
  }
}
