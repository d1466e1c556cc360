// Shows the game's picture, sharp at any size.

import { element } from "../../dom.js";

const [WIDTH, HEIGHT] = [640, 200];

export const canvas = element("screen", HTMLCanvasElement);
const original = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });

/** Each pixel is enlarged by whole numbers, and the browser shrinks the result a little to fit. */
function enlarge() {
  canvas.width = WIDTH * Math.ceil((canvas.clientWidth * devicePixelRatio) / WIDTH);
  canvas.height = HEIGHT * Math.ceil((canvas.clientHeight * devicePixelRatio) / HEIGHT);
  const context = canvas.getContext("2d");
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(original, 0, 0, canvas.width, canvas.height);
}

new ResizeObserver(enlarge).observe(canvas);

/** @param {Uint8Array} picture */
export function draw(picture) {
  original.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(picture), WIDTH), 0, 0);
  enlarge();
}

/**
 * The game's pixel under the mouse.
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function placeOf({ offsetX, offsetY }) {
  return [(offsetX * WIDTH) / canvas.clientWidth, (offsetY * HEIGHT) / canvas.clientHeight];
}
