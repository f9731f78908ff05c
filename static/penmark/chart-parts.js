export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
export const stored = (id) => JSON.parse(document.getElementById(id).textContent);
// Plotly reads tags in a label, and a browser obeys direction overrides.
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
  .replaceAll("\u202d", "⇛").replaceAll("\u202e", "⇚");
export const short = (name) => plain([...name].length > 24 ? `${[...name].slice(0, 23).join("")}…` : name);
// Mid tones, which show on light and dark pages.
const TONES = ["#4a6be0", "#e07b1a", "#009e73", "#cc79a7", "#56b4e9", "#c4302b", "#b8a000", "#7f8799"];
export const tone = (number) => TONES[number % TONES.length];
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function diagonal(low, high) {
  return { shapes: [{ type: "line", x0: low, y0: low, x1: high, y1: high, layer: "below", line: { color: colour("--bs-secondary-color"), dash: "dot", width: 1 } }] };
}

export function ratio(log10) {
  const times = Number((10 ** Math.abs(log10)).toPrecision(2)).toLocaleString("en");
  return log10 < 0 ? `1/${times}` : times;
}

export function ratioAxis(text, values) {
  const wide = Math.max(...values) - Math.min(...values) > 2.5;
  const ticks = wide ? [-6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6] : [0.01, 1 / 30, 0.1, 1 / 3, 1, 3, 10, 30, 100].map(Math.log10);
  return { title: { text }, tickvals: ticks, ticktext: ticks.map(ratio) };
}
