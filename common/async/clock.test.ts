import { afterEach, expect, test, vi } from 'vitest';
import { setAwakeTimeout } from './clock.ts';

afterEach(() => vi.useRealTimers());

test('a timeout of waking time fires once, when that has passed', () => {
  vi.useFakeTimers();
  const callback = vi.fn<() => void>();
  const cancel = setAwakeTimeout(callback, 1000);
  vi.advanceTimersByTime(999);
  expect(callback).not.toHaveBeenCalled();
  vi.advanceTimersByTime(5000);
  expect(callback).toHaveBeenCalledOnce();
  cancel();
  expect(vi.getTimerCount()).toBe(0);
});
