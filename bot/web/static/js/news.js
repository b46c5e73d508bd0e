const EVERY_MS = 5000;
const AFTER_A_REFUSAL_MS = 15_000;

/** Calls `check` every few seconds while the page is in view, and never twice at once. It gives false if refused. */
export async function keepChecking(check, signal) {
  let wasRefused = false;
  while (true) {
    const pause = wasRefused ? AFTER_A_REFUSAL_MS * (0.5 + Math.random()) : EVERY_MS;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (signal.aborted) return;
    wasRefused = !document.hidden && navigator.onLine && (await check()) === false;
  }
}
