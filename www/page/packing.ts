// Own data as one word of base64, which no Markdown, mail or address changes. src/packed reads it.

/** A millionth of a scaled cloud's half-width. */
const LINK_DECIMALS = 6;

export async function pack(data: string | Uint8Array): Promise<string> {
  const stream = new Blob([data.slice()]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const pieces = [];
  // In threes, so that only the last piece is padded.
  for (let at = 0; at < bytes.length; at += 3 * 4096) {
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(at, at + 3 * 4096))));
  }
  return pieces.join("");
}

export const forAddress = (base64: string): string =>
  base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** Labels are in quotes, and stay as they are. */
export const rounded = (csv: string): string =>
  csv.replace(/"[^"]*"|(\d\.\d+(?:e-\d+)?)/g, (text, number) =>
    number ? String(Number(Number(number).toFixed(LINK_DECIMALS))) : text,
  );
