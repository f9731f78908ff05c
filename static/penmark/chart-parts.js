export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
export const stored = (id) => JSON.parse(document.getElementById(id).textContent);
// Plotly reads tags in a label.
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function ratio(log10) {
  const times = Number((10 ** Math.abs(log10)).toPrecision(2)).toLocaleString("en");
  return log10 < 0 ? `1/${times}` : times;
}
