/**
 * A button that opens or closes something leaves another thing under the finger, such as a deal
 * with a stake. The second half of a double tap must not press that.
 */

const MILLISECONDS = 450;
const PIXELS = 40;

/** Pressing the same button again, as with Undo, still counts. So does any key. */
export function ignoreSecondPresses() {
  /** @type {{click: MouseEvent, control: Element, label: string | null} | null} */
  let last = null;
  let isIgnoring = false;

  /** @param {MouseEvent} event */
  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  function down(event) {
    const control = controlOf(event);
    isIgnoring =
      last !== null &&
      event.timeStamp - last.click.timeStamp < MILLISECONDS &&
      Math.hypot(event.x - last.click.x, event.y - last.click.y) < PIXELS &&
      (control !== last.control || control.textContent !== last.label);
    if (isIgnoring) swallow(event);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (!event.detail) return;
    const control = controlOf(event);
    if (isIgnoring) swallow(event);
    else last = control && { click: event, control, label: control.textContent };
    isIgnoring = false;
  }

  addEventListener("pointerdown", down, true);
  addEventListener("click", click, true);
}

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? target.closest("button:not(.pile)") : null;
