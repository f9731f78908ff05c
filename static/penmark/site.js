import "./drop.js";
import "./excluding.js";
import { watch } from "./live.js";

htmx.onLoad(async (root) => {
  const within = (selector) => [root, ...root.querySelectorAll(selector)].filter((each) => each.matches(selector));
  within("[data-socket]").forEach(watch);
  within("#plan").forEach(showWhatApplies);
  within("[data-errors]:has(.alert)").forEach((errors) => errors.scrollIntoView({ block: "nearest" }));
  const charts = within("[data-chart]");
  // Only then, since plotly.js is several megabytes.
  if (charts.length) charts.forEach((await import("./charts.js")).draw);
});

// An upload's preview asks for a case or a population only if some sender goes to one.
function showWhatApplies() {
  const uses = [...document.querySelectorAll("#plan select[name^=use_]")].map((select) => select.value);
  for (const part of document.querySelectorAll("[data-if-use]")) {
    part.hidden = !part.dataset.ifUse.split(" ").every((use) => uses.includes(use));
  }
}
document.addEventListener("change", showWhatApplies);

// Gigabytes take a while to send.
document.addEventListener("htmx:xhr:progress", ({ target, detail: { loaded, total } }) => {
  const sent = target.querySelector("[data-sent]");
  if (sent && total > 2 ** 24) sent.textContent = loaded < total ? `${Math.floor((100 * loaded) / total)}% sent` : "";
});

// A refused or lost request leaves the form as it was, and says why above it.
for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, ({ target, detail: { xhr } }) => {
    const errors = target.querySelector("[data-errors]");
    if (!errors || target.tagName !== "FORM") return;
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const cause = (page.querySelector("#cause") ?? page.body).textContent.trim();
    const alert = Object.assign(document.createElement("div"), { className: "alert alert-danger", role: "alert" });
    alert.textContent = cause || "That could not be sent. Check that Penmark is running and the files are still there.";
    errors.replaceChildren(alert);
    alert.scrollIntoView({ block: "nearest" });
  });
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) {
    navigator.clipboard.writeText(document.querySelector(target.dataset.copy).value);
    target.textContent = "Copied";
  } else if (target.matches("mark[data-habit]")) {
    const habit = Object.assign(document.getElementById(`habit-${target.dataset.habit}`), { open: true });
    habit.scrollIntoView({ block: "nearest" });
  } else if (target.matches("[data-check-all]")) {
    const boxes = [...target.closest("fieldset").querySelectorAll("[type=checkbox]")];
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
    target.dispatchEvent(new Event("change", { bubbles: true }));
  }
});

// A preset fills in all the settings, and then a ready-made space some of them.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-presets]")) return;
  for (const choice of target.form.querySelectorAll("[data-presets]")) {
    const values = JSON.parse(document.getElementById(choice.dataset.presets).textContent)[choice.value] ?? {};
    for (const [name, value] of Object.entries(values)) {
      if (value !== "") target.form.elements[`setting_${name}`].value = value;
    }
  }
});

// While one habit is open, only its own marks stand out in the texts.
document.addEventListener("toggle", () => {
  const open = document.querySelector("details[data-habit][open]")?.dataset.habit;
  for (const mark of document.querySelectorAll("mark[data-habit]")) {
    mark.classList.toggle("faint", open !== undefined && mark.dataset.habit !== open);
  }
}, true);
