// The programs that the tests and the benchmark run. MARCHLAND and CHROMIUM name them.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

export const root = path.resolve(import.meta.dirname, "../../..");
const marchland = path.resolve(root, process.env.MARCHLAND ?? "target/release/marchland");
const onPath = (name) =>
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find(existsSync);

/** Software rendering, as on a machine with no graphics card. */
export const launchOptions = {
  // The whole browser draws an address bar for each test, which takes about as long as showing the map.
  executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") ?? onPath("chromium"),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-accelerated-2d-canvas",
  ],
};

export const run = (cwd, ...args) => promisify(execFile)(marchland, args, { cwd });

/** Starts `marchland view`, and gives the address that it prints. */
export async function view(cwd, subject) {
  const child = spawn(marchland, ["view", subject, "--no-open"], { cwd });
  const ended = once(child, "exit");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const [, address] = output.match(/(http:\/\/127\.0\.0\.1:\d+\/\S*)\s/) ?? [];
        if (address) resolve(address);
      });
    }
    ended.then(() => reject(new Error(`the viewer stopped: ${output}`)), reject);
  });
  return { url, output: () => output, stop: () => child.kill() && ended };
}
