/** @type {(address: string, options?: RequestInit) => Promise<Response>} */
let answer = (address, options) => fetch(address, options);

/**
 * Sends every request to something other than the page's host.
 * @param {typeof answer} server
 */
export function answerWith(server) {
  answer = server;
}

/**
 * Fetches a file, and turns a refusal into an error that says why.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchFile(address, options) {
  const response = await answer(address, options);
  if (response.ok) return response;
  const isExplained = response.headers.get("content-type")?.startsWith("text/plain");
  throw new Error(isExplained ? await response.text() : `${address} could not be loaded (${response.status})`);
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export const fetchJson = async (address, options) => (await fetchFile(address, options)).json();

/** @param {string} address */
export const fetchText = async (address) => (await fetchFile(address)).text();
