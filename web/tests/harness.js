// A folder to work in, `questling`, a web server on this machine, and Chromium.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../..");
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "questling-"));
export const inFolder = (name) => path.resolve(folder, name);
export const read = (name) => fs.readFileSync(inFolder(name));
fs.cpSync(process.env.QUESTLING_SITE, inFolder("site"), { recursive: true });

export function write(name, contents) {
  fs.mkdirSync(path.dirname(inFolder(name)), { recursive: true });
  fs.writeFileSync(inFolder(name), contents);
  return inFolder(name);
}

/** Returns what it prints. */
export function questling(words, status = 0) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 };
  const run = spawnSync(process.env.QUESTLING, [...words.split(" "), "--mods", "no-mods"], options);
  if (run.status !== status) throw new Error(`questling ${words}: ${run.stdout}${run.stderr}`);
  return run.stdout;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const server = http.createServer((request, response) => {
  const file = path.join(folder, decodeURIComponent(request.url).replace(/\/$/, "/index.html"));
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
  response.end(fs.readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const address = `http://127.0.0.1:${server.address().port}`;

const programs = process.env.PATH.split(path.delimiter).map((place) => path.join(place, "chromium"));
const browser = await chromium.launch({ executablePath: programs.find((file) => fs.existsSync(file)) });

after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 375, height: 720 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** A page in a browser that has stored nothing yet. It is closed after the test, which fails on any script's error. */
export async function newPage(test, options = {}) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await context.close();
    if (errors.length > 0) throw errors[0];
  });
  return context.newPage();
}

/** Waits until the game's text, as a screen reader gets it, holds something. */
export const see = (page, text) => page.locator("#text, #buttons").filter({ hasText: text }).first().waitFor({ state: "attached" });

export async function press(page, keys) {
  for (const key of keys) await page.keyboard.press({ "\n": "Enter", "\x1b": "Escape" }[key] ?? key);
}

/** The bytes that a click downloads. */
export async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return fs.readFileSync(await file.path());
}
