// Charts of a run's validation and test passages, one by one.
import { colour, plain, short, stored, sum, tone } from "./chart-parts.js";
import { job } from "./live.js";

const MOST_LISTED = 200;
const MOST_STRIPS = 14;

function passages(source) {
  const found = source ? stored(source) : { authors: [], actual: [], named: [], ...job.reports.validation, ...job.reports.confusion };
  const names = stored("names");
  return { ...found, names: found.authors.map((author) => names[author]) };
}

function listTexts(element, { names, actual, named, works, openings }, writer, given) {
  const box = element.closest("figure").querySelector("[data-texts]");
  const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const own = [...actual.keys()].filter((i) => actual[i] === writer && named[i] === given);
  const list = made("ul", { className: "list" });
  for (const i of own.slice(0, MOST_LISTED)) {
    const href = box.dataset.texts.replace(box.dataset.blank, works[i]);
    list.appendChild(made("li")).append(made("a", { href, dir: "auto", textContent: `${openings[i]}…` }));
  }
  const first = own.length > MOST_LISTED ? `. The first ${MOST_LISTED}:` : "";
  box.replaceChildren(made("h3", { textContent: `${own.length} by ${names[writer]}, given to ${names[given]}${first}` }), list);
}

export function confusion({ source, scale }) {
  const found = passages(source);
  const { actual, named, epoch } = found;
  const order = named.length ? [...new Set([...actual, ...named])].sort((a, b) => found.names[a].localeCompare(found.names[b])) : [];
  const authors = order.map((i) => found.names[i]);
  const places = new Map(order.map((author, place) => [author, place]));
  const counts = order.map(() => order.map(() => 0));
  named.forEach((given, i) => counts[places.get(actual[i])][places.get(given)]++);
  const shares = scale === "shares";
  const z = counts.map((row) => (shares ? row.map((count) => count / (sum(row) || 1)) : row));
  const many = order.length > 20;
  // By number, because Plotly would take names such as "2021" for values.
  const axis = (text) => ({
    title: { text, standoff: 14 }, tickvals: [...order.keys()], ticktext: authors.map(short), showgrid: false,
    constrain: "domain", ...(order.length > 40 && { tickfont: { size: 9 } }),
  });
  return {
    traces: order.length ? [{
      type: "heatmap", z, zmin: 0, xgap: 1, ygap: 1, showscale: many, texttemplate: many ? "" : shares ? "%{z:.0%}" : "%{z}",
      colorbar: { thickness: 12, outlinewidth: 0, ...(shares && { tickformat: ".0%" }) },
      // A single error must show beside a full diagonal.
      colorscale: [[0, colour("--bs-tertiary-bg")], [0.001, colour("--faint")], [1, colour("--accent")]],
      hovertext: counts.map((row, i) => row.map((count, j) => plain(`${count} by ${authors[i]}, given to ${authors[j]}`))), hoverinfo: "text",
    }] : [],
    height: many ? 200 + Math.min(order.length, 150) * (order.length > 40 ? 10.5 : 17) : null,
    layout: { meta: { epoch } },
    x: { ...axis(epoch ? `Named by the model, after epoch ${epoch}` : "Named by the model"), ...(many && { tickangle: -90 }) },
    y: { ...axis("True author"), autorange: "reversed" },
    rows: [["true author", ...authors], ...z.map((row, i) => [authors[i], ...row])],
    clicked: (element, { x, y }) => listTexts(element, found, order[y], order[x]),
  };
}

export function styles({ source }) {
  const { names, actual, places, openings } = passages(source);
  const symbols = ["circle", "square", "diamond", "triangle-up", "cross"];
  return {
    traces: names.map((name, author) => {
      const own = [...actual.keys()].filter((i) => actual[i] === author);
      return {
        type: "scatter", mode: "markers", name: short(name), x: own.map((i) => places[i][0]), y: own.map((i) => places[i][1]),
        marker: { color: tone(author), symbol: symbols[Math.floor(author / 8) % symbols.length], size: 8, opacity: 0.8 },
        hovertext: own.map((i) => `${plain(name)}<br>${plain(openings[i].slice(0, 60))}…`), hoverinfo: "text",
      };
    }),
    layout: { showlegend: names.length <= 16 },
    x: { title: { text: "Largest difference in style" } },
    y: { title: { text: "Second largest" } },
    rows: [["author", "x", "y"], ...places.map((place, i) => [names[actual[i]], ...place])],
  };
}

export function chunks({ source }) {
  const { names, actual, named, works } = passages(source);
  const all = [...Map.groupBy(actual.keys(), (i) => works[i]).values()].filter((own) => own.length > 1);
  const strips = all.toSorted((a, b) => b.length - a.length).slice(0, MOST_STRIPS).sort((a, b) => actual[a[0]] - actual[b[0]]);
  const cells = strips.flatMap((own, y) => own.map((i, x) => ({ i, x: x + 1, y })));
  return {
    traces: [...Map.groupBy(cells, ({ i }) => named[i])].map(([author, own]) => ({
      type: "bar", orientation: "h", name: short(names[author]), marker: { color: tone(author) }, width: 0.7,
      y: own.map(({ y }) => y), base: own.map(({ x }) => x - 0.48), x: own.map(() => 0.96),
      text: own.map(({ i }) => (actual[i] === author ? "" : "✕")), insidetextanchor: "middle", textposition: "inside", hoverinfo: "text",
      hovertext: own.map(({ x }) => `Chunk ${x}: ${plain(names[author])}`),
    })),
    height: 130 + 24 * strips.length,
    layout: { barmode: "overlay", showlegend: true },
    x: { title: { text: "Chunk" }, showgrid: false, ...(cells.every(({ x }) => x < 16) && { dtick: 1 }) },
    y: { title: { text: "True author", standoff: 14 }, tickvals: [...strips.keys()], ticktext: strips.map((own) => short(names[actual[own[0]]])), autorange: "reversed", showgrid: false },
    rows: [["document", "true_author", "chunk", "named"], ...all.flatMap((own) => own.map((i, x) => [works[i], names[actual[i]], x + 1, names[named[i]]]))],
  };
}
