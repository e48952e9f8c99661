import { keepKey } from "../base/api.js";
import { h } from "../base/dom.js";
import { notice } from "../parts/panels.js";

/**
 * @param {string | null} problem with the last key
 * @param {() => void} proceed
 */
export function signIn(problem, proceed) {
  // It has no name, so no form could put it in an address.
  const key = h("input", {
    type: "password",
    autocomplete: "off",
    required: true,
    pattern: "[ -~]+",
    title: "A key has only ASCII characters.",
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    keepKey(key.value.trim());
    proceed();
  };
  return h(
    "form",
    { class: "panel sign-in", submit },
    h("h1", {}, "This server needs a key"),
    h("p", { class: "muted" }, "An admin, viewer or tenant key. It is kept until this tab closes."),
    problem && notice("bad", problem),
    h("label", {}, "Key", key),
    h("button", { class: "primary" }, "Sign in"),
  );
}
