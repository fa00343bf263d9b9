/** A bad argument, a file that is missing or damaged, or a bug in the library. */
export class MarchlandError extends Error {
  override readonly name = "MarchlandError";

  constructor(
    readonly kind: "argument" | "file" | "internal",
    message: string,
  ) {
    super(message);
  }
}
