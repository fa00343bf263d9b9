import { readFileSync } from "node:fs";
import { Rust } from "../page/viewer/data/rust.js";

const compiled = new WebAssembly.Module(readFileSync(new URL("../page/viewer/data/page.wasm", import.meta.url)));

/** The page's WebAssembly, with no browser. */
export const startRust = () => new Rust(new WebAssembly.Instance(compiled));
