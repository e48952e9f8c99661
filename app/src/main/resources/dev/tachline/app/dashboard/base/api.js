import { query } from "./location.js";

const KEY = "tachline.key";

/** Relative, so that the page also works behind a proxy that adds a prefix. */
const ROOT = new URL("../../", import.meta.url);

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server did not answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function hasKey() {
  return sessionStorage.getItem(KEY) !== null;
}

/** @param {string | null} key kept until the tab closes; null forgets it */
export function keepKey(key) {
  if (key === null) {
    sessionStorage.removeItem(KEY);
  } else {
    sessionStorage.setItem(KEY, key);
  }
}

export function serverUrl() {
  return ROOT.href.replace(/\/$/, "");
}

/**
 * @param {string} path
 * @param {Params} params
 * @param {AbortSignal} [signal]
 */
async function call(path, params, signal) {
  const key = sessionStorage.getItem(KEY);
  const response = await fetch(new URL(path + query(params), ROOT), {
    headers: key === null ? {} : { Authorization: `Bearer ${key}` },
    signal,
  }).catch(() => {
    throw new ApiError(0, "The server does not answer.");
  });
  if (!response.ok) {
    const body = await response.json().catch(() => ({}));
    throw new ApiError(response.status, body.error ?? `The server answered ${response.status}.`);
  }
  return response;
}

/** @returns {Promise<boolean>} */
export async function needsKey() {
  return (await (await call("ui/settings.json", {})).json()).needs_key;
}

/**
 * @param {AbortSignal} signal
 * @returns {Get}
 */
export function reader(signal) {
  return async (path, params = {}) => (await call(`api/v1/${path}`, params, signal)).json();
}

/**
 * Saves a reply as a file. A plain link could not carry the key.
 *
 * @param {string} path
 * @param {Params} params
 * @param {string} name
 */
export async function download(path, params, name) {
  const body = await (await call(`api/v1/${path}`, params)).blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(body);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
