// Does what the host asks for one thing at a time, in the order asked.
import { box } from "./dom.js";

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** @template T @param {() => Promise<T>} step */
export function inTurn(step) {
  const done = last.then(step);
  last = done.catch(() => {});
  return done;
}

/**
 * Take a turn with a part of the form out of reach, so that it still shows what the step was given.
 * @template T @param {string} id @param {() => Promise<T>} step
 */
export const withLocked = (id, step) =>
  inTurn(async () => {
    const focused = document.activeElement;
    box(id).inert = true;
    try {
      return await step();
    } finally {
      box(id).inert = false;
      const faulty = document.querySelector("[aria-invalid]:not([data-cell])");
      const wanted = faulty ?? (document.activeElement === document.body ? focused : null);
      if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
    }
  });

/** @param {string} id a button's @param {() => Promise<unknown>} step */
export const onPress = (id, step) =>
  box(id).addEventListener("click", () => withLocked("choices", step));
