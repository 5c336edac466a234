// Turns each figure with a `GridView` into a viewer: boards side by side, playback controls and toggles.
/* global Board, CELL_SIZE, GraphGeometry, GridGeometry, appendShape, drawCellBackground */

/** @type {Record<string, Point>} */
const ARROW_KEYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * Returns the element that matches `selector`. Throws if it is missing or not a `type`.
 * @template {Element} T
 * @param {ParentNode} parent @param {string} selector @param {new () => T} type
 * @returns {T}
 */
function getElement(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`no ${type.name} matches ${selector}`);
  return element;
}

/** @param {HTMLElement} viewer @param {Board[]} boards */
function addPlayer(viewer, boards) {
  const lastStep = Math.max(1, ...boards.map((board) => board.steps.length)) - 1;
  const slider = getElement(viewer, ".player input", HTMLInputElement);
  const playButton = getElement(viewer, ".play", HTMLElement);
  // A long route plays in about twenty seconds.
  const intervalMs = Math.min(500, 20000 / lastStep);
  let timer = 0;
  /** @param {number} step */
  const showStep = (step) => {
    slider.valueAsNumber = step;
    boards.forEach((board) => board.showStep(slider.valueAsNumber));
  };
  const pausePlayback = () => {
    clearInterval(timer);
    timer = 0;
    playButton.textContent = "Play";
  };
  const getNextStep = () => (slider.valueAsNumber + 1) % (lastStep + 1);
  /** @param {number} step */
  const pauseAtStep = (step) => {
    pausePlayback();
    showStep(step);
  };
  playButton.addEventListener("click", () => {
    if (timer) return pausePlayback();
    if (getNextStep() === 0) showStep(0);
    playButton.textContent = "Pause";
    const advanceStep = () => (getNextStep() === lastStep ? pauseAtStep(lastStep) : showStep(getNextStep()));
    timer = window.setInterval(advanceStep, intervalMs);
  });
  getElement(viewer, ".back", HTMLElement).addEventListener("click", () => pauseAtStep(slider.valueAsNumber - 1));
  getElement(viewer, ".step", HTMLElement).addEventListener("click", () => pauseAtStep(getNextStep()));
  slider.addEventListener("input", () => pauseAtStep(slider.valueAsNumber));
  slider.max = String(lastStep);
  getElement(viewer, ".player", HTMLElement).hidden = lastStep === 0;
  showStep(lastStep);
}

/** @param {HTMLElement} viewer @param {Board[]} boards @param {GridView} view */
function addCellSelection(viewer, boards, view) {
  const { geometry } = boards[0];
  const output = getElement(viewer, ".cell-description", HTMLElement);
  output.textContent = `Choose a ${geometry.cellNoun}, with a click or the arrow keys, to read about it.`;
  /** @type {number | undefined} */
  let selectedCell;
  /** @param {number | undefined} cell */
  const selectCell = (cell) => {
    if (cell === undefined) return;
    selectedCell = cell;
    boards.forEach((board) => board.moveToCell(board.selection, cell));
    const names = view.markers.filter((marker) => marker.cell === cell).map((marker) => `, ${marker.name}`);
    output.textContent = `${geometry.formatCell(cell)}${names.join("")}: ${view.kinds[view.cells[cell]].description}`;
  };
  for (const board of boards) {
    board.svg.addEventListener("click", (event) => selectCell(board.findPointerCell(event)));
    board.svg.addEventListener("keydown", (event) => {
      if (!(event.key in ARROW_KEYS)) return;
      event.preventDefault();
      selectCell(selectedCell === undefined ? 0 : geometry.findNeighbor(selectedCell, ARROW_KEYS[event.key]));
    });
  }
}

/** @param {HTMLElement} viewer @param {HTMLElement} figure @param {boolean} hasRoute */
function addToggles(viewer, figure, hasRoute) {
  /** @param {string} name @param {boolean} startsOn @param {(isOn: boolean) => void} apply */
  const bindToggle = (name, startsOn, apply) => {
    const checkbox = getElement(viewer, `[name=${name}]`, HTMLInputElement);
    checkbox.addEventListener("change", () => apply(checkbox.checked));
    checkbox.checked = startsOn;
    apply(startsOn);
  };
  bindToggle("grid", true, (isOn) => viewer.classList.toggle("no-grid", !isOn));
  bindToggle("text", true, (isOn) => viewer.classList.toggle("no-text", !isOn));
  for (const name of ["picture", "log"]) {
    const block = figure.querySelector(`.${name}`);
    const startsOn = name === "log" ? Boolean(block?.textContent) : !hasRoute;
    if (block) bindToggle(name, startsOn, (isOn) => block.toggleAttribute("hidden", !isOn));
    else getElement(viewer, `[name=${name}]`, HTMLElement).parentElement?.remove();
  }
}

/** @param {HTMLElement} viewer @param {GridView} view */
function addLegend(viewer, view) {
  const appendItem = () => getElement(viewer, ".legend", HTMLElement).appendChild(document.createElement("li"));
  const usedKinds = new Set(view.cells);
  const styles = view.kinds.filter((_, index) => usedKinds.has(index)).map((kind) => kind.style);
  const stylesByName = new Map(styles.flatMap((style) => (style.emblem ? [[style.emblem.name, style]] : [])));
  for (const { text, name } of view.markers.filter((marker) => !stylesByName.has(marker.name))) {
    appendItem().append(Object.assign(document.createElement("b"), { textContent: text }), ` ${name}`);
  }
  const viewBox = `66 66 ${CELL_SIZE - 66} ${CELL_SIZE - 66}`;
  for (const [name, style] of stylesByName) {
    const item = appendItem();
    drawCellBackground(appendShape(item, "svg", { viewBox, "aria-hidden": "true" }), style);
    item.append(name);
  }
}

/** @param {HTMLElement} figure */
function buildViewer(figure) {
  /** @type {GridView} */
  const view = JSON.parse(figure.dataset.view ?? "");
  delete figure.dataset.view;
  const template = getElement(document, "#viewer", HTMLTemplateElement).content;
  const viewer = getElement(document.importNode(template, true), ".viewer", HTMLElement);
  // A log element exists, possibly empty, exactly when code has run.
  const hasRun = figure.querySelector(".log") !== null;
  // Some cases, such as those about a graph's edges, have no route to draw; their verdict states the expected answer.
  const hasRoute = Boolean(view.actual ?? view.reference) || !hasRun;
  const geometry = view.graph ? new GraphGeometry(view, view.graph) : new GridGeometry(view);
  const boards = [new Board(view, geometry, "reference", hasRoute ? `Reference: ${view.title}` : "The case")];
  if (hasRoute && hasRun) boards.unshift(new Board(view, geometry, "actual", "Your answer"));
  boards[0].readout.hidden = !hasRoute;
  getElement(viewer, ".boards", HTMLElement).append(...boards.map((board) => board.element));
  addPlayer(viewer, boards);
  addCellSelection(viewer, boards, view);
  addToggles(viewer, figure, hasRoute);
  if (view.graph) viewer.querySelectorAll(".grid-only").forEach((toggle) => toggle.remove());
  addLegend(viewer, view);
  figure.prepend(viewer);
}

/** A page may hold dozens of views, so one in a closed `details` element is built when that is opened. */
function buildOpenViewers() {
  for (const figure of document.querySelectorAll("[data-view]")) {
    if (figure instanceof HTMLElement && !figure.closest("details:not([open])")) buildViewer(figure);
  }
}

document.addEventListener("toggle", buildOpenViewers, true);
buildOpenViewers();
