// Ways to wait that count frames and tasks, never milliseconds, so that a busy machine passes too.

export const nextFrames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/** Waits until an element has stayed in one place on the screen for ten frames. */
export const waitUntilStill = (locator) =>
  locator.evaluate(async (element) => {
    let [top, stillFrames] = [Number.NaN, 0];
    while (stillFrames < 10) {
      await new Promise(requestAnimationFrame);
      const { y } = element.getBoundingClientRect();
      stillFrames = y === top ? stillFrames + 1 : 0;
      top = y;
    }
  });

/** Prepares `waitUntilIdle`, for the pages and frames that are opened from now on. */
export const trackTasks = (page) =>
  page.addInitScript(() => {
    const nextFrame = requestAnimationFrame.bind(window);
    const pending = new Set();
    let hasRun = false;

    for (const [start, cancel] of [
      ["setTimeout", "clearTimeout"],
      ["requestAnimationFrame", "cancelAnimationFrame"],
    ]) {
      const [realStart, realCancel] = [window[start], window[cancel]];
      window[start] = (callback, ...rest) => {
        const run = (...all) => {
          pending.delete(`${start} ${id}`);
          hasRun = true;
          callback(...all);
        };
        const id = realStart(run, ...rest);
        pending.add(`${start} ${id}`);
        return id;
      };
      window[cancel] = (id) => {
        pending.delete(`${start} ${id}`);
        realCancel(id);
      };
    }
    // Training schedules its tasks through a MessageChannel.
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...all) {
      hasRun = true;
      postMessage.apply(this, all);
    };

    window.untilIdle = async () => {
      // An observer reports a frame after the change that it saw.
      for (let quietFrames = 0; quietFrames < 3; ) {
        hasRun = false;
        await new Promise(nextFrame);
        quietFrames = hasRun || pending.size > 0 ? 0 : quietFrames + 1;
      }
    };
  });

/** Waits until the figure's window has no timer, frame or training task left to run. */
export const waitUntilIdle = (figure) =>
  figure.evaluate(() => window.untilIdle(), undefined, { timeout: 90_000 });
