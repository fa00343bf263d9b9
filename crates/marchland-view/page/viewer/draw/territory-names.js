// Which territories are named at a zoom, and how boldly.

/** @import { Atlas, Categories, Point } from "../data/atlas.js" */
/** @import { Territory } from "../data/territory.js" */
/** @import { BannerWriter } from "./banner-writer.js" */
/** @import { Banner } from "./banners.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Style } from "./stage.js" */
/** @import { Tiles } from "./tiles.js" */

import { wordOf } from "../data/atlas.js";
import { isDark } from "../modes/palette.js";
import { mainBanner } from "./banners.js";

const SMALLEST_BANNER = devicePixelRatio > 1 ? 5.5 : 7;
const DARK = "30 22 16";
const LIGHT = "250 243 224";
/** A name fades as the map comes closer, and goes before it is too faint to read. */
const FAINTEST = 0.5;
/** From close by, names with letters smaller than this stay, since they hide little. */
const STAYING_BANNER = 44;
/** The letters of the selected territory's name are between these sizes. */
const TITLE = { least: 13, most: 40 };

export class TerritoryNames {
  /** The names of the factions on whose land dark letters would be lost. */
  #darkWords;
  /** That of the territory that was last selected. @type {{ territory: Territory, banner?: Banner } | undefined} */
  #title;

  /** @param {Camera} camera @param {Atlas} atlas @param {Tiles} tiles */
  constructor(camera, atlas, tiles) {
    this.camera = camera;
    this.atlas = atlas;
    this.tiles = tiles;
    const dark = atlas.about.factions.filter(({ colour }) => colour !== null && isDark(colour));
    this.#darkWords = new Set(dark.map(({ name }) => name));
  }

  /**
   * Whether a position on screen is on the land of any territory but one. The sea is nobody's.
   * @param {Categories} territories @param {string} word
   */
  foreignTo(territories, word) {
    return (/** @type {Point} */ at) => {
      const id = this.tiles.idAt(this.camera.toImage(at));
      return this.atlas.isLand[id] === 1 && wordOf(territories, id) !== word;
    };
  }

  /**
   * Writes the name of the selected territory, at any zoom, and returns it.
   * @param {BannerWriter} writer @param {Territory} territory
   */
  writeSelected(writer, territory) {
    if (this.#title?.territory !== territory) {
      this.#title = { territory, banner: mainBanner(this.atlas, this.tiles.sketch(), territory) };
    }
    const { banner } = this.#title;
    if (!banner || territory.column === this.atlas.continents) return undefined;
    const paint = { ink: `rgb(${DARK})`, halo: `rgb(${LIGHT} / 0.8)`, haloWidth: 3.5 };
    const isForeign = this.foreignTo(territory.column, banner.word);
    writer.write(banner, { ...TITLE, paint, isForeign, isNeeded: true });
    return banner;
  }

  /**
   * Writes a territory's name if it suits the zoom and has a place, and says whether it can be read whole.
   * @param {BannerWriter} writer @param {Banner} banner @param {Style} style
   * @param {number} closeness It is 1 where the names of locations take over.
   */
  write(writer, banner, { territories, political }, closeness) {
    const { camera, atlas } = this;
    const size = banner.size * camera.scale;
    const staying = Math.max((1.3 - closeness) * 2, FAINTEST + (STAYING_BANNER - size) / 16);
    const strength = Math.min(staying, (190 - size) / 90, 1);
    if (size < SMALLEST_BANNER || strength < FAINTEST) return false;
    const opacity = strength * (political ? 0.84 : 0.7);
    const isOnDark = political && territories === atlas.columns.owner && this.#darkWords.has(banner.word);
    const [ink, halo] = isOnDark ? [LIGHT, DARK] : [DARK, LIGHT];
    const paint = { ink: `rgb(${ink} / ${opacity})`, halo: `rgb(${halo} / ${0.3 * opacity})` };
    return writer.write(banner, {
      paint,
      least: SMALLEST_BANNER,
      isForeign: this.foreignTo(territories, banner.word),
    });
  }

  /** @param {BannerWriter} writer @param {Banner[]} banners */
  writeContinents(writer, banners) {
    const paint = { ink: "#ecdfbce0", halo: "#10203055" };
    for (const banner of banners) {
      const least = banner.size * this.camera.scale;
      if (least >= SMALLEST_BANNER) writer.write(banner, { paint, least, isForeign: () => false });
    }
  }
}
