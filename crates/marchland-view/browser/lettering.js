// What the page has written on its canvas, as a reader would see it.

/** From the next load on, the page keeps what each frame writes. */
export function watchLettering(page) {
  return page.addInitScript(() => {
    const pens = CanvasRenderingContext2D.prototype;
    const { clearRect, fillText } = pens;
    pens.clearRect = function (...box) {
      window.lettering = [];
      clearRect.apply(this, box);
    };
    pens.fillText = function (text, left, top) {
      const { x, y } = this.getTransform().transformPoint({ x: left, y: top });
      const ratio = this.canvas.width / innerWidth;
      const size = Number(this.font.match(/([\d.]+)px/)[1]);
      const opacity = Number(this.fillStyle.match(/rgba\(.*, ([\d.]+)\)/)?.[1] ?? 1);
      window.lettering?.push({ text, at: [x / ratio, y / ratio], size, opacity });
      fillText.call(this, text, left, top);
    };
  });
}

/** The letters of a name that is written in spaced capitals, if it is: each with its place, size and opacity. */
export async function lettersOf(page, name) {
  const written = await page.evaluate(() => window.lettering);
  const wanted = [...name.toUpperCase()];
  const first = written.findIndex((_, at) => wanted.every((letter, index) => written[at + index]?.text === letter));
  return first < 0 ? [] : written.slice(first, first + wanted.length);
}
