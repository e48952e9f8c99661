const THEME = "tachline.theme";

/** The system's setting decides, until the user chooses. */
export function isDark() {
  const chosen = localStorage.getItem(THEME);
  return chosen === null ? matchMedia("(prefers-color-scheme: dark)").matches : chosen === "dark";
}

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
}

export function toggleTheme() {
  localStorage.setItem(THEME, isDark() ? "light" : "dark");
  applyTheme();
}
