// A user's data as gzip in base64, which survives Markdown, mail and URLs.

/** A cloud is scaled to ±1, so this keeps a millionth of its half-width. */
const LINK_DECIMALS = 6;
/** A multiple of 3, so that the slices' base64 can be joined. */
const SLICE_BYTES = 3 * 2 ** 18;

/** Copying or compressing large data in one piece would hold up the page. */
function inSlices(bytes: Uint8Array): ReadableStream<BufferSource> {
  let done = 0;
  return new ReadableStream({
    async pull(controller) {
      const slice = bytes.subarray(done, done + SLICE_BYTES);
      done += slice.length;
      // Reading a blob waits for a new task, and is not slowed in a hidden tab as a timer is.
      controller.enqueue(await new Blob([slice as BlobPart]).arrayBuffer());
      if (done === bytes.length) controller.close();
    },
  });
}

async function toBase64(bytes: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(bytes);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) throw reader.error;
  return String(reader.result).split(",")[1];
}

/**
 * Gives up, with `undefined`, as soon as the text would be longer than `maxLength`.
 * The text is a blob, since those are joined without a copy.
 */
export async function gzipToBase64(
  data: string | Uint8Array,
  maxLength: number,
): Promise<Blob | undefined> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  const gzip = inSlices(bytes).pipeThrough(new CompressionStream("gzip")).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let next = await gzip.read(); !next.done; next = await gzip.read()) {
    parts.push(next.value);
    size += next.value.length;
    if (4 * Math.ceil(size / 3) > maxLength) return void gzip.cancel();
  }
  const [packed, text]: [Blob, Blob[]] = [new Blob(parts), []];
  for (let start = 0; start < size; start += SLICE_BYTES) {
    text.push(new Blob([await toBase64(packed.slice(start, start + SLICE_BYTES))]));
  }
  return new Blob(text);
}

export const toBase64Url = (base64: string): string =>
  base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** Rounds a CSV's numbers. Labels are in quotes, and stay as they are. */
export const roundCsv = (csv: string): string =>
  csv.replace(/"[^"]*"|(\d\.\d+(?:e-\d+)?)/g, (text, number) =>
    number ? String(Number(Number(number).toFixed(LINK_DECIMALS))) : text,
  );
