// A page of many figures builds them over several tasks, so that it answers the reader meanwhile.

const SLICE_MILLISECONDS = 16;

let queue: Promise<unknown> = Promise.resolve();
let sliceBegan: number | undefined;

async function yieldIfBusy(): Promise<void> {
  // A background tab's timers fire once a second, and it has nobody to answer.
  const isBusy = performance.now() - (sliceBegan ?? Number.POSITIVE_INFINITY) > SLICE_MILLISECONDS;
  if (isBusy && !document.hidden) await new Promise((resume) => setTimeout(resume));
  if (sliceBegan !== undefined) return;
  sliceBegan = performance.now();
  setTimeout(() => {
    sliceBegan = undefined;
  });
}

export function enqueue(work: () => unknown): void {
  queue = queue.then(yieldIfBusy).then(work).catch(reportError);
}
