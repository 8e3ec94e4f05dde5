/** Small conveniences over the DOM. Text always goes in as text, never as HTML. */

/** @import {Box} from "./types.js" */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export const all = (selector) => Array.from(document.querySelectorAll(selector));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function fit(element, { x, y, width, height }) {
  const pixels = Object.entries({ left: x, top: y, width, height });
  for (const [name, value] of pixels) element.style.setProperty(name, `${value}px`);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
