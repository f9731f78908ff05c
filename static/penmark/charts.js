// Each figure gives its traces and layout, and the rows that its Download button saves.
import { colour } from "./chart-parts.js";
import * as evidence from "./evidence-charts.js";
import * as kinds from "./kind-charts.js";
import * as lab from "./lab-charts.js";
import * as leads from "./lead-charts.js";
import { job } from "./live.js";
import * as passages from "./passage-charts.js";

await new Promise((onload) => {
  document.head.append(Object.assign(document.createElement("script"), { src: document.body.dataset.plotly, onload }));
});

const figure = (element) => ({ ...evidence, ...kinds, ...lab, ...leads, ...passages })[element.dataset.chart](element.dataset);

export function draw(element) {
  const waiting = element.closest("[data-needs]");
  if (waiting && (waiting.hidden = !job.reports[waiting.dataset.needs])) return;
  const { traces, layout, x, y, height, clicked } = figure(element);
  element.style.height = height ? `${height}px` : "";
  const axis = { gridcolor: colour("--bs-border-color"), zeroline: false, automargin: true, fixedrange: true };
  Plotly.react(element, traces, {
    paper_bgcolor: "transparent", plot_bgcolor: "transparent", margin: { t: 30, r: 10, b: 45, l: 55 },
    font: { family: getComputedStyle(element).fontFamily, color: colour("--bs-body-color") },
    hoverlabel: { bgcolor: colour("--surface") }, legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    height, xaxis: { ...axis, ...x }, yaxis: { ...axis, ...y }, ...layout,
  }, { displayModeBar: false, showSendToCloud: false, responsive: true });
  element.removeAllListeners("plotly_click");
  if (clicked) element.on("plotly_click", ({ points }) => clicked(element, points[0]));
}

const drawAll = (selector) => document.querySelectorAll(selector).forEach(draw);
document.addEventListener("theme", () => drawAll("[data-chart]"));
// Only the charts whose events came: a large matrix or a row of images is slow to draw.
document.addEventListener("job", ({ detail: names }) => {
  if (names.has("state") || names.has("metric")) drawAll("[data-chart=curves]");
  if (names.has("state") || names.has("confusion")) drawAll("#confusion");
  for (const name of names) drawAll(`[data-needs=${name}] [data-chart]`);
});
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => target.matches?.("[data-chart]") && Plotly.purge(target));

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-option]")) return;
  const chart = target.closest("figure").querySelector("[data-chart]");
  chart.dataset[target.dataset.option] = target.value;
  draw(chart);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-download]")) return;
  // A spreadsheet would run a name that starts like a formula.
  const cell = (value) => (typeof value === "string" ? `"${value.replace(/(^|[;\t\r\n])(?=\s*"*[=+\-@])/g, "$&'").replaceAll('"', '""')}"` : value);
  const { rows } = figure(target.closest("figure").querySelector("[data-chart]"));
  const file = new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell)}\r\n`)], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: target.dataset.download }).click();
});
