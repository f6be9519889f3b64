// Keeps the room's board fresh, and says when it cannot. It is written for an old TV's browser.

(function () {
  var POLL_MS = 1000;
  var PATIENCE_MS = 6000;
  var seen = "";

  function show(request) {
    if (request.status === 401) return location.reload();
    var isUp = request.status === 200 || request.status === 204;
    document.body.className = isUp ? "board" : "board lost";
    if (request.status !== 200) return;
    var board = JSON.parse(request.responseText);
    seen = board.revision;
    document.getElementById("room").innerHTML = board.html;
  }

  function look() {
    var request = new XMLHttpRequest();
    var giveUp = setTimeout(function () { request.abort(); }, PATIENCE_MS);
    request.onreadystatechange = function () {
      if (request.readyState !== 4) return;
      clearTimeout(giveUp);
      setTimeout(look, POLL_MS);
      show(request);
    };
    request.open("GET", "/api/board?seen=" + encodeURIComponent(seen));
    request.send();
  }

  look();
})();
