/** Line drawings on a square of 24. */
const PATHS = {
  apply: "M12 4v11M7 10l5 5 5-5M4 16v4h16v-4",
  border: "M12 2v4M12 18v4M12 6a6 6 0 100 12 6 6 0 000-12M9 12h6",
  changes: "M12 4v8M8 8h8M8 17h8M5 2h14v20H5z",
  close: "M6 6l12 12M18 6L6 18",
  faction: "M5 22V3M5 4h15l-4 5 4 5H5",
  faults: "M12 3l10 18H2zM12 10v5M12 18v.01",
  folder: "M3 5h7l2 3h9v11H3z",
  give: "M3 5h8v14H3zM11 5h10v14H11M7 12h10M14 9l3 3-3 3",
  help: "M12 2a10 10 0 100 20 10 10 0 000-20M9 9.5a3 3 0 114.5 2.6c-1 .6-1.5 1-1.5 2M12 17.5v.01",
  in: "M12 5v14M5 12h14",
  join: "M3 5h18v14H3zM6 12h4l-2-2m2 2l-2 2M18 12h-4l2-2m-2 2l2 2",
  land: "M2 19l7-12 4 7 3-4 6 9z",
  layers: "M12 3l10 5-10 5L2 8zM2 12.5l10 5 10-5M2 17l10 5 10-5",
  link: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 005 5l3-3M16 13l3-3a3.5 3.5 0 00-5-5l-3 3",
  maps: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  move: "M3 9h6v6H3zM15 4h6v16h-6M9 12h9M15 9l3 3-3 3",
  nature: "M12 22v-5M5 17h14l-4-6h2.5L12 3l-5.5 8H9z",
  out: "M5 12h14",
  paint: "M20 3l-9 9 2 2 8-10zM10 14c-4 0-2 5-7 6 6 2 10-1 9-4z",
  place: "M12 22c-9-10-7-19 0-19s9 9 0 19M12 8a2 2 0 100 4 2 2 0 000-4",
  port: "M12 3a2 2 0 100 4 2 2 0 000-4M12 7v14M8 11h8M4 14c1 9 15 9 16 0",
  recipe: "M6 2h9l4 4v16H6zM9 10h7M9 14h7M9 18h4",
  record: "M3 4h18v16H3zM3 10h18M3 15h18M10 4v16",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h4",
  rename: "M3 19L9 5l6 14M5 14h8M20 4v16M18 4h4M18 20h4",
  road: "M8 3L4 21M16 3l4 18M12 4v2M12 11v2M12 18v2",
  route: "M5 17a2 2 0 100 4 2 2 0 000-4M19 3a2 2 0 100 4 2 2 0 000-4M7 19h9a3.5 3.5 0 000-7H8a3.5 3.5 0 010-7h9",
  seed: "M4 4h16v16H4zM8.5 8.5v.01M15.5 8.5v.01M12 12v.01M8.5 15.5v.01M15.5 15.5v.01",
  select: "M3 7V3h4M11 3h3M18 3h3v4M3 11v3M3 18v3h4M10 10l11 4-5 2-2 5z",
  settings: "M3 7h10m4 0h4M3 17h4m4 0h10M15 5a2 2 0 100 4 2 2 0 000-4M9 15a2 2 0 100 4 2 2 0 000-4",
  split: "M3 5h18v14H3zM13 2l-2 7 2 6-2 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  unlink: "M8 11l-3 3a3.5 3.5 0 005 5l3-3M16 13l3-3a3.5 3.5 0 00-5-5l-3 3M4 4l3 3M17 17l3 3",
  water: "M2 8c4-5 6 4 10 0s6 4 10 0M2 16c4-5 6 4 10 0s6 4 10 0",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
