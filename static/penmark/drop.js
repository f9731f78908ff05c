// Drop zones. What is dropped or chosen gathers in one file input, with the paths in a field beside it.
const gathered = new WeakMap();

function hold(zone, entries) {
  gathered.set(zone, entries);
  const transfer = new DataTransfer();
  for (const file of entries.values()) transfer.items.add(file);
  zone.querySelector("[data-files]").files = transfer.files;
  zone.querySelector("[data-paths]").value = JSON.stringify([...entries.keys()]);
  const [first] = entries.keys();
  zone.querySelector("[data-chosen]").textContent = entries.size > 1 ? `${entries.size} files` : (first ?? "");
  zone.querySelector("[data-clear]").hidden = !entries.size;
}

function add(zone, found) {
  const entries = new Map(gathered.get(zone));
  for (const [path, file] of found) {
    // Two files of one name may come from different places, and neither may push the other out.
    let free = path;
    for (let n = 2; entries.has(free); n++) free = path.replace(/(\.[^./]*)?$/, ` (${n})$1`);
    entries.set(free, file);
  }
  hold(zone, entries);
}

async function walk(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  const reader = entry.createReader();
  const found = [];
  // A folder is listed a hundred entries at a time.
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const child of some) found.push(...(await walk(child)));
  }
  return found;
}

document.addEventListener("change", ({ target }) => {
  const zone = target.closest(".drop");
  if (!zone || target.type !== "file") return;
  const found = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
  target.value = "";
  add(zone, found);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-clear]")) hold(target.closest(".drop"), new Map());
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    // Also beside a zone, where the browser would leave the page, and the form with it.
    event.preventDefault();
    const zone = event.target.closest(".drop");
    zone?.classList.toggle("over", name === "dragover");
    if (!zone || name !== "drop") return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? walk(entry) : [[item.getAsFile().name, item.getAsFile()]];
    });
    add(zone, (await Promise.all(found)).flat());
  });
}
