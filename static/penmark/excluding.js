// Selecting in a document's text fills the form that excludes a passage.
document.addEventListener("selectionchange", () => {
  const form = document.querySelector("#exclude form");
  const selection = getSelection();
  if (!form || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const spans = [];
  for (const piece of document.querySelectorAll("#extracted [data-at]")) {
    const node = piece.firstChild;
    if (!range.intersectsNode(node)) continue;
    const from = range.startContainer === node ? range.startOffset : 0;
    const to = range.endContainer === node ? range.endOffset : node.length;
    // The server counts code points, and the browser halves of them.
    const at = (offset) => Number(piece.dataset.at) + [...node.data.slice(0, offset)].length;
    if (to > from) spans.push({ start: at(from), end: at(to), text: node.data.slice(from, to) });
  }
  if (!spans.length) return;
  const { start, end, passage } = form.elements;
  [start.value, end.value, passage.value] = [spans[0].start, spans.at(-1).end, spans.map(({ text }) => text).join(" ")];
});

// Once the passage is typed over, it is looked for by its words.
document.addEventListener("input", ({ target }) => {
  if (target.matches("#exclude [name=passage]")) target.form.elements.start.value = target.form.elements.end.value = "";
});
