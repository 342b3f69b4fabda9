/** Async hooks resume in microtasks, and by the next task all of those have run. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => {
    port1.close();
  });
}
