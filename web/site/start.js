// Starts the page, or says why it cannot. Any browser must be able to read this, so it is written in ES5.
(function () {
  // A module with a vector instruction, which the search needs, and an exception's tag, which Python needs.
  var PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 13, 3, 1, 0, 0]
    .concat([10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11]);

  function isSupported() {
    return (
      window.WebAssembly &&
      WebAssembly.validate(new Uint8Array(PROBE)) &&
      window.Worker &&
      Object.groupBy &&
      window.DecompressionStream &&
      HTMLElement.prototype.showPopover
    );
  }

  function show(id) {
    document.getElementById(id).hidden = false;
  }

  if (location.protocol === "file:") return show("not-hosted");
  if (!isSupported()) return show("unsupported");
  document.getElementById("reload").onclick = function () {
    location.reload();
  };
  var script = document.createElement("script");
  script.type = "module";
  script.src = document.getElementById("page-script").href;
  script.onerror = function () {
    show("not-fetched");
  };
  if (!getComputedStyle(document.documentElement).getPropertyValue("--frame")) return script.onerror();
  document.head.appendChild(script);
})();
