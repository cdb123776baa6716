// Exports a figure as an iframe, whose height suits both a phone and a desktop.

import { type ExportSource, elementMarkup, escapeHtml, toLink } from "../element/exports";
import { frameHeights, NARROW_WIDTH } from "./frame-size";

export async function toIframe(source: ExportSource & { site: string }): Promise<string> {
  const link = escapeHtml(await toLink(source));
  const { narrow, wide, printed } = await frameHeights(await (await elementMarkup(source)).text());
  // The large factor makes `clamp` a step between the two heights, at a width of NARROW_WIDTH.
  // A site that strips styles is left with the `height` attribute, which is the taller.
  const height = `clamp(${wide}px, (${NARROW_WIDTH}px - 100cqw) * 9999, ${narrow}px)`;
  const style = `display: block; height: ${height}; border: 0; --printed: ${Math.ceil(105 * printed)}cqw`;
  const frame = `<iframe src="${link}" title="Attention" width="100%" height="${narrow}" style="${style}" allowfullscreen></iframe>`;
  const printStyle =
    "<style>@media print { .point-attention > iframe { height: var(--printed) !important } }</style>";
  // A query container has no width of its own. The strut asks for 64em, and takes what there is.
  const strut = '<div style="display: grid; grid-template-columns: minmax(0, 64em)"></div>';
  const container = `<div class="point-attention" style="container-type: inline-size">${frame}</div>`;
  return `<div>${strut}${container}${printStyle}</div>`;
}
