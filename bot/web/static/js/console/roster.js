for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    button.previousElementSibling.select();
    // The newer clipboard API is not there over plain HTTP.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

for (const input of document.querySelectorAll("[data-most-megabytes]")) {
  input.addEventListener("change", () => {
    const megabytes = [...input.files].reduce((sum, file) => sum + file.size, 0) / 1e6;
    const limit = Number(input.dataset.mostMegabytes);
    input.setCustomValidity(megabytes > limit ? `These are over the limit of ${limit} MB.` : "");
  });
}
