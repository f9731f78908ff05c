// Each figure gives its traces and layout, and the rows that its Download button saves.
import { job } from "./live.js";

await new Promise((onload) => {
  document.head.append(Object.assign(document.createElement("script"), { src: document.body.dataset.plotly, onload }));
});

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const stored = (id) => JSON.parse(document.getElementById(id).textContent);
// Plotly reads tags in a label.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function ratio(log10) {
  const times = Number((10 ** Math.abs(log10)).toPrecision(2)).toLocaleString("en");
  return log10 < 0 ? `1/${times}` : times;
}

function trials({ source, mark }) {
  const { log10_lrs: x, same, different } = stored(source);
  const bars = (counts, name, tone, shape) => ({
    type: "bar", name, x, y: counts.map((count) => count / sum(counts)), customdata: x.map(ratio),
    marker: { color: colour(tone), pattern: { shape, bgcolor: colour(tone), fgcolor: colour("--surface"), size: 5 } },
    hovertemplate: "Ratio about %{customdata}: %{y:.1%}",
  });
  const ticks = x.at(-1) - x[0] > 2.5 ? [-6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6] : [0.1, 1 / 3, 1, 3, 10, 30].map(Math.log10);
  const at = Number(mark);
  const line = { type: "line", x0: at, x1: at, yref: "paper", y0: 0, y1: 0.94, line: { color: colour("--bs-body-color"), width: 2 } };
  const label = { x: at, yref: "paper", y: 0.94, yanchor: "bottom", text: "<b>This case</b>", showarrow: false };
  return {
    traces: [bars(different, "Different author", "--different", ""), bars(same, "Same author", "--same", "/")],
    layout: { bargap: 0.15, ...(mark && { shapes: [line], annotations: [label] }) },
    x: { title: { text: "Likelihood ratio" }, tickvals: ticks, ticktext: ticks.map(ratio), showgrid: false },
    y: { title: { text: "Share of trials" }, tickformat: ".0%" },
    rows: [["log10_lr", "same_author_trials", "different_author_trials"], ...x.map((each, i) => [each, same[i], different[i]])],
  };
}

function curves({ names, title }) {
  const steps = job.metrics.map((point) => point.step);
  const series = names.split(",");
  return {
    traces: series.map((name, i) => ({
      type: "scatter", mode: "lines+markers", x: steps, y: job.metrics.map((point) => point.values[name]),
      name: name[0].toUpperCase() + name.slice(1).replaceAll("_", " "),
      line: { color: colour(i ? "--same" : "--different"), dash: i ? "solid" : "dot" }, marker: { size: 5 },
    })),
    layout: { hovermode: "x unified", showlegend: true },
    x: { title: { text: "Epoch" }, range: [0.5, Math.max(5, steps.length) + 0.5], ...(steps.length < 12 && { dtick: 1 }) },
    y: { title: { text: title }, rangemode: "tozero", hoverformat: ".3f" },
    rows: [["epoch", ...series], ...job.metrics.map((point) => [point.step, ...series.map((name) => point.values[name])])],
  };
}

function confusion() {
  const { epoch, ...reported } = job.reports.confusion ?? { authors: [] };
  const order = [...reported.authors.keys()].sort((a, b) => reported.authors[a].localeCompare(reported.authors[b]));
  const authors = order.map((i) => reported.authors[i]);
  const counts = order.map((i) => order.map((j) => reported.counts[i][j]));
  const names = authors.map(plain);
  // By number, because Plotly would take names such as "2021" for values.
  const axis = (text) => ({
    title: { text, standoff: 14 }, tickvals: names.map((_, i) => i), showgrid: false,
    ticktext: authors.map((name) => plain([...name].length > 24 ? `${[...name].slice(0, 23).join("")}…` : name)),
  });
  return {
    traces: counts.length ? [{
      type: "heatmap", z: counts, zmin: 0, xgap: 1, ygap: 1, showscale: names.length > 20,
      colorscale: [[0, colour("--bs-tertiary-bg")], [1, colour("--accent")]], texttemplate: names.length > 20 ? "" : "%{z}",
      hovertext: counts.map((row, i) => row.map((count, j) => `${count} by ${names[i]}, given to ${names[j]}`)), hoverinfo: "text",
    }] : [],
    layout: { meta: { epoch } },
    x: axis(epoch ? `Named by the model, after epoch ${epoch}` : "Named by the model"),
    y: { ...axis("True author"), autorange: "reversed" },
    rows: [["true author", ...authors], ...counts.map((row, i) => [authors[i], ...row])],
  };
}

const figure = (element) => ({ trials, curves, confusion })[element.dataset.chart](element.dataset);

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
