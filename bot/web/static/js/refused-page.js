// To any origin, as the cause is no secret and the page is by definition not one that we know.
parent.postMessage({ tutorloop: "refused", cause: document.getElementById("cause").textContent }, "*");
