// The curves of runs and searches.
import { colour, diagonal, plain, stored, tone } from "./chart-parts.js";
import { job } from "./live.js";

const worded = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const SHARE = { tickformat: ".0%", hoverformat: ".1%" };

function line(metrics, key, name, style) {
  const points = metrics.filter((point) => key in point.values);
  return {
    type: "scatter", mode: points.length > 60 ? "lines" : "lines+markers", name, line: style, marker: { size: 5 },
    x: points.map((point) => point.step), y: points.map((point) => point.values[key]),
  };
}

function lines(traces, step, title, names) {
  const last = Math.max(5, ...traces.map((trace) => trace.x.at(-1) ?? 0));
  return {
    traces,
    layout: { hovermode: "x unified", showlegend: true },
    x: { title: { text: step }, range: [0.5, last + 0.5], ...(last < 12 && { dtick: 1 }) },
    y: { title: { text: title }, rangemode: "tozero", ...(/accuracy/i.test(title) ? SHARE : { hoverformat: ".3f" }) },
    rows: [["curve", "step", "value"], ...traces.flatMap((trace, i) => trace.x.map((x, j) => [names[i], x, trace.y[j]]))],
  };
}

export function curves({ names, title, step }) {
  const keys = names.split(",");
  // The first half are dotted, and each shares a colour with its counterpart where there are several pairs.
  const half = keys.length / 2;
  const style = (i) => ({ color: half > 1 ? tone(i % half) : colour(i ? "--same" : "--different"), dash: i < half ? "dot" : "solid" });
  return lines(keys.map((key, i) => line(job.metrics, key, worded(key), style(i))), step, title, keys);
}

function overlaid(source, key) {
  const runs = stored(source);
  const traces = runs.map((run, i) => line(run.metrics, key, plain(run.name), { color: tone(i) }));
  return lines(traces, "Epoch, or step of an evolution", worded(key), runs.map((run) => run.name));
}

export const accuracies = ({ source }) => overlaid(source, "validation_accuracy");
export const losses = ({ source }) => overlaid(source, "validation_loss");

function operating(runs, showlegend) {
  const axis = (text) => ({ title: { text }, range: [-0.02, 1.02], ...SHARE });
  return {
    traces: runs.map(({ name, roc: points }, i) => ({
      type: "scatter", mode: "lines", name: plain(name), x: points.map(([x]) => x), y: points.map(([, y]) => y), line: { color: tone(i) },
    })),
    layout: { showlegend, ...diagonal(0, 1) },
    x: axis("Innocent writers taken for the author"),
    y: axis("True authors found"),
    rows: [["run", "false_alarms", "hits"], ...runs.flatMap((run) => run.roc.map((point) => [run.name, ...point]))],
  };
}

export const roc = ({ source }) => operating([{ name: "This run", roc: stored(source).roc }], false);
export const rocs = ({ source }) => operating(stored(source), true);

export function attempts({ source }) {
  const { runs } = stored(source);
  const described = (changes) => Object.entries(changes).map(([name, value]) => `${name}=${value}`);
  const points = (name, pruned, marker) => {
    const own = runs.filter((run) => run[2] === pruned);
    return {
      type: "scatter", mode: "markers", name, marker: { size: 9, ...marker }, x: own.map((run) => run[0]), y: own.map((run) => run[1]),
      hovertext: own.map((run) => described(run[3]).map(plain).join("<br>")), hoverinfo: "y+text",
    };
  };
  return {
    traces: [points("Finished", false, { color: colour("--accent") }), points("Pruned", true, { color: colour("--bs-secondary-color"), symbol: "x" })],
    layout: {},
    x: { title: { text: "Run" }, ...(runs.length < 16 && { dtick: 1 }) },
    y: { title: { text: "Validation accuracy" }, ...SHARE },
    rows: [["run", "validation_accuracy", "pruned", "settings"], ...runs.map((run) => [...run.slice(0, 3), described(run[3]).join(" ")])],
  };
}

export function effects({ source }) {
  const gaps = stored(source).effects;
  return {
    traces: [{ type: "bar", orientation: "h", width: 0.5, y: gaps.map(([name]) => name), x: gaps.map(([, gap]) => 100 * gap), marker: { color: colour("--accent") }, hovertemplate: "%{x:.1f} points<extra></extra>" }],
    layout: {},
    x: { title: { text: "Points of validation accuracy" }, rangemode: "nonnegative" },
    y: { title: { text: "Setting", standoff: 12 }, autorange: "reversed" },
    rows: [["setting", "gap"], ...gaps],
  };
}
