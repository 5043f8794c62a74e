const KEY = "hrdesk:theme";

/** Until a theme is chosen, the page follows the device. */
export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(KEY) ?? "";
}

export function switchTheme(): void {
  const device = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (localStorage.getItem(KEY) && localStorage.getItem(KEY) !== device)
    localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, device === "dark" ? "light" : "dark");
  applyTheme();
}
