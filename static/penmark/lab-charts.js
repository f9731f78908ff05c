import { colour, plain } from "./chart-parts.js";
import { job } from "./live.js";

export function curves({ names, title }) {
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

export function confusion() {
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
