// The geometry of a grid.
/* global CELL_SIZE, appendShape, drawCellBackground, drawCellText */
/* exported GridGeometry */

/** @implements {Geometry} */
class GridGeometry {
  nodeRadius = 27;
  cellNoun = "tile";

  /** @param {GridView} view */
  constructor(view) {
    this.columnCount = view.column_count;
    this.rowCount = view.cells.length / view.column_count;
    this.maxDimension = Math.max(this.columnCount, this.rowCount);
    this.margin = 35 + 3 * this.maxDimension;
    const [width, height] = [this.columnCount, this.rowCount].map((count) => count * CELL_SIZE + this.margin + 10);
    this.viewBox = `${-this.margin} ${-this.margin} ${width} ${height}`;
    this.className = this.columnCount > 16 ? "large" : "";
    this.maxWidthRem = 2 + Math.min(4.25, 56 / this.maxDimension) * this.columnCount;
    this.summary = `${this.rowCount} rows and ${this.columnCount} columns`;
  }

  /** @param {number} cell @returns {[number, number]} Its row and column. */
  getPosition(cell) {
    return [Math.floor(cell / this.columnCount), cell % this.columnCount];
  }

  /** @param {number} cell @returns {Point} */
  getCenter(cell) {
    const [row, col] = this.getPosition(cell);
    return [(col + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE];
  }

  /** @param {number} cell */
  formatCell(cell) {
    return `(${this.getPosition(cell)})`;
  }

  /** @param {number} cell @param {Point} direction */
  findNeighbor(cell, [columnOffset, rowOffset]) {
    const [row, col] = this.getPosition(cell);
    const isInside = row + rowOffset >= 0 && row + rowOffset < this.rowCount && col + columnOffset >= 0 && col + columnOffset < this.columnCount;
    return isInside ? cell + rowOffset * this.columnCount + columnOffset : undefined;
  }

  /** An arrow is curved if it skips cells or is retraced. @param {number} from @param {number} to @param {boolean} isRetraced */
  getCurvature(from, to, isRetraced) {
    const [[row0, col0], [row1, col1]] = [this.getPosition(from), this.getPosition(to)];
    const length = Math.hypot(row1 - row0, col1 - col0);
    return length >= 2 ? Math.min(0.9 / length, 0.3) : isRetraced ? 0.2 : 0;
  }

  /** @param {Board} board */
  drawBackground(board) {
    this.drawAxes(board.svg);
    const { cells, kinds } = board.view;
    cells.forEach((kind, cell) => {
      const layer = board.appendCellLayer(board.svg, cell);
      drawCellBackground(layer, kinds[kind].style);
      drawCellText(layer, kinds[kind].text, "cell-text");
    });
  }

  /** Labels the rows and columns, which messages refer to. @param {Element} svg */
  drawAxes(svg) {
    const [margin, stride] = [this.margin, Math.ceil(this.maxDimension / 20)];
    /** @param {number} number @param {number} x @param {number} y */
    const drawTick = (number, x, y) => {
      const label = appendShape(svg, "text", { x, y, class: "axis" });
      label.textContent = String(number);
      label.style.fontSize = `${margin * 0.42}px`;
    };
    for (let col = 0; col < this.columnCount; col += stride) drawTick(col, (col + 0.5) * CELL_SIZE, -margin / 2);
    for (let row = 0; row < this.rowCount; row += stride) drawTick(row, -margin / 2, (row + 0.5) * CELL_SIZE);
  }
}
