// The studio's own buttons. They are there even if the recipe has no map.

/** @import { Project } from "./project.js" */
/** @import { Server } from "./server.js" */
/** @import { Site } from "./site.js" */

import { byId, el, iconButton, toast } from "../viewer/ui/dom.js";
import { openDownloads } from "./downloads.js";
import { openProject } from "./project-dialog.js";

/** @param {Site} site @param {Server} server @param {Promise<Project>} project */
export function addBar(site, server, project) {
  const buttons = [
    iconButton("maps", "Maps", () => location.assign(location.pathname)),
    iconButton("folder", "Project", () => project.then((project) => openProject(server, project), toast)),
    iconButton("apply", "Download", () => project.then((project) => openDownloads(site, server, project), toast)),
  ];
  byId("head").after(el("nav", { id: "studio", className: "card", ariaLabel: "Studio" }, ...buttons));
}
