// Unpacks a .lzma file with the default properties (lc = 3, lp = 0, pb = 2) and a known size.
//
// LZMA makes the wasm 18% smaller than gzip does, which the size budget needs. A library's
// decoder would spend a third of that gain. The build checks this one against its encoder.

const HEADER_BYTES = 13;

// Where each group of probabilities starts.
const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + 48;
const IS_OLDER = IS_REPEAT + 12; // three in a row: older than the first, second, third distance
const IS_LONG = IS_OLDER + 36;
const SLOT = IS_LONG + 48;
const NEAR_BITS = SLOT + 256;
const ALIGN = NEAR_BITS + 128;
const MATCH_LENGTH = ALIGN + 16;
const REPEAT_LENGTH = MATCH_LENGTH + 322;
const LITERAL = REPEAT_LENGTH + 322;

/** The range decoder. `range` and `code` are unsigned, held as int32 so that they stay unboxed. */
class Bits {
  private readonly odds = new Uint16Array(LITERAL + 8 * 0x300).fill(1024);
  private range = -1;
  private code = 0;
  private at = HEADER_BYTES;

  constructor(private readonly input: Uint8Array) {
    for (let i = 0; i < 5; i++) this.shiftIn();
  }

  private shiftIn(): void {
    this.code = (this.code << 8) | this.input[this.at++];
  }

  /** Takes the part of the range below `bound` for a 0, or the rest for a 1. */
  private split(bound: number, above: number): number {
    const bit = (this.code ^ (1 << 31)) < (bound ^ (1 << 31)) ? 0 : 1;
    if (bit) this.code = (this.code - bound) | 0;
    this.range = bit ? above : bound;
    if (this.range >>> 24 === 0) {
      this.range <<= 8;
      this.shiftIn();
    }
    return bit;
  }

  one(index: number): number {
    const odds = this.odds[index];
    const bound = Math.imul(this.range >>> 11, odds);
    const bit = this.split(bound, (this.range - bound) | 0);
    this.odds[index] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  /** Bits with even odds, highest first. */
  direct(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++)
      value = 2 * value + this.split(this.range >>> 1, this.range >>> 1);
    return value;
  }

  tree(start: number, count: number): number {
    let node = 1;
    for (let i = 0; i < count; i++) node = 2 * node + this.one(start + node);
    return node - (1 << count);
  }

  reversedTree(start: number, count: number): number {
    const forwards = this.tree(start, count);
    let value = 0;
    for (let i = 0; i < count; i++) value = 2 * value + ((forwards >> i) & 1);
    return value;
  }

  /** After a match, the byte that would have come next predicts this one until they differ. */
  literal(previous: number, predicted: number): number {
    const start = LITERAL + 0x300 * (previous >> 5);
    let node = 1;
    for (let shift = 7, agrees = predicted >= 0; shift >= 0; shift--) {
      const guess = (predicted >> shift) & 1;
      const bit = this.one(start + node + (agrees ? (1 + guess) << 8 : 0));
      agrees &&= bit === guess;
      node = 2 * node + bit;
    }
    return node & 255;
  }

  length(start: number, phase: number): number {
    if (!this.one(start)) return 2 + this.tree(start + 2 + 8 * phase, 3);
    if (!this.one(start + 1)) return 10 + this.tree(start + 34 + 8 * phase, 3);
    return 18 + this.tree(start + 66, 8);
  }

  distance(length: number): number {
    const slot = this.tree(SLOT + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < 14) return 1 + base + this.reversedTree(NEAR_BITS + base - slot, count);
    return 1 + base + 16 * this.direct(count - 4) + this.reversedTree(ALIGN, 4);
  }
}

export function unpackLzma(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(new DataView(input.buffer, input.byteOffset).getUint32(5, true));
  const bits = new Bits(input);
  const recent = new Int32Array(4).fill(1);
  // 0 to 6 follow a literal, and 7 to 11 a match.
  let state = 0;
  for (let at = 0; at < output.length; ) {
    const phase = at & 3;
    let distance = recent[0];
    if (!bits.one(IS_MATCH + 4 * state + phase)) {
      const predicted = state < 7 ? -1 : output[at - distance];
      output[at] = bits.literal(at > 0 ? output[at - 1] : 0, predicted);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let age = 3;
    let length = 1;
    if (bits.one(IS_REPEAT + state)) {
      for (age = 0; age < 3 && bits.one(IS_OLDER + 12 * age + state); ) age++;
      distance = recent[age];
      if (age > 0 || bits.one(IS_LONG + 4 * state + phase))
        length = bits.length(REPEAT_LENGTH, phase);
      state = state >= 7 ? 11 : length === 1 ? 9 : 8;
    } else {
      length = bits.length(MATCH_LENGTH, phase);
      distance = bits.distance(length);
      state = state < 7 ? 7 : 10;
    }
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = distance;
    for (const end = at + length; at < end; at++) output[at] = output[at - distance];
  }
  return output;
}
