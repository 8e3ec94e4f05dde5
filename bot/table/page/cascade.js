/** The cards that leap off the foundations and bounce away when a game is won. */

/** @import {Layout} from "./layout.js" */
import { byId } from "./dom.js";
import { HOMES, suitOf } from "./rules.js";

/** The motion is worked out in steps of this many milliseconds, whatever the screen's rate. */
const STEP = 16;
const STEPS_BETWEEN_CARDS = 14;
const BOUNCE = 0.78;

let frameRequest = 0;

/**
 * @param {Layout} layout
 * @param {HTMLImageElement} sheet
 */
export function startCascade(layout, sheet) {
  stopCascade();
  const canvas = /** @type {HTMLCanvasElement} */ (byId("cascade"));
  canvas.hidden = false;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = sizedPen(canvas, width, height);
  const { cardWidth, cardHeight } = layout;

  /** @param {number} count How many have left before it. */
  function launch(count) {
    const pile = HOMES[count % 4];
    const face = document.createElement("canvas");
    const [cellWidth, cellHeight] = [sheet.naturalWidth / 13, sheet.naturalHeight / 5];
    const [left, top] = [(12 - Math.floor(count / 4)) * cellWidth, suitOf(pile) * cellHeight];
    const facePen = sizedPen(face, cardWidth, cardHeight);
    facePen.drawImage(sheet, left, top, cellWidth, cellHeight, 0, 0, cardWidth, cardHeight);
    const { x, y } = layout.origins[pile];
    const towardsTheRoom = x > width / 2 === Math.random() < 0.8 ? -1 : 1;
    const across = towardsTheRoom * cardWidth * (0.04 + 0.06 * Math.random());
    return { face, x, y, across, down: -cardHeight * 0.08 * Math.random() };
  }

  /** @type {ReturnType<typeof launch>[]} */
  let flying = [];
  let [steps, launched, stepAt] = [0, 0, performance.now()];

  function step() {
    if (steps++ % STEPS_BETWEEN_CARDS === 0 && launched < 52) flying.push(launch(launched++));
    for (const card of flying) {
      card.down += height / 1100;
      card.x += card.across;
      card.y = Math.min(card.y + card.down, height - cardHeight);
      if (card.y === height - cardHeight) card.down *= -BOUNCE;
      pen.drawImage(card.face, card.x, card.y, cardWidth, cardHeight);
    }
    flying = flying.filter(({ x }) => x > -cardWidth && x < width);
  }

  /** @param {number} now */
  function frame(now) {
    stepAt = Math.max(stepAt, now - 4 * STEP); // A tab that was hidden does not race to catch up.
    for (; stepAt < now; stepAt += STEP) step();
    if (flying.length || launched < 52) frameRequest = requestAnimationFrame(frame);
  }
  frameRequest = requestAnimationFrame(frame);
}

export function stopCascade() {
  cancelAnimationFrame(frameRequest);
  byId("cascade").hidden = true;
}

/**
 * Clear a canvas, and give it this size in CSS pixels at the screen's density.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function sizedPen(canvas, width, height) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.imageSmoothingQuality = "high";
  return pen;
}
