import { mountedShell } from './shell';

/** A hidden tab draws no frames, so a timer stands by. */
function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/** Resolves once the page has been drawn with nothing on it still loading. */
export async function whenIdle(signal: AbortSignal): Promise<void> {
  do {
    await nextFrame();
    signal.throwIfAborted();
  } while (isLoading());
}

function isLoading(): boolean {
  return (
    document.querySelector('[aria-busy="true"]') !== null || mountedShell.getState()?.showsAddress() === false
  );
}
