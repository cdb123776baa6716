// `capture`, from the wheel, on tiny models.

import { readFileSync } from "node:fs";
import { expect, expectClose, fileUrl, open, repository, set, snapshot } from "../support";
import { test } from "./workshop";

const PYTHON = `"${process.env.POINT_ATTENTION_TOOLS}/torch/bin/python" -B`;
const install = (workshop) =>
  workshop.run(`pip install --quiet --no-deps --target . "${repository}"/python/dist/*.whl`);

const SAVE = `import json, torch, transformers as hf, point_attention as pa
torch.manual_seed(0)
sizes = dict(hidden_size=256, num_hidden_layers=3, num_attention_heads=4, initializer_range=0.1)
text = dict(vocab_size=99, intermediate_size=8, num_key_value_heads=2)
cases = {
    "short": (hf.LlamaConfig(**sizes, **text), torch.randint(99, (2, 9))),
    "long": (hf.LlamaConfig(**sizes, **text), torch.randint(99, (2, 2000))),
    "picture": (hf.Dinov2Config(**sizes, patch_size=4), torch.rand(2, 3, 9, 13)),
}
rows = {}
for name, (config, inputs) in cases.items():
    model = hf.AutoModel.from_config(config).eval()
    pa.show(pa.capture(model, inputs), item=2, layers=[1, 3]).save(f"{name}.html")
    model.set_attn_implementation("eager")
    rows[name] = model(inputs, output_attentions=True).attentions[2][1, 3, -2].tolist()
json.dump(rows, open("rows.json", "w"))`;

test("the wheel passes its tests of capture", ({ workshop }) => {
  install(workshop);
  const tests = `"${repository}/python/tests/capture"`;
  expect(workshop.run(`${PYTHON} -m pytest -p no:cacheprovider ${tests}`)).toContain("passed");
});

test("a saved capture has the model's weights, and says so if they are rounded", async ({
  page,
  workshop,
}) => {
  install(workshop);
  workshop.write({ "save.py": SAVE });
  workshop.run(`${PYTHON} save.py`);
  const rows = JSON.parse(readFileSync(`${workshop.folder}/rows.json`, "utf8"));
  for (const name of ["short", "long", "picture"]) {
    const figure = await open(page, fileUrl(`${workshop.folder}/${name}.html`));
    await set(figure, { layer: 3, head: 4, query: rows[name].length - 1 });
    const { weights, settings } = await snapshot(figure);
    expectClose(weights, rows[name], name === "long" ? 0.002 : 1e-5);
    await expect(figure.locator(".source")).toContainText("Item 2 of the batch. Layer 3, head 4.");
    await expect(figure.getByText("were rounded")).toHaveCount(name === "long" ? 1 : 0);
    expect(settings.panels.startsWith("image")).toBe(name === "picture");
  }
});
