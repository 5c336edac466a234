"use strict";
// Draws a grid or a graph with one path on it. The view types mirror src/assignment/view.
/* exported Board, CELL_CENTER, CELL_SIZE, appendShape, buildArrowPath, drawCellBackground, drawCellText, getControlPoint */

/**
 * @typedef {{ light_color: string, dark_color: string, emblem: { name: string, path: string } | null }} CellStyle
 * @typedef {{ style: CellStyle, text: string, description: string }} CellKind
 * @typedef {{ cell: number, text: string, name: string }} Marker
 * @typedef {{ cells: number[], cumulative_values: number[][], first_error_index: number | null }} PathOverlay
 * @typedef {[number, number]} Point
 * @typedef {{ source: number, target: number, text: string, is_directed: boolean }} GraphEdge
 * @typedef {{ points: Point[], edges: GraphEdge[] }} GraphLayout
 * @typedef {{ title: string, column_count: number, graph: GraphLayout | null, kinds: CellKind[], cells: number[], markers: Marker[],
 *   is_visit_order: boolean, metric_names: string[], actual: PathOverlay | null, reference: PathOverlay | null }} GridView
 */

/**
 * Everything in which a grid and a graph differ.
 * @typedef {object} Geometry
 * @property {string} className
 * @property {string} viewBox
 * @property {number} maxWidthRem
 * @property {number} nodeRadius
 * @property {string} summary The dimensions, for screen readers.
 * @property {string} cellNoun
 * @property {(cell: number) => Point} getCenter
 * @property {(cell: number) => string} formatCell
 * @property {(cell: number, direction: Point) => number | undefined} findNeighbor
 * @property {(from: number, to: number, isRetraced: boolean) => number} getCurvature
 * @property {(board: Board) => void} drawBackground
 * @property {(board: Board) => void} [drawForeground]
 */

/** The side length of a cell, in SVG user units. */
const CELL_SIZE = 100;
const CELL_CENTER = { cx: CELL_SIZE / 2, cy: CELL_SIZE / 2 };

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function appendShape(parent, name, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  return parent.appendChild(shape);
}

/**
 * Draws `text` at the centre of a cell. The font size decreases with its length.
 * @param {Element} parent @param {string} text @param {string} className
 */
function drawCellText(parent, text, className) {
  const label = appendShape(parent, "text", { x: CELL_SIZE / 2, y: CELL_SIZE / 2, class: className });
  label.textContent = text;
  if (text.length > 1) label.style.fontSize = `calc(var(--text-scale, 1) * ${Math.max(13, 88 / (text.length + 1))}px)`;
}

/** @param {Element} parent @param {CellStyle} style */
function drawCellBackground(parent, style) {
  const background = appendShape(parent, "rect", { width: CELL_SIZE, height: CELL_SIZE, class: "cell" });
  // The Content-Security-Policy blocks `style` attributes, but not changes through the CSSOM.
  background.style.setProperty("--light-fill", style.light_color);
  background.style.setProperty("--dark-fill", style.dark_color);
  if (style.emblem) appendShape(parent, "path", { d: style.emblem.path, class: "emblem" });
}

/**
 * Returns the control point of a quadratic curve that bends to its left by `curvature` times its length.
 * @param {Point} from @param {Point} to @param {number} curvature @returns {Point}
 */
function getControlPoint([x0, y0], [x1, y1], curvature) {
  return [(x0 + x1) / 2 + (y1 - y0) * curvature, (y0 + y1) / 2 - (x1 - x0) * curvature];
}

/**
 * Returns the SVG path data of an arrow that ends at the node of `radius` around `to`.
 * @param {Point} from @param {Point} to @param {number} curvature @param {number} radius
 */
function buildArrowPath(from, to, curvature, radius) {
  const [x, y] = getControlPoint(from, to, curvature);
  const reverseAngle = Math.atan2(y - to[1], x - to[0]);
  const [tipX, tipY] = [to[0] + (radius + 6) * Math.cos(reverseAngle), to[1] + (radius + 6) * Math.sin(reverseAngle)];
  const headAngles = [reverseAngle - 0.55, reverseAngle + 0.55];
  const [left, right] = headAngles.map((angle) => [tipX + 16 * Math.cos(angle), tipY + 16 * Math.sin(angle)]);
  return `M${from}Q${x} ${y} ${tipX} ${tipY}M${left}L${tipX} ${tipY}L${right}`;
}

class Board {
  /** @param {GridView} view @param {Geometry} geometry @param {"actual" | "reference"} pathKey @param {string} title */
  constructor(view, geometry, pathKey, title) {
    this.view = view;
    this.geometry = geometry;
    this.overlay = view[pathKey];

    this.element = document.createElement("figure");
    this.element.className = `board ${pathKey} ${geometry.className}`;
    this.element.style.setProperty("--max-width", `${geometry.maxWidthRem}rem`);
    this.element.appendChild(document.createElement("figcaption")).textContent = title;
    this.svg = appendShape(this.element, "svg", {
      viewBox: geometry.viewBox,
      tabindex: 0,
      role: "application",
      "aria-label": `${title}, on ${geometry.summary}. Arrow keys choose a ${geometry.cellNoun}.`,
    });
    this.readout = this.element.appendChild(document.createElement("p"));
    this.readout.className = "readout";

    geometry.drawBackground(this);
    this.steps = this.drawPath();
    const radius = geometry.nodeRadius + 2;
    this.currentNode = appendShape(this.svg, "circle", { ...CELL_CENTER, r: radius, class: "current-node invisible" });
    geometry.drawForeground?.(this);
    this.drawMarkers();
    this.selection = appendShape(this.svg, "rect", { width: CELL_SIZE, height: CELL_SIZE, class: "selection invisible" });
  }

