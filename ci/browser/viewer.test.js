import assert from "node:assert/strict";
import { test } from "node:test";
import { copySample, readFile, runGrader, visitPage, writeFile } from "./support.js";

writeFile("maze.dat", "3\n2 0 0\n2 0 1\n1 0 2\n");
writeFile(
  "maze/NumberMaze.java",
  `public class NumberMaze {
    public static String solveMaze(int[][] maze) {
      System.out.println("</pre><b>logged</b>");
      return "DRL";
    }
  }`,
);
const MAZE = runGrader("show maze.dat maze");

/** @param {import("./support.js").Page} page */
const getReadouts = (page) => page.locator(".readout:visible").allInnerTexts().then((texts) => texts.map((text) => text.trim()));

test("both routes step together, and an invalid one stops at its first error", () =>
  visitPage(MAZE, async (page) => {
    assert.deepEqual(await getReadouts(page), ["step 2 of 2, at (2,1) ✗ wrong here", "step 4 of 4, at (2,2)"]);
    const step = page.getByRole("button", { name: "Step" });
    await step.press("Enter");
    await step.press("Enter");
    assert.deepEqual(await getReadouts(page), ["step 1 of 2, at (2,0)", "step 1 of 4, at (2,0)"]);
    assert.equal(await page.locator(".reference .path-node:visible").count(), 2);
    await page.getByRole("button", { name: "Back" }).click();
    assert.deepEqual(await getReadouts(page), ["step 0 of 2, at (0,0)", "step 0 of 4, at (0,0)"]);
  }));

test("the simulation plays from the start, pauses, and ends by itself", () =>
  visitPage(MAZE, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    const slider = page.getByRole("slider");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(1100);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.clock.runFor(1000);
    assert.equal(await slider.inputValue(), "2");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(5000);
    assert.equal(await slider.inputValue(), "4");
    assert.equal(await page.locator(".play").textContent(), "Play");
  }));

test("a cell is selected with a click or the arrow keys", () =>
  visitPage(MAZE, async (page) => {
    const description = page.locator(".cell-description");
    await page.locator(".actual .cell").nth(5).click({ force: true });
    assert.equal(await description.textContent(), "(1,2): a jump from here goes exactly 1 cell");
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await description.textContent(), "(2,2), goal: a jump from here goes exactly 2 cells");
  }));

test("the toggles hide the grid, the tile text and the log", () =>
  visitPage(MAZE, async (page) => {
    const getVisibility = async () => [
      await page.locator(".cell").first().evaluate((cell) => getComputedStyle(cell).stroke !== "none"),
      await page.locator(".cell-text").first().isVisible(),
      await page.getByText("</pre><b>logged</b>").isVisible(),
    ];
    assert.deepEqual(await getVisibility(), [true, true, true]);
    for (const name of ["Grid", "Tile text", "Your log"]) await page.getByRole("checkbox", { name }).press("Space");
    assert.deepEqual(await getVisibility(), [false, false, false]);
  }));

test("a map has a tab for each route, with running totals that follow --health and --waypoint", async () => {
  writeFile("map.dat", "szzp\npmzp\nppzz\nzppe\n");
  copySample("safe-house/right-heap-larac", "house");
  await visitPage(runGrader("show map.dat house --health 100 --waypoint 3,0 --waypoint 3,2"), async (page) => {
    const titles = ["shortest", "fastest", "safest", "BFS", "DFS"];
    assert.deepEqual(await page.getByRole("tab").allTextContents(), titles.map((title) => `✓ ${title}`));
    await page.getByRole("tab").first().press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    const panel = page.getByRole("tabpanel", { name: "safest" });
    assert.deepEqual(await getReadouts(page), Array(2).fill("step 6 of 6, at (3,3)\ndistance 14 · time 9 · health 95"));
    await panel.locator(".actual .cell").nth(1).click({ force: true });
    assert.equal(await panel.locator(".cell-description").textContent(), "(0,1): ruin: distance 1, time 3, damage 5");
    await page.getByRole("tab", { name: "BFS" }).click();
    assert.match((await getReadouts(page))[0], /^visit 15 of 15/);
  });
});

test("cells and the legend use the assignment's colours and emblems in both colour schemes", async () => {
  writeFile("terrain.dat", "szp\nmpe\n");
  const pagePath = runGrader("show terrain.dat");
  await visitPage(pagePath, async (page) => {
    const panel = page.getByRole("tabpanel", { name: "shortest" });
    const getRuinFill = () => panel.locator(".board .cell").nth(1).evaluate((cell) => getComputedStyle(cell).fill);
    assert.equal(await getRuinFill(), "rgb(239, 195, 190)");
    await page.emulateMedia({ colorScheme: "dark" });
    assert.equal(await getRuinFill(), "rgb(92, 45, 45)");
    assert.equal(await panel.locator(".board .emblem").count(), 6);
    const expectedLegend = ["S start", "E destination", "plain", "mountain", "facility", "ruin"];
    assert.deepEqual(await panel.locator(".legend li").allTextContents(), expectedLegend);
  });
});

/** Returns the path of a copy of the maze's page that shows `view`. @param {string} name @param {object} view */
function writeViewPage(name, view) {
  const attribute = JSON.stringify(view).replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  writeFile(name, readFile(MAZE).replace(/data-view="[^"]*"/, () => `data-view="${attribute}"`));
  return name;
}

test("a graph is drawn as nodes and weighted edges, with the controls of a grid", () => {
  const style = { light_color: "#fff", dark_color: "#000", emblem: null };
  const view = {
    title: "least cost",
    column_count: 3,
    graph: {
      points: [[0, 2], [1.5, 0], [3, 2]],
      edges: [
        { source: 0, target: 1, text: "2", is_directed: false },
        { source: 0, target: 2, text: "9", is_directed: true },
        { source: 1, target: 2, text: "1.5", is_directed: true },
        { source: 2, target: 0, text: "7", is_directed: true },
      ],
    },
    kinds: ["A", "<b>", "C"].map((text) => ({ style, text, description: `about ${text}` })),
    cells: [0, 1, 2],
    markers: [{ cell: 2, text: "G", name: "goal" }],
    is_visit_order: false,
    metric_names: ["cost"],
    actual: { cells: [0, 2], cumulative_values: [[0], [9]], first_error_index: null },
    reference: { cells: [0, 1, 2], cumulative_values: [[0], [2], [3.5]], first_error_index: null },
  };
  return visitPage(writeViewPage("graph.html", view), async (page) => {
    assert.deepEqual(await getReadouts(page), ["step 1 of 1, at C\ncost 9", "step 2 of 2, at C\ncost 3.5"]);
    await page.getByRole("button", { name: "Back" }).click();
    assert.equal((await getReadouts(page))[1], "step 1 of 2, at <b>\ncost 2");
    assert.equal(await page.locator(".reference .path-edge:visible").count(), 1);

    const weights = page.locator(".reference .weight");
    assert.deepEqual(await weights.allTextContents(), ["2", "9", "1.5", "7"]);
    const spans = await weights.evaluateAll((texts) =>
      texts.map((text) => /** @type {SVGTextElement} */ (text).getBBox()).map(({ y, height }) => ({ y, height })),
    );
    assert.ok(Math.abs(spans[1].y - spans[3].y) > spans[1].height, "the weights of opposite edges overlap");

    const description = page.locator(".cell-description");
    await page.locator(".actual .graph-node").nth(1).click({ force: true });
    assert.equal(await description.textContent(), "<b>: about <b>");
    await page.keyboard.press("ArrowRight");
    assert.equal(await description.textContent(), "C, goal: about C");
  });
});
