// Keeps the screen's text and choices in the document, for screen readers and fingers.

import { create, element } from "../../dom.js";

/** @typedef {{label: string, x: number, y: number}} Choice */

/** A line of so many characters is taken to go on in the next. */
const FULL_LINE = 40;

const text = element("text", HTMLDivElement);
const news = element("news", HTMLDivElement);
const buttons = element("buttons", HTMLDivElement);
const stage = element("stage", HTMLElement);

/** @type {string[]} */
let spoken = [];
let offered = "";

/**
 * @param {import("../../generated/player.js").Reading} reading
 * @param {string} focusWord
 * @param {(choice: Choice) => void} choose
 * @param {boolean} isTicking Only time has passed.
 */
export function showReading(reading, focusWord, choose, isTicking) {
  const { lines, choices: held } = reading;
  const choices = held.map(({ label, x, y }) => ({ label, x, y }));
  const focus = held.filter((choice) => choice.has_focus).map(({ label }) => `${focusWord} ${label}`);
  [reading, ...held].forEach((it) => it.free());

  const flowing = lines.map((line) => line + (line.length >= FULL_LINE ? " " : "\n")).join("");
  if (text.textContent !== flowing) text.textContent = flowing;
  const all = [...lines, ...choices.map(({ label }) => label), ...focus];
  const fresh = all.filter((line) => !spoken.includes(line));
  // A clock that counts down would drown all else.
  const isJustNumbers = fresh.every((line) => spoken.some((old) => withoutNumbers(old) === withoutNumbers(line)));
  if (fresh.length > 0 && !(isJustNumbers && isTicking)) news.textContent = fresh.join("\n");
  spoken = all;

  if (offered === JSON.stringify(choices)) return;
  offered = JSON.stringify(choices);
  if (buttons.contains(document.activeElement)) stage.focus({ preventScroll: true });
  buttons.replaceChildren(
    ...choices.map((choice) => Object.assign(create("button", choice.label), { onclick: () => choose(choice) })),
  );
}

/** @param {string} line */
const withoutNumbers = (line) => line.replace(/\d+/g, "");
