// A plain script, because a browser loads no modules from a file, and something has to say so.

/** @param {string} message */
function giveUp(message) {
  const curtain = /** @type {HTMLElement} */ (document.getElementById("curtain"));
  curtain.hidden = false;
  curtain.textContent = message;
}

if (location.protocol === "file:") {
  giveUp("This map must be opened through a web server. Upload its folder, or run “python3 -m http.server” in it.");
} else {
  // The studio starts elsewhere.
  import(document.currentScript?.dataset.main ?? "./main.js")
    .then(({ main }) => main())
    .catch((error) => giveUp(error.message));
}
