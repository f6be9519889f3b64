// Says so if the browser cannot run the phone page. It is written for any browser.

(function () {
  var works = Boolean(window.HTMLDialogElement && [].at && document.documentElement.replaceChildren);
  try {
    localStorage.setItem("probe", "1");
    localStorage.removeItem("probe");
  } catch (error) {
    works = false;
  }
  if (!works) document.documentElement.className += " too-old";
})();
