// A user's data as gzip in base64, which survives Markdown, mail and URLs.

/** A cloud is scaled to ±1, so this keeps a millionth of its half-width. */
const LINK_DECIMALS = 6;

export async function gzipToBase64(data: string | Uint8Array): Promise<string> {
  const stream = new Blob([data as BlobPart]).stream().pipeThrough(new CompressionStream("gzip"));
  const reader = new FileReader();
  reader.readAsDataURL(await new Response(stream).blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) throw reader.error;
  return String(reader.result).split(",")[1];
}

export const toBase64Url = (base64: string): string =>
  base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** Rounds a CSV's numbers. Labels are in quotes, and stay as they are. */
export const roundCsv = (csv: string): string =>
  csv.replace(/"[^"]*"|(\d\.\d+(?:e-\d+)?)/g, (text, number) =>
    number ? String(Number(Number(number).toFixed(LINK_DECIMALS))) : text,
  );
