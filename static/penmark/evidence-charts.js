import { colour, diagonal, plain, ratio, ratioAxis, stored, sum } from "./chart-parts.js";

function thisCase(mark) {
  const at = Number(mark);
  const line = { type: "line", x0: at, x1: at, yref: "paper", y0: 0, y1: 0.94, line: { color: colour("--bs-body-color"), width: 2 } };
  const label = { x: at, yref: "paper", y: 0.94, yanchor: "bottom", text: "<b>This case</b>", showarrow: false };
  return mark ? { shapes: [line], annotations: [label] } : {};
}

export function trials({ source, mark }) {
  const { log10_lrs: x, same, different } = stored(source);
  const bars = (counts, name, tone, shape) => ({
    type: "bar", name, x, y: counts.map((count) => count / sum(counts)), customdata: x.map(ratio),
    marker: { color: colour(tone), pattern: { shape, bgcolor: colour(tone), fgcolor: colour("--surface"), size: 5 } },
    hovertemplate: "Ratio about %{customdata}: %{y:.1%}",
  });
  return {
    traces: [bars(different, "Different author", "--different", ""), bars(same, "Same author", "--same", "/")],
    layout: { bargap: 0.15, ...thisCase(mark) },
    x: { ...ratioAxis("Likelihood ratio", x), showgrid: false },
    y: { title: { text: "Share of trials" }, tickformat: ".0%" },
    rows: [["log10_lr", "same_author_trials", "different_author_trials"], ...x.map((each, i) => [each, same[i], different[i]])],
  };
}

export function tippett({ source, mark }) {
  const { log10_lrs: x, ...counts } = stored(source);
  const [same, different] = [counts.same, counts.different].map((own) => own.map((_, i) => sum(own.slice(i)) / sum(own)));
  const curve = (y, name, tone, dash) => ({
    type: "scatter", mode: "lines", name, x, y, customdata: x.map(ratio), line: { color: colour(tone), dash },
    hovertemplate: "About %{customdata} or more: %{y:.1%}",
  });
  return {
    traces: [curve(different, "Different author", "--different", "dot"), curve(same, "Same author", "--same", "solid")],
    layout: thisCase(mark),
    x: ratioAxis("Likelihood ratio", x),
    y: { title: { text: "Share at this ratio or above" }, tickformat: ".0%", range: [-0.02, 1.12] },
    rows: [["log10_lr", "same_author_share", "different_author_share"], ...x.map((each, i) => [each, same[i], different[i]])],
  };
}

export function strip({ source }) {
  const stretches = stored(source);
  const y = stretches.map((each) => each.log10_lr);
  const reach = Math.max(1, ...y.map(Math.abs)) * 1.1;
  return {
    traces: [{
      type: "bar", y, x: stretches.map((each) => (each.first_word + each.last_word) / 2),
      width: stretches.map((each) => 0.94 * (each.last_word - each.first_word)),
      marker: { color: y.map((each) => colour(each > 0 ? "--same" : "--different")) }, hoverinfo: "text",
      hovertext: stretches.map((each) => `LR ${ratio(each.log10_lr)}: ${plain(each.opening)}…`),
    }],
    layout: { margin: { t: 10, r: 10, b: 45, l: 55 } },
    x: { title: { text: "Word of the questioned text" }, showgrid: false },
    y: { ...ratioAxis("Likelihood ratio", [-2, 2]), range: [-reach, reach], zeroline: true },
    rows: [["first_word", "last_word", "opening", "log10_lr"], ...stretches.map((each) => [each.first_word, each.last_word, each.opening, each.log10_lr])],
  };
}

export function det({ source }) {
  const { det: points } = stored(source);
  const axis = (text) => ({
    title: { text }, range: [-3.2, 0.9], tickvals: [-3.09, -2.326, -1.645, -0.842, 0, 0.842], ticktext: ["0.1%", "1%", "5%", "20%", "50%", "80%"],
  });
  return {
    traces: [{
      type: "scatter", mode: "lines", x: points.map((each) => each[2]), y: points.map((each) => each[3]), customdata: points,
      line: { color: colour("--accent") }, hovertemplate: "%{customdata[0]:.1%} false alarms, %{customdata[1]:.1%} missed<extra></extra>",
    }],
    layout: diagonal(-3.2, 0.9),
    x: axis("Innocent writers taken for the author"),
    y: axis("True authors missed"),
    rows: [["false_alarms", "misses"], ...points.map((each) => each.slice(0, 2))],
  };
}

export function calibration({ source }) {
  const { log10_lrs: stated, same, different } = stored(source);
  // With fewer trials than this on either side, a point is mostly noise.
  const points = stated.flatMap((x, i) => (Math.min(same[i], different[i]) < 5 ? [] : [[x, Math.log10(same[i] / sum(same) / (different[i] / sum(different)))]]));
  return {
    traces: [{
      type: "scatter", mode: "markers", x: points.map(([x]) => x), y: points.map(([, y]) => y), marker: { color: colour("--accent"), size: 8 },
      hovertext: points.map(([x, y]) => `Stated ${ratio(x)}, observed ${ratio(y)}`), hoverinfo: "text",
    }],
    layout: diagonal(stated[0], stated.at(-1)),
    x: ratioAxis("Stated ratio", stated),
    y: ratioAxis("Observed ratio", stated),
    rows: [["stated_log10_lr", "observed_log10_lr"], ...points],
  };
}

export function map({ source }) {
  const places = stored(source);
  const names = places.map(([name]) => plain(name));
  return {
    traces: [{
      type: "scatter", mode: places.length > 25 ? "markers" : "markers+text", x: places.map((each) => each[1]), y: places.map((each) => each[2]),
      text: names, textposition: "top center", textfont: { size: 11 }, cliponaxis: false, hoverinfo: "text", marker: { color: colour("--accent"), size: 8, opacity: 0.8 },
    }],
    layout: {},
    x: { title: { text: "Largest difference between authors" } },
    y: { title: { text: "Second largest" } },
    rows: [["author", "x", "y"], ...places],
  };
}
