import { byId, styled } from "../base/dom.js";

const MARGIN_PX = 8;

/** Shows an element's data-tip while it has the pointer or the focus. */
export function showTooltips() {
  const tooltip = byId("tooltip");
  const hide = () => (tooltip.hidden = true);
  /** @param {Event} event */
  const show = ({ target, type }) => {
    const owner = target instanceof Element ? target.closest("[data-tip]") : null;
    if (!owner || (type === "focusin" && !owner.matches(":focus-visible, dfn"))) {
      hide();
      return;
    }
    tooltip.textContent = owner.getAttribute("data-tip");
    owner.setAttribute("aria-description", tooltip.textContent ?? "");
    styled(tooltip, { left: "0" }).hidden = false;
    const { left, top, bottom } = owner.getBoundingClientRect();
    const { width, height } = tooltip.getBoundingClientRect();
    const fitsBelow = bottom + height + 2 * MARGIN_PX < innerHeight;
    styled(tooltip, {
      left: `${Math.max(MARGIN_PX, Math.min(left, innerWidth - width - 3 * MARGIN_PX))}px`,
      top: `${scrollY + (fitsBelow ? bottom + MARGIN_PX : top - height - MARGIN_PX)}px`,
    });
  };
  addEventListener("pointerover", show);
  addEventListener("focusin", show);
  addEventListener("hashchange", hide);
  addEventListener("keydown", (event) => event.key === "Escape" && hide());
}