  /** @param {Element} shape @param {number} cell */
  moveToCell(shape, cell) {
    const [x, y] = this.geometry.getCenter(cell);
    shape.setAttribute("transform", `translate(${x - CELL_SIZE / 2} ${y - CELL_SIZE / 2})`);
    shape.classList.remove("invisible");
  }

  /** @param {Element} parent @param {number} cell */
  appendCellLayer(parent, cell) {
    const layer = appendShape(parent, "g");
    this.moveToCell(layer, cell);
    return layer;
  }

  /** @returns {Element[][]} For each step, the shapes that it adds. */
  drawPath() {
    const { view, geometry } = this;
    const cells = this.overlay?.cells ?? [];
    const [edgeLayer, nodeLayer] = [appendShape(this.svg, "g"), appendShape(this.svg, "g")];
    const traversedEdges = new Set(cells.map((cell, index) => `${cells[index - 1]} ${cell}`));
    return cells.map((cell, index) => {
      const node = this.appendCellLayer(nodeLayer, cell);
      appendShape(node, "circle", { ...CELL_CENTER, r: geometry.nodeRadius, class: "path-node" });
      if (view.is_visit_order) drawCellText(node, String(index + 1), "order");
      else drawCellText(node, view.kinds[view.cells[cell]].text, "cell-text");
      const from = cells[index - 1];
      if (view.is_visit_order || index === 0 || from === cell) return [node];
      const curvature = geometry.getCurvature(from, cell, traversedEdges.has(`${cell} ${from}`));
      const arrowPath = buildArrowPath(geometry.getCenter(from), geometry.getCenter(cell), curvature, geometry.nodeRadius);
      return [node, appendShape(edgeLayer, "path", { d: arrowPath, class: "path-edge" })];
    });
  }

  drawMarkers() {
    /** @type {Map<number, number>} */
    const badgeCounts = new Map();
    /** @param {number} cell @param {string} text @param {string} className */
    const drawBadge = (cell, text, className) => {
      const badgeIndex = badgeCounts.get(cell) ?? 0;
      badgeCounts.set(cell, badgeIndex + 1);
      const [x, y] = [2 + 66 * (badgeIndex % 2), 2 + 66 * Math.floor(badgeIndex / 2)];
      const layer = appendShape(this.appendCellLayer(this.svg, cell), "g", { class: className });
      appendShape(layer, "rect", { x, y, width: 30, height: 30, rx: 8 });
      appendShape(layer, "text", { x: x + 15, y: y + 15 }).textContent = text;
    };
    for (const marker of this.view.markers) drawBadge(marker.cell, marker.text, "badge");
    const errorCell = this.overlay?.cells[this.overlay.first_error_index ?? -1];
    if (errorCell !== undefined) drawBadge(errorCell, "✗", "badge wrong");
  }

  /** Shows the path up to `step`, or all of it if it is shorter. @param {number} step */
  showStep(step) {
    const { overlay, view } = this;
    if (!overlay?.cells.length) {
      this.readout.textContent = "no route";
      return;
    }
    const lastIndex = overlay.cells.length - 1;
    const stepIndex = Math.min(step, lastIndex);
    this.steps.forEach((shapes, index) => shapes.forEach((shape) => shape.classList.toggle("invisible", index > stepIndex)));
    this.moveToCell(this.currentNode, overlay.cells[stepIndex]);
    const progress = view.is_visit_order ? `visit ${stepIndex + 1} of ${lastIndex + 1}` : `step ${stepIndex} of ${lastIndex}`;
    const errorLabel = stepIndex === overlay.first_error_index ? " ✗ wrong here" : "";
    const values = overlay.cumulative_values[stepIndex] ?? [];
    const metrics = values.map((value, index) => `${view.metric_names[index]} ${+value.toFixed(2)}`);
    this.readout.textContent = `${progress}, at ${this.geometry.formatCell(overlay.cells[stepIndex])}${errorLabel}\n${metrics.join(" · ")}`;
  }

  /** @param {MouseEvent} event @returns {number | undefined} The cell under the pointer. */
  findPointerCell(event) {
    const screenToSvg = /** @type {SVGSVGElement} */ (this.svg).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screenToSvg);
    const cell = this.view.cells.findIndex((_, index) => {
      const [centerX, centerY] = this.geometry.getCenter(index);
      return Math.max(Math.abs(x - centerX), Math.abs(y - centerY)) <= CELL_SIZE / 2;
    });
    return cell < 0 ? undefined : cell;
  }
}
