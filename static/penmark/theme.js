// Loaded before the page is drawn, so that a dark page never flashes light.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    document.documentElement.dataset.bsTheme = localStorage.penmarkTheme ?? (system.matches ? "dark" : "light");
    document.dispatchEvent(new Event("theme"));
  };
  apply();
  system.addEventListener("change", apply);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-switch-theme]")) return;
    localStorage.penmarkTheme = document.documentElement.dataset.bsTheme === "dark" ? "light" : "dark";
    apply();
  });
}
