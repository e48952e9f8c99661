import { byId } from "./base/dom.js";
import { Page } from "./shell/page.js";
import { applyTheme } from "./shell/theme.js";
import { showTooltips } from "./shell/tooltip.js";

const REFRESH_MS = 10_000;

const page = new Page();
applyTheme();
showTooltips();
byId("skip").addEventListener("click", () => byId("view").focus());
addEventListener("hashchange", () => page.open());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => page.open());
document.addEventListener("visibilitychange", () => page.refresh());
setInterval(() => page.refresh(), REFRESH_MS);
page.open();
