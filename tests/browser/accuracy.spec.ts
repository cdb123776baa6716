// The accuracies that learn.html and docs/learning.md state, on the build that readers get.

import { expect, openAlone, set, snapshot, test } from "./support";

for (let seed = 1; seed <= 10; seed++) {
  test(`seed ${seed} reaches the stated accuracies`, async ({ page, site }) => {
    const figure = await openAlone(page, site, `scene=room seed=${seed} panels=none`);
    const train = async (changes) => {
      await set(figure, { trained: 2000, ...changes });
      const { labels, learning } = await snapshot(figure);
      const right = labels.filter((label, i) => label === learning.predictions[i]);
      return { heldOut: learning.accuracy, onShow: right.length / labels.length };
    };
    const { heldOut: attention, onShow } = await train({ model: "attention" });
    expect(attention).toBeGreaterThan(0.94);
    expect(onShow).toBeGreaterThan(0.9);

    const { heldOut: induced } = await train({ model: "induced" });
    expect(induced).toBeGreaterThan(0.9);
    expect(induced).toBeLessThan(attention);

    const { heldOut: mean } = await train({ model: "mean" });
    expect(mean).toBeLessThan(attention - 0.05);

    const { heldOut: max } = await train({ model: "max" });
    expect(max).toBeLessThan(Math.min(0.85, attention - 0.1, mean));
    expect((await train({ model: "max", chairs: 1 })).heldOut).toBeGreaterThan(0.97);
  });
}
