// A temporary directory to run the grader in, and a browser that fails a test on any error or network request.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const SAMPLES = fileURLToPath(new URL("../../testdata/submissions", import.meta.url));
const workingDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "grader-browser-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  fs.rmSync(workingDirectory, { recursive: true });
});

/** @param {string} name */
export const readFile = (name) => fs.readFileSync(path.join(workingDirectory, name), "utf8");

/** @param {string} name @param {string} text */
export function writeFile(name, text) {
  fs.mkdirSync(path.dirname(path.join(workingDirectory, name)), { recursive: true });
  fs.writeFileSync(path.join(workingDirectory, name), text);
}

/** @param {string} sample @param {string} destination */
export const copySample = (sample, destination) =>
  fs.cpSync(path.join(SAMPLES, sample), path.join(workingDirectory, destination), { recursive: true });

/** @param {string} commandLine The arguments, split at spaces. @returns {string} Its stdout. */
export function runGrader(commandLine) {
  const env = { ...process.env, XDG_CACHE_HOME: path.join(workingDirectory, "cache") };
  const args = commandLine.split(" ");
  return execFileSync(process.env.GRADER ?? "grader", args, { cwd: workingDirectory, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/**
 * @param {string} name A page's path, relative to the working directory.
 * @param {(page: Page) => Promise<void>} inspectPage
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visitPage(name, inspectPage, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(20_000);
  const url = pathToFileURL(path.join(workingDirectory, name)).href;
  /** @type {string[]} */
  const errors = [];
  page.on("console", (message) => errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => request.url().startsWith("file:") || errors.push(request.url()));
  await page.goto(url);
  await inspectPage(page);
  await page.close();
  assert.deepEqual(errors, []);
}
