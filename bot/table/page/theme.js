/** The player's colours and cards. */

/** @import {Look} from "./types.js" */
import { pause } from "./dom.js";

export const sheet = new Image();

/**
 * The new look is shown once its cards have loaded, however many tries that takes.
 * @param {Look} look
 */
export async function wear(look) {
  const address = new URL(look.sheet, location.href).href;
  for (;;) {
    const loaded = new Promise((done) => {
      sheet.onload = () => done(true);
      sheet.onerror = () => done(false);
    });
    sheet.src = address;
    if (await loaded) break;
    await pause(2000);
  }
  document.body.classList.toggle("left-handed", look.leftHanded);
  const { style } = document.documentElement;
  style.setProperty("--sheet", `url("${address}")`);
  for (const [name, colour] of Object.entries(look.colours)) style.setProperty(`--${name}`, colour);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", look.colours.shade);
}
