const LONGEST_BACKOFF_SECONDS = 20;

/**
 * Run `attempt` until it succeeds, fails for good, or `signal` aborts.
 * `onWait(error, retryNow)` reports each pause; `retryNow` is null while the server has asked for one.
 */
export async function keepTrying(attempt, { signal, onWait }) {
  const aborted = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  for (let failures = 0; ; failures++) {
    try {
      return await Promise.race([attempt(), aborted]);
    } catch (error) {
      signal.throwIfAborted();
      if (!error.worthRetrying) throw error;
      await pause(error, failures, signal, onWait);
      signal.throwIfAborted();
    }
  }
}

function pause(error, failures, signal, onWait) {
  // Jitter keeps a whole class from coming back in the same instant.
  const backoff = Math.min(2 ** failures, LONGEST_BACKOFF_SECONDS) * (0.75 + Math.random() / 2);
  const asked = error.retryAfterSeconds && error.retryAfterSeconds + Math.random();
  return new Promise((resolve) => {
    const timer = setTimeout(resume, 1000 * Math.max(backoff, asked));
    function resume() {
      clearTimeout(timer);
      removeEventListener("online", resume);
      signal.removeEventListener("abort", resume);
      resolve();
    }
    signal.addEventListener("abort", resume);
    if (!error.retryAfterSeconds) addEventListener("online", resume);
    onWait(error, error.retryAfterSeconds ? null : resume);
  });
}
