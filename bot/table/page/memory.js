/** What the browser keeps between visits. Where storage is blocked, it keeps nothing. */

/** @typedef {"session" | "unsent" | "seen-stock-explained"} Name */

/** @param {Name} name */
export const keyOf = (name) => `klondike-${name}:${location.pathname}`;

/** @param {Name} name */
export function recall(name) {
  try {
    return localStorage.getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Name} name
 * @param {string} value An empty one removes it.
 */
export function keep(name, value) {
  try {
    if (value) localStorage.setItem(keyOf(name), value);
    else localStorage.removeItem(keyOf(name));
  } catch {
    // It then lasts until the page is reloaded.
  }
}
