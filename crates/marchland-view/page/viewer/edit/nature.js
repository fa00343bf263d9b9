// The settings of the layers that are computed, and a new seed for them.

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./form.js" */

import { iconButton, toast } from "../ui/dom.js";
import { openSettingsForm } from "./dialogs.js";

/** By their keys in `[generate]`. @type {Record<string, Omit<Field, "key">>} */
const DIALS = {
  land_share: { label: "Share of land (0 to 1)", type: "number" },
  continents: { label: "Continents", type: "whole" },
  coast: { label: "Natural coast (0 keeps yours)", type: "number" },
  mountains: { label: "Share of mountains (0 to 1)", type: "number" },
  warmth: { label: "Warmer than the Earth (°C)", type: "number" },
  wetness: { label: "Rain (times the Earth's)", type: "number" },
  latitudes: { label: "Latitudes, lower and upper", type: "numbers", count: 2 },
  rivers: { label: "Rivers (times as many)", type: "number" },
  people: { label: "People (times as many)", type: "number" },
};

/** @param {Editor} editor */
function openNature({ session }) {
  const { seed, missing, dials = [] } = session.state.nature ?? {};
  /** @type {Field[]} */
  const fields = dials.map(([key, numbers]) => ({
    ...DIALS[key],
    key: `generate.${key}`,
    placeholder: numbers.join(", ") || "as suits the map",
  }));
  if (seed) {
    fields.unshift({ key: seed[0], label: "Seed", type: "whole", placeholder: String(seed[1]) });
    fields.push({ key: "names.tongues", label: "Tongues", type: "whole", placeholder: "as suit the land" });
  }
  const placeholder = missing ? "inherited: yes" : "inherited: no";
  fields.push({ key: "generate.missing", label: "Compute what no source gives", type: "flag", placeholder });
  openSettingsForm(
    "Nature",
    fields,
    session,
    "Heights, rivers, climate and people are computed where you ask for them.",
  );
}

/**
 * Each is hidden where it cannot apply.
 * @param {Editor} editor
 */
export function natureButtons(editor) {
  const { session } = editor;
  const nature = iconButton("nature", "Nature", () => openNature(editor));
  const reseed = iconButton("seed", "New seed", () => {
    const [key, seed] = session.state.nature?.seed ?? ["seed", 0];
    session.send({ set: { [key]: Number.isSafeInteger(seed + 1) ? seed + 1 : 1 } }).catch(toast);
  });
  const follow = () => {
    nature.hidden = Boolean(session.state.from_package);
    reseed.hidden = !session.state.nature?.seed;
  };
  session.addEventListener("change", follow);
  follow();
  return [nature, reseed];
}
