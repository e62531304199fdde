import { onTestFinished, vi } from 'vitest';

/** Makes `performance.now()` jump ahead for the rest of the test, as after a pause. No timer fires for it. */
export function skipAhead(ms) {
  const now = Performance.prototype.now.bind(performance);
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + ms);
  onTestFinished(() => spy.mockRestore());
}

/** Holds `performance.now()` still for the rest of the test, so that nothing counts as a pause. */
export function stopClock() {
  const spy = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  onTestFinished(() => spy.mockRestore());
}
