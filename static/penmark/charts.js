// Each figure gives its traces and layout, and the rows that its Download button saves.
import { colour } from "./chart-parts.js";
import * as evidence from "./evidence-charts.js";
import * as lab from "./lab-charts.js";

await new Promise((onload) => {
  document.head.append(Object.assign(document.createElement("script"), { src: document.body.dataset.plotly, onload }));
});

const figure = (element) => ({ ...evidence, ...lab })[element.dataset.chart](element.dataset);

export function draw(element) {
  const { traces, layout, x, y } = figure(element);
  const axis = { gridcolor: colour("--bs-border-color"), zeroline: false, automargin: true, fixedrange: true };
  Plotly.react(element, traces, {
    paper_bgcolor: "transparent", plot_bgcolor: "transparent", margin: { t: 30, r: 10, b: 45, l: 55 },
    font: { family: getComputedStyle(element).fontFamily, color: colour("--bs-body-color") },
    hoverlabel: { bgcolor: colour("--surface") }, legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    xaxis: { ...axis, ...x }, yaxis: { ...axis, ...y }, ...layout,
  }, { displayModeBar: false, showSendToCloud: false, responsive: true });
}

for (const name of ["job", "theme"]) {
  document.addEventListener(name, () => document.querySelectorAll("[data-chart]").forEach(draw));
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-download]")) return;
  // A spreadsheet would run a name that starts like a formula.
  const cell = (value) => (typeof value === "string" ? `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"` : value);
  const { rows } = figure(target.closest("figure").querySelector("[data-chart]"));
  const file = new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell)}\r\n`)], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: target.dataset.download }).click();
});
