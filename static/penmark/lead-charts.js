import { colour, plain, ratio, ratioAxis, short, stored } from "./chart-parts.js";

const SYMBOLS = { calibrated: "circle", screening: "circle-open", declined: "x" };

export function timeline({ source }) {
  const { points, change } = stored(source);
  const y = points.map((each) => each.log10_lr);
  const reach = Math.max(1, ...y.map(Math.abs)) * 1.25;
  const ink = colour("--bs-body-color");
  // By message and not by date, since a takeover's messages may all come within an hour.
  const ticked = points.filter((_, i) => i % Math.ceil(points.length / 8) === 0);
  return {
    traces: [{
      type: "scatter", mode: "lines+markers", x: points.map((each) => each.message), y, line: { color: colour("--bs-secondary-color"), width: 1 }, hoverinfo: "text",
      marker: { size: 10, color: y.map((each) => colour(each > 0 ? "--same" : "--different")), symbol: points.map((each) => SYMBOLS[each.kind]) },
      hovertext: points.map((each) => `${each.first_date.slice(0, 10)}, ${each.kind === "declined" ? plain(each.reason) : `LR ${ratio(each.log10_lr)}`}<br>${plain(each.opening)}…`),
    }],
    layout: {
      shapes: [{ type: "line", x0: change.message, x1: change.message, yref: "paper", y0: 0, y1: 1, layer: "below", line: { color: ink, width: 1.5, dash: "dash" } }],
      annotations: [{ x: change.message, yref: "paper", y: 1, yanchor: "bottom", text: "Likeliest change", showarrow: false }],
    },
    x: { title: { text: "Messages, in the order of their dates" }, showgrid: false, tickvals: ticked.map((each) => each.message), ticktext: ticked.map((each) => each.first_date.slice(0, 10)) },
    y: { ...ratioAxis("Likelihood ratio", [-2, 2]), range: [-reach, reach], zeroline: true },
    rows: [["message", "first_date", "last_date", "words", "kind", "log10_lr", "opening"], ...points.map((each) => [each.message, each.first_date, each.last_date, each.words, each.kind, each.log10_lr, each.opening])],
  };
}

export function links({ source }) {
  const { names, order, groups, log10_lrs: all } = stored(source);
  const z = order.map((row) => order.map((column) => all[row][column]));
  const reach = z.flat().reduce((most, each) => Math.max(most, Math.abs(each ?? 0)), 1);
  const places = order.map((_, i) => i);
  const axis = { title: { text: "Document or account" }, tickvals: places, ticktext: order.map((i) => short(names[i])), showgrid: false, tickfont: { size: order.length > 40 ? 8 : 11 } };
  const frame = ({ members }) => {
    const [from, to] = [order.indexOf(members[0]) - 0.5, order.indexOf(members.at(-1)) + 0.5];
    return { type: "rect", x0: from, x1: to, y0: from, y1: to, line: { color: colour("--bs-body-color"), width: 2 } };
  };
  return {
    traces: [{
      type: "heatmap", z, x: places, y: places, zmin: -reach, zmax: reach, hoverinfo: "text", hoverongaps: false,
      colorscale: [[0, colour("--different")], [0.5, colour("--surface")], [1, colour("--same")]], colorbar: { ...ratioAxis("LR", [-reach, reach]), thickness: 14 },
      text: z.map((row) => row.map((each) => (each === null ? "" : ratio(each)))), texttemplate: order.length > 16 ? "" : "%{text}",
      hovertext: z.map((row, i) => row.map((each, j) => `${plain(names[order[i]])}<br>${plain(names[order[j]])}<br>LR ${ratio(each ?? 0)}`)),
    }],
    layout: { shapes: groups.map(frame) },
    height: Math.max(420, 200 + (order.length > 40 ? 9 : 22) * order.length),
    x: axis,
    y: { ...axis, autorange: "reversed" },
    rows: [["", ...order.map((i) => names[i])], ...z.map((row, i) => [names[order[i]], ...row])],
  };
}
