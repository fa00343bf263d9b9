// Gives each glTF file that is named to Khronos's validator. A warning fails too.

import { readFileSync } from "node:fs";
import validator from "gltf-validator";

/** @typedef {{ code: string, message: string, pointer?: string }} Issue */

/** These are notes, and would crowd out the faults. The UVs are there for the user's own textures. */
const IGNORED = ["UNUSED_OBJECT"];

for (const file of process.argv.slice(2)) {
  /** @type {{ issues: { messages: Issue[] }, info: { totalTriangleCount: number } }} */
  const { issues, info } = await validator.validateBytes(new Uint8Array(readFileSync(file)), {
    ignoredIssues: IGNORED,
    maxIssues: 20,
  });
  for (const { code, message, pointer } of issues.messages) {
    console.error(`${file}: ${code} at ${pointer}: ${message}`);
    process.exitCode = 1;
  }
  if (issues.messages.length === 0) console.log(`${file} is valid, with ${info.totalTriangleCount} triangles`);
}
