// What only some kinds report: chaos game images, and the genetic heuristic's histogram and sweep.
import { colour, plain, short, stored } from "./chart-parts.js";
import { job } from "./live.js";

const SIDE = 128;
const GAP = 10;
const marker = (line) => ({ shapes: [{ type: "line", line: { color: colour("--bs-body-color"), width: 1.5, dash: "dash" }, ...line }] });

export function images() {
  const { images: shown, validation } = job.reports;
  const names = shown.map(({ author }) => stored("names")[validation.authors[author]]);
  const sorts = shown[0].generated ? ["real", "generated"] : ["real"];
  const pictures = sorts.flatMap((sort, row) => shown.map((each, column) => {
    const bytes = Uint8Array.from(atob(each[sort]), (letter) => letter.charCodeAt(0));
    return { sort, row, column, z: Array.from({ length: SIDE }, (_, y) => [...bytes.subarray(y * SIDE, (y + 1) * SIDE)]) };
  }));
  const axis = (text, labels) => ({
    title: { text, standoff: 12 }, tickvals: labels.map((_, i) => i * (SIDE + GAP) + SIDE / 2), ticktext: labels, showgrid: false, constrain: "domain",
  });
  return {
    traces: pictures.map(({ z, row, column }) => ({
      type: "heatmap", z, x0: column * (SIDE + GAP), y0: row * (SIDE + GAP), dx: 1, dy: 1, zmin: 0, zmax: 255,
      colorscale: [[0, "#fff"], [1, "#101528"]], showscale: false, hoverinfo: "skip",
    })),
    height: 100 + 190 * sorts.length,
    layout: { margin: { t: 10, r: 10, b: 45, l: 55 } },
    x: axis("Author", names.map(short)),
    y: { ...axis("Image", sorts), autorange: "reversed", scaleanchor: "x" },
    rows: [["author", "image", "row", ...Array(SIDE).keys()], ...pictures.flatMap(({ z, sort, column }) => z.map((row, y) => [names[column], sort, y, ...row]))],
  };
}

export function histogram() {
  const { names, shares, threshold } = job.reports.histogram;
  const order = [...names.keys()].sort((a, b) => shares[b] - shares[a]);
  return {
    traces: [{
      type: "bar", y: order.map((i) => shares[i]), x0: 1, hovertext: order.map((i) => plain(names[i])), hoverinfo: "y+text",
      marker: { color: order.map((i) => colour(shares[i] >= threshold - 1e-3 ? "--accent" : "--faint")), line: { width: 0 } },
    }],
    layout: { bargap: 0, hovermode: "x", ...marker({ xref: "paper", x0: 0, x1: 1, y0: threshold, y1: threshold }) },
    x: { title: { text: "Features, the most used first" }, showgrid: false },
    y: { title: { text: "Share of masks" }, tickformat: ".0%", range: [0, 1.03] },
    rows: [["feature", "share_of_masks"], ...order.map((i) => [names[i], shares[i]])],
  };
}

export function sweep() {
  const { accuracy, used, threshold } = job.reports.sweep;
  const x = accuracy.map((_, step) => step / 100);
  const curve = (name, y, tone, dash) => ({ type: "scatter", mode: "lines", name, x, y, line: { color: colour(tone), dash, shape: "hv" } });
  return {
    traces: [curve("Validation accuracy", accuracy, "--same", "solid"), curve("Features used", used.map((count) => count / used[0]), "--different", "dot")],
    layout: { hovermode: "x unified", ...marker({ yref: "paper", y0: 0, y1: 1, x0: threshold, x1: threshold }) },
    x: { title: { text: "Threshold" }, tickformat: ".0%" },
    y: { title: { text: "Share" }, tickformat: ".0%", hoverformat: ".1%", range: [0, 1.03] },
    rows: [["threshold", "validation_accuracy", "features"], ...x.map((each, i) => [each, accuracy[i], used[i]])],
  };
}
