// Turns figures into Markdown.

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * A figure that wasn't measured is a dash.
 * @param {number | undefined} value
 * @param {number} digits
 */
export function figure(value, digits) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return Number.isFinite(value) ? Number(value).toLocaleString("en", options) : "–";
}

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
export function markdown(header, rows) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(" | ")} |`;
  return [line(header), `|---|${"--:|".repeat(header.length - 1)}`, ...rows.map(line)].join("\n");
}
