const EVERY_MS = 5000;

/** Calls `check` every few seconds while the page is in view, and never twice at once. */
export async function keepChecking(check, signal) {
  while (true) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    if (signal.aborted) return;
    if (!document.hidden && navigator.onLine) await check();
  }
}
