// The geometry of a graph drawn as nodes and edges.
/* global CELL_CENTER, CELL_SIZE, appendShape, buildArrowPath, drawCellText, getControlPoint */
/* exported GraphGeometry */

/** The fractions of an edge's length at which its weight may be drawn, in order of preference. */
const WEIGHT_FRACTIONS = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73];
/** A weight this far from every other shape is readable. */
const WEIGHT_CLEARANCE = 32;

/** @param {Point} from @param {Point} to */
const measureDistance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);

/** @implements {Geometry} */
class GraphGeometry {
  nodeRadius = 38;
  cellNoun = "node";

  /** @param {GridView} view @param {GraphLayout} layout */
  constructor(view, layout) {
    this.names = view.cells.map((kind) => view.kinds[kind].text);
    this.edges = layout.edges;
    this.centers = layout.points.map(([x, y]) => /** @type {Point} */ ([(x + 0.6) * CELL_SIZE, (y + 0.6) * CELL_SIZE]));
    const [width, height] = [0, 1].map((axis) => Math.max(...this.centers.map((center) => center[axis])) + 0.6 * CELL_SIZE);
    this.viewBox = `0 0 ${width} ${height}`;
    this.className = width > 14 * CELL_SIZE ? "graph large" : "graph";
    this.maxWidthRem = (3.5 * width) / CELL_SIZE;
    this.summary = `${this.names.length} nodes and ${this.edges.length} edges`;
    this.weightPoints = this.positionWeights();
  }

  /** @param {number} node */
  getCenter(node) {
    return this.centers[node];
  }

  /** @param {number} node */
  formatCell(node) {
    return this.names[node];
  }

  /** Returns the nearest node in `direction`, counting sideways distance twice. @param {number} node @param {Point} direction */
  findNeighbor(node, [directionX, directionY]) {
    const distances = this.centers.map(([x, y]) => {
      const [offsetX, offsetY] = [x - this.centers[node][0], y - this.centers[node][1]];
      const forward = offsetX * directionX + offsetY * directionY;
      return forward > 0 ? forward + 2 * Math.abs(offsetX * directionY - offsetY * directionX) : Infinity;
    });
    const minimum = Math.min(...distances);
    return minimum < Infinity ? distances.indexOf(minimum) : undefined;
  }

  /** Opposite directed edges are curved apart; a path follows its edges. @param {number} from @param {number} to */
  getCurvature(from, to) {
    /** @param {number} source @param {number} target */
    const hasEdge = (source, target) => this.edges.some((edge) => edge.source === source && edge.target === target);
    return hasEdge(from, to) && hasEdge(to, from) ? 48 / measureDistance(this.centers[from], this.centers[to]) : 0;
  }

  /** @param {GraphEdge} edge @param {number[]} fractions @returns {Point[]} */
  sampleEdge({ source, target }, fractions) {
    const [from, to] = [this.centers[source], this.centers[target]];
    const control = getControlPoint(from, to, this.getCurvature(source, target));
    /** @param {number} t @param {number} axis */
    const interpolate = (t, axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * to[axis];
    return fractions.map((t) => [interpolate(t, 0), interpolate(t, 1)]);
  }

  /** Returns, for each edge, a point that is clear of the nodes, the other edges and the earlier weights. */
  positionWeights() {
    const fractions = Array.from({ length: 24 }, (_, index) => (index + 0.5) / 24);
    const samples = this.edges.map((edge) => this.sampleEdge(edge, fractions));
    /** @type {Point[]} */
    const weightPoints = [];
    this.edges.forEach((edge, index) => {
      const otherSamples = samples.filter((_, other) => other !== index).flat();
      const candidates = this.sampleEdge(edge, WEIGHT_FRACTIONS);
      const clearances = candidates.map((point) =>
        Math.min(
          WEIGHT_CLEARANCE,
          ...otherSamples.map((sample) => measureDistance(point, sample)),
          ...this.centers.map((center) => measureDistance(point, center) - this.nodeRadius - 10),
          ...weightPoints.map((other) => measureDistance(point, other) - WEIGHT_CLEARANCE),
        ),
      );
      weightPoints.push(candidates[clearances.indexOf(Math.max(...clearances))]);
    });
    return weightPoints;
  }

  /** @param {Board} board */
  drawBackground(board) {
    for (const { source, target, is_directed } of this.edges) {
      const [from, to] = [this.centers[source], this.centers[target]];
      const path = is_directed ? buildArrowPath(from, to, this.getCurvature(source, target), this.nodeRadius) : `M${from}L${to}`;
      appendShape(board.svg, "path", { d: path, class: "graph-edge" });
    }
    this.names.forEach((name, node) => {
      const layer = board.appendCellLayer(board.svg, node);
      appendShape(layer, "circle", { ...CELL_CENTER, r: this.nodeRadius, class: "graph-node" });
      drawCellText(layer, name, "cell-text");
    });
  }

  /** The weights are drawn over the path. @param {Board} board */
  drawForeground(board) {
    this.weightPoints.forEach(([x, y], index) => {
      appendShape(board.svg, "text", { x, y, class: "weight" }).textContent = this.edges[index].text;
    });
  }
}
