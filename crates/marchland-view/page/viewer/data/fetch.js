/**
 * Fetches a file, and turns a refusal into an error that says why.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchFile(address, options) {
  const response = await fetch(address, options);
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
