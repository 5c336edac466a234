import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { copySample, runGrader, readFile, visitPage, writeFile } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const STAFF = "grader-report/index.html";
const WRONG = "grader-report/students/wrong-number-maze.html";

copySample("number-maze/right-array-deque", `class/${MARKUP}`);
copySample("number-maze/only-right-and-down", "class/wrong");
copySample("number-maze/does-not-compile", "class/broken");
writeFile("class/absent/essay.txt", "no code");
runGrader("class");

test("the class table sorts by keyboard, with no score last in both directions", () =>
  visitPage(STAFF, async (page) => {
    const table = page.locator(".students");
    await table.scrollIntoViewIfNeeded();
    const getRowOrder = () => table.locator("tbody th").allTextContents();
    await table.getByRole("button", { name: "Score" }).focus();
    await page.keyboard.press("Enter");
    assert.deepEqual(await getRowOrder(), ["broken", "wrong", MARKUP, "absent"]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await getRowOrder(), [MARKUP, "wrong", "broken", "absent"]);
    assert.equal(await table.locator("[aria-sort=descending]").textContent(), "Score");
  }));

test("a search filters the table, and a name leads to that student's page", () =>
  visitPage(STAFF, async (page) => {
    await page.getByRole("searchbox").fill("ONERROR");
    await page.locator(".students tbody tr:not([hidden]) a").click();
    assert.equal(await page.locator("h1", { hasText: "img" }).textContent(), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
  }));

test("a failing case downloads from the student's page as the file that was saved", () =>
  visitPage(WRONG, async (page) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").first().click()]);
    assert.equal(await text(await download.createReadStream()), readFile(`grader-report/cases/${download.suggestedFilename()}`));
  }));

test("a collapsed case gets its viewer when it is opened", () =>
  visitPage(WRONG, async (page) => {
    const last = page.locator("details").last();
    assert.equal(await last.locator(".board").count(), 0);
    await last.locator("summary").press("Enter");
    await last.locator(".board.reference .path-edge").first().waitFor({ state: "attached" });
  }));

test("the policy lets no other script run", () =>
  visitPage(WRONG, async (page) => {
    page.removeAllListeners("console");
    const title = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
      return document.title;
    });
    assert.equal(title, "wrong: number-maze");
  }));

test("every page fits a 360 px viewport and supports the dark colour scheme", async () => {
  for (const name of [STAFF, WRONG, "grader-report/public/index.html"]) {
    const assertLayout = async (/** @type {import("./support.js").Page} */ page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.match(background, /^rgb\(\d\d, \d\d, \d\d\)$/);
    };
    await visitPage(name, assertLayout, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  }
});
