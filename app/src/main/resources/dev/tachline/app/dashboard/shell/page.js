import { ApiError, hasKey, keepKey, messageOf, needsKey, reader } from "../base/api.js";
import { timeOfDay } from "../base/clock.js";
import { byId, fill, h, refill } from "../base/dom.js";
import { here } from "../base/location.js";
import { notice } from "../parts/panels.js";
import { header } from "./header.js";
import { loadScreen } from "./screen.js";
import { signIn } from "./sign-in.js";
import { staleness } from "./staleness.js";

const PATIENCE_MS = 60_000;

/** Keeps the page in step with its address and with the server. */
export class Page {
  /** @type {AbortController | null} */
  #loading = null;
  /** @type {Api.Context | null} */
  #server = null;
  /** @type {{view: string, at: number, live: boolean, restMs: number} | null} */
  #shown = null;
  #asksForKey = false;
  #paused = false;

  /** Shows what the address names, in place of whatever is loading. */
  async open() {
    byId("view").setAttribute("aria-busy", "true");
    await this.#load(true);
  }

  /** Brings a live view up to date. Any other has only its freshness checked. */
  async refresh() {
    if (!document.hidden && !this.#loading && !this.#asksForKey) {
      await this.#load(false);
    }
  }

  /** @param {boolean} asked whether the user is waiting for it */
  async #load(asked) {
    this.#loading?.abort();
    const loading = (this.#loading = new AbortController());
    const get = reader(AbortSignal.any([loading.signal, AbortSignal.timeout(PATIENCE_MS)]));
    try {
      if (!this.#server && !hasKey() && (await needsKey())) {
        throw new ApiError(401, "");
      }
      const server = await get("dashboard");
      const redraws = asked || this.#isDue();
      const screen = redraws ? await loadScreen(server, get, () => this.open()) : null;
      if (!loading.signal.aborted) {
        this.#server = server;
        this.#asksForKey = false;
        if (screen && (asked || !isInUse())) {
          this.#show(screen);
        }
        this.#showState(staleness(server), asked);
      }
    } catch (error) {
      if (!loading.signal.aborted) {
        this.#fail(error, asked);
      }
    } finally {
      if (!loading.signal.aborted) {
        this.#loading = null;
        byId("view").setAttribute("aria-busy", "false");
      }
    }
  }

  #isDue() {
    const shown = this.#shown;
    return !shown || (shown.live && !this.#paused && Date.now() - shown.at >= shown.restMs);
  }

  /** @param {import("./screen.js").Screen} screen */
  #show({ title, toolbar, content, live, restMs = 0 }) {
    const { view } = here();
    const moved = this.#shown !== null && this.#shown.view !== view;
    const scrolled = () => [...byId("view").querySelectorAll(".scroll")];
    const offsets = moved ? [] : scrolled().map((each) => each.scrollLeft);
    document.title = `${title} · Tachline`;
    refill(byId("toolbar"), toolbar);
    refill(byId("view"), content);
    scrolled().forEach((each, index) => (each.scrollLeft = offsets[index] ?? 0));
    if (moved) {
      scrollTo(0, 0);
      byId("view").focus({ preventScroll: true });
    }
    this.#shown = { view, at: Date.now(), live, restMs };
  }

  /**
   * @param {string | null} warning why the data is stale, if it is
   * @param {boolean} asked
   */
  #showState(warning, asked) {
    const actions = {
      redraw: () => this.open(),
      togglePause: () => {
        this.#paused = !this.#paused;
        this.open();
      },
    };
    const state = { stale: warning !== null, paused: this.#paused, live: !!this.#shown?.live };
    if (asked || !isInUse()) {
      refill(byId("header"), header(this.#server, state, actions));
    }
    // Set only on a change, or a screen reader would repeat it.
    if (byId("warning").textContent !== (warning ?? "")) {
      byId("warning").textContent = warning;
    }
  }

  /**
   * @param {unknown} error
   * @param {boolean} asked
   */
  #fail(error, asked) {
    const status = error instanceof ApiError ? error.status : 0;
    if (status === 401 || (status === 403 && hasKey() && !this.#server)) {
      const problem = status === 401 ? "That key is not valid." : "That key may not read data.";
      this.#askForKey(hasKey() ? problem : null);
    } else if (this.#shown && !asked) {
      const since = timeOfDay(this.#shown.at);
      this.#showState(`Stale: this is the page as of ${since}. ${messageOf(error)}`, asked);
    } else {
      this.#shown = null;
      fill(byId("toolbar"), []);
      fill(byId("view"), [
        notice("bad", messageOf(error), " ", h("a", { href: "#/" }, "Go to the overview")),
      ]);
      this.#showState(status === 0 ? "The page will try again by itself." : null, asked);
    }
  }

  /** @param {string | null} problem */
  #askForKey(problem) {
    keepKey(null);
    this.#server = this.#shown = null;
    this.#asksForKey = true;
    fill(byId("toolbar"), []);
    fill(byId("view"), [signIn(problem, () => this.open())]);
    this.#showState(null, true);
    byId("view").querySelector("input")?.focus();
  }
}

/** A refresh must not take away a drag, a menu, a half-typed value or a selection of text. */
function isInUse() {
  return (
    document.querySelector(".plot:active, .plot[data-stepping], input:focus, details[open]") !==
      null ||
    (CSS.supports("selector(:open)") && document.querySelector("select:open") !== null) ||
    getSelection()?.isCollapsed === false
  );
}
