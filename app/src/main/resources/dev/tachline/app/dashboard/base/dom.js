/**
 * Makes an element. A string becomes a text node, so no name is ever read as markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | null | undefined | ((event: Event) => void)>} attributes
 *   a function listens to the event of that name
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value != null && value !== false) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  fill(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  element.replaceChildren(...children.filter((child) => child != null && child !== false));
}

/**
 * Replaces the content, and gives the keyboard's focus to the control that takes its place.
 *
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, children) {
  const controls = () => [...element.querySelectorAll("a, button, select, input, [tabindex]")];
  const position = controls().findIndex((each) => each === document.activeElement);
  fill(element, children);
  const successor = controls()[position];
  if (successor instanceof HTMLElement) {
    successor.focus({ preventScroll: true });
  }
}

/** @param {string} id of an element in index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function dropdown(label, options, chosen, choose) {
  const select = h(
    "select",
    { "aria-label": label },
    ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/**
 * Sets styles from a script, which the content security policy allows where an attribute is not.
 *
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, string>} styles
 */
export function styled(element, styles) {
  Object.entries(styles).forEach(([name, value]) => element.style.setProperty(name, value));
  return element;
}
