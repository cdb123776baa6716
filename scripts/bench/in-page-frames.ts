// The animations whose frames are measured, as they run in the page.

import type { PointAttentionElement } from "../../www/element/types";

const MILLISECONDS = 1400;

type Step = (frame: number) => void;

const mainFigure = (): PointAttentionElement =>
  document.querySelector("point-attention") as PointAttentionElement;

export const settle = (points: number): Promise<void> =>
  mainFigure().set({ points, temperature: 1, yaw: null });

/** The peer: 254 discs, 127 bars, 25 labels and a 127 × 127 image, all new in every frame. */
function bare(): Step {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1240, height: 480 });
  const cells = Object.assign(document.createElement("canvas"), { width: 127, height: 127 });
  document.body.replaceChildren(canvas);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const image = new ImageData(127, 127);
  const pixels = new Uint32Array(image.data.buffer);
  const shades = Array.from({ length: 64 }, (_, i) => `rgb(${240 - 3 * i} ${244 - 2 * i} 250)`);
  context.font = "12px system-ui";
  context.imageSmoothingEnabled = false;
  return (frame) => {
    const level = (i: number): number => (7 * i + frame) % 64;
    context.clearRect(0, 0, 1240, 480);
    for (let i = 0; i < 254; i++) {
      const [x, y] = [(i < 127 ? 90 : 930) + ((i * 37) % 200), 20 + ((i * 53) % 270)];
      context.fillStyle = shades[level(i)];
      context.beginPath();
      context.arc(x, y, 3 + level(i) / 20, 0, 2 * Math.PI);
      context.fill();
    }
    for (let i = 0; i < 127; i++) {
      context.fillStyle = shades[level(i)];
      context.fillRect(40 + 6 * i, 450 - level(i), 5, level(i));
    }
    context.fillStyle = "#16202e";
    for (let i = 0; i < 25; i++) context.fillText((level(i) / 64).toFixed(2), 20 + 48 * i, 470);
    for (let i = 0; i < pixels.length; i++) pixels[i] = 0xff_fa_00_00 + 0x303 * level(i);
    cells.getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(cells, 480, 20, 254, 254);
  };
}

function slider(): Step {
  const input = mainFigure().shadowRoot?.querySelector("[name=temperature]") as HTMLInputElement;
  return (frame) => {
    input.valueAsNumber = Math.abs(((frame + 44) % 164) - 82) - 41;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

function turning(): Step {
  const plot = mainFigure().shadowRoot?.querySelector(".plot") as HTMLElement;
  const { x, y } = plot.getBoundingClientRect();
  return (frame) => {
    const at = { clientX: x + 10 + 3 * frame, clientY: y + 99 };
    const init = { bubbles: true, isPrimary: true, pointerId: 1, ...at };
    plot.dispatchEvent(new PointerEvent(frame ? "pointermove" : "pointerdown", init));
  };
}

const ANIMATIONS = { bare, slider, turning, idle: (): Step => () => {} };

export type Animation = "bare" | "slider" | "turning";

/** Fails unless the figure changes, since one that ignored its input would be fast. */
function expectChange(): () => void {
  const state = (): string => JSON.stringify(mainFigure().getSettings());
  const before = state();
  return () => {
    if (state() === before) throw new Error("The figure did not respond.");
  };
}

export async function animate(
  name: keyof typeof ANIMATIONS,
): Promise<{ frames: number; seconds: number }> {
  const step = ANIMATIONS[name]();
  const check = name === "slider" || name === "turning" ? expectChange() : undefined;
  const began = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, began];
  while (now - began < MILLISECONDS) {
    step(frames++);
    if (frames === 3) check?.();
    now = await new Promise(requestAnimationFrame);
  }
  return { frames, seconds: (now - began) / 1000 };
}

/** Returns a function that stops counting and gives the frames a second. */
export function watchFrames(): () => number {
  const began = performance.now();
  let [frames, changed] = [0, false];
  const count = (): void => {
    frames++;
    pending = requestAnimationFrame(count);
  };
  let pending = requestAnimationFrame(count);
  const notice = (): void => {
    changed = true;
  };
  mainFigure().addEventListener("attentionchange", notice, { once: true });
  return () => {
    cancelAnimationFrame(pending);
    if (!changed) throw new Error("The figure did not respond.");
    return (1000 * frames) / (performance.now() - began);
  };
}

const tasks: number[] = [];

export function watchTasks(): void {
  const observer = new PerformanceObserver((list) => {
    tasks.push(...list.getEntries().map((task) => task.duration));
  });
  observer.observe({ type: "longtask", buffered: true });
}

/** Since the last call. Browsers report only tasks of 50 ms or more, so 0 means none. */
export const longestTask = (): number => Math.max(0, ...tasks.splice(0));
