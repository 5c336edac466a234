"use strict";
// Sorts a table by any column, and filters its rows by a search term.

const collator = new Intl.Collator(undefined, { numeric: true });

/** A tick in the grid is 100%, and a word such as "missing" is no number. @param {string} text */
function parseCellValue(text) {
  return text === "✓" ? 100 : parseFloat(text);
}

/** Rows with no value come last in both directions. @param {HTMLTableElement} table @param {HTMLTableCellElement} heading */
function sortByColumn(table, heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const isNumeric = heading.classList.contains("number");
  const body = table.tBodies[0];
  const entries = [...body.rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent.trim();
    const value = parseCellValue(text);
    return { row, text, value, isBlank: isNumeric ? Number.isNaN(value) : text === "" };
  });
  entries.sort((left, right) => {
    if (left.isBlank || right.isBlank) return Number(left.isBlank) - Number(right.isBlank);
    return direction * (isNumeric ? left.value - right.value : collator.compare(left.text, right.text));
  });
  // Emptying the table first avoids a layout change for each row that moves.
  body.replaceChildren();
  body.append(...entries.map((entry) => entry.row));
}

for (const table of document.querySelectorAll("table")) {
  if (!table.classList.contains("sortable")) continue;
  for (const heading of table.rows[0].cells) {
    if (heading.classList.contains("unsorted")) continue;
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => sortByColumn(table, heading));
  }
  const search = table.closest("section")?.querySelector("input");
  search?.addEventListener("input", () => {
    const query = search.value.trim().toLowerCase();
    for (const row of table.tBodies[0].rows) row.hidden = !row.textContent.toLowerCase().includes(query);
  });
}
