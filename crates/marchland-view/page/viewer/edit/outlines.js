// The new borders of an edit, which are known well before its map is, and are drawn over the old map meanwhile.

/** @import { Session } from "../session.js" */
/** @import { Viewer } from "../viewer.js" */

import { strokeEdged, trace } from "../draw/lines.js";

/** @param {Viewer} viewer @param {Session} session */
export function addOutlines(viewer, session) {
  const { stage } = viewer;
  const outlines = () => (session.stage && session.state.outlines) || [];
  let drawn = 0;
  stage.decorations.push((pen) => {
    pen.beginPath();
    for (const line of outlines()) trace(pen, stage.camera, viewer.atlas, line);
    strokeEdged(pen, "#ffd75e", 2);
    if (!drawn && outlines().length) performance.mark("outlined");
    drawn = outlines().length;
  });
  session.addEventListener("change", () => {
    if (outlines().length !== drawn) stage.redraw(false);
  });
}
