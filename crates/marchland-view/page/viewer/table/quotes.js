// Brings a table's quotes into the one form that RFC 4180 knows, a cell at a time, so that a fault in one cell changes
// no other. It follows the compiler's `table/quotes.rs`.

/**
 * What was wrong with a cell that opens with a quote: it has one too many, or nothing shows where it ends.
 * @typedef {"stray" | "unclosed"} Flaw
 */
/** @typedef {"doubled" | "backslash"} Escape How a quote is written within a quoted cell. */
/**
 * @typedef {object} Mended
 * @property {string} text It has the lines that the file has.
 * @property {boolean} hasQuoting False where a quote is a letter like any other, as in a GeoNames dump.
 * @property {Map<number, Flaw>} flaws By where their cells start in `text`.
 */

/** @param {string} text @param {string} delimiter @returns {Mended} */
export function mendQuotes(text, delimiter) {
  const table = new Table(text, delimiter);
  const doubled = table.tally("doubled");
  const backslash = text.includes('\\"') ? table.tally("backslash") : doubled;
  const tally = backslash.misfits < doubled.misfits ? backslash : doubled;
  if (delimiter === "\t" && tally.broken > 0 && tally.sound <= tally.misfits) {
    return { text, hasQuoting: false, flaws: new Map() };
  }
  return table.rewrite(tally === doubled ? "doubled" : "backslash");
}

/** @param {string} text @param {string} letter */
const countOf = (text, letter) => text.split(letter).length - 1;

class Table {
  /** @param {string} text @param {string} delimiter */
  constructor(text, delimiter) {
    this.text = text;
    this.delimiter = delimiter;
    const tabs = delimiter === "\t" ? countOf(text.match(/\t[^\r\n]*/)?.[0] ?? "", "\t") : 0;
    /** A quoted stretch that has a line end and this many tabs has swallowed a row, and is no cell. */
    this.tabsInARow = tabs > 1 ? tabs : Number.POSITIVE_INFINITY;
  }

  /**
   * Counts the cells that open and close as they should, and those that do not. Misfits are the second, with the
   * quotes inside cells that do not open with one.
   * @param {Escape} style
   */
  tally(style) {
    const tally = { sound: 0, broken: 0, misfits: 0 };
    let quote = this.text.indexOf('"');
    while (quote >= 0) {
      const start = this.#startOfCell(quote);
      const cell = start === undefined ? undefined : this.#soundCell(quote, style);
      if (cell) tally.sound++;
      else tally.misfits++;
      if (!cell && start === quote) tally.broken++;
      quote = this.text.indexOf('"', cell?.end ?? quote + 1);
    }
    return tally;
  }

  /** @param {Escape} style @returns {Mended} */
  rewrite(style) {
    const flaws = new Map();
    let text = "";
    let copied = 0;
    for (let quote = this.text.indexOf('"'); quote >= 0; quote = this.text.indexOf('"', Math.max(copied, quote + 1))) {
      const start = this.#startOfCell(quote);
      if (start === undefined) continue;
      const sound =
        this.#soundCell(quote, style) ?? this.#soundCell(quote, style === "doubled" ? "backslash" : "doubled");
      if (!sound && start < quote) continue;
      const { content, end, flaw } = sound ?? this.#brokenCell(quote);
      text += this.text.slice(copied, start);
      if (flaw) flaws.set(text.length, flaw);
      text += `"${content.replaceAll('"', '""')}"`;
      copied = end;
    }
    return { text: text + this.text.slice(copied), hasQuoting: true, flaws };
  }

  /** @typedef {{ content: string, end: number, flaw?: Flaw }} Cell */

  /** @param {number} open @param {Escape} style @returns {Cell | undefined} */
  #soundCell(open, style) {
    const { text } = this;
    let at = open + 1;
    for (; at < text.length; at++) {
      if (style === "doubled" ? text.startsWith('""', at) : text[at] === "\\") at++;
      else if (text[at] === '"') break;
    }
    const end = at < text.length ? this.#endOfCell(at) : undefined;
    if (end === undefined) return undefined;
    const raw = text.slice(open + 1, at);
    if (/[\r\n]/.test(raw) && countOf(raw, "\t") >= this.tabsInARow) return undefined;
    return { content: style === "doubled" ? raw.replaceAll('""', '"') : raw.replace(/\\([\\"])/g, "$1"), end };
  }

  /**
   * Such as `"La "Corunna""`, `"Old" Town` or `"Gent`.
   * @param {number} open @returns {Cell}
   */
  #brokenCell(open) {
    const { text } = this;
    for (let at = open + 1; at < text.length && !"\r\n".includes(text[at]); at++) {
      if (text[at] !== '"') continue;
      if (text[at - 1] === this.delimiter) break;
      const end = this.#endOfCell(at);
      if (end !== undefined) return { content: text.slice(open + 1, at), end, flaw: "stray" };
    }
    let end = open;
    while (!this.#isEdge(end)) end++;
    const content = text.slice(open, end);
    return { content, end, flaw: countOf(content, '"') % 2 === 0 ? "stray" : "unclosed" };
  }

  /**
   * Where the cell starts, if only spaces come before this quote in it.
   * @param {number} quote
   */
  #startOfCell(quote) {
    let start = quote;
    while (this.text[start - 1] === " ") start--;
    return this.#isEdge(start - 1) ? start : undefined;
  }

  /**
   * Where the cell ends, if only spaces come after this quote in it.
   * @param {number} quote
   */
  #endOfCell(quote) {
    let end = quote + 1;
    while (this.text[end] === " ") end++;
    return this.#isEdge(end) ? end : undefined;
  }

  /** @param {number} at */
  #isEdge(at) {
    const letter = this.text[at];
    return letter === undefined || letter === this.delimiter || letter === "\n" || letter === "\r";
  }
}
