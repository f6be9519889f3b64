// Keeps the room's board fresh, and says when it cannot. It is written for an old TV's browser.

(function () {
  var POLL_MS = 1000;
  var PATIENCE_MS = 6000;
  var PAGE_MS = 10000;
  var seen = "";
  var turns = 0;

  function showPage() {
    var pages = document.querySelectorAll(".page");
    for (var at = 0; at < pages.length; at++) {
      pages[at].className = pages[at].className.replace(" turned", "") + (at === turns % pages.length ? " turned" : "");
    }
  }

  function show(request) {
    if (request.status === 401) return location.reload();
    var isUp = request.status === 200 || request.status === 204;
    document.body.className = isUp ? "board" : "board lost";
    if (request.status !== 200) return;
    var board = JSON.parse(request.responseText);
    seen = board.revision;
    document.getElementById("room").innerHTML = board.html;
    showPage();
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

  setInterval(function () { turns++; showPage(); }, PAGE_MS);
  look();
})();
