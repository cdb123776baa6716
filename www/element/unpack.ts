function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Reflect.get(Uint8Array, "fromBase64");
  if (native) return native(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** Gzip in base64. It goes straight to the stream: a Blob would travel to another process first. */
export function unpack(packed: string): Promise<ArrayBuffer> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  void writer.write(fromBase64(packed));
  void writer.close();
  return new Response(readable).arrayBuffer();
}
