//! Unpacks a .lzma stream with the default properties (lc = 3, lp = 0, pb = 2).
//!
//! LZMA makes the main module 18% smaller than gzip does, which the size budget needs. This is a
//! module of its own, of a few KB: a library's decoder would spend a third of the gain, and
//! JavaScript that has not warmed up is several times slower. The build checks it against the
//! encoder.
//!
//! Engines optimise a function between calls, and a small one sooner, hence `inline(never)`.
#![no_std]

const HEADER_BYTES: usize = 13;

// Where each group of probabilities starts.
const IS_MATCH: usize = 0;
const IS_REPEAT: usize = IS_MATCH + 48;
/// Three groups: older than the first, the second, the third of the recent distances.
const IS_OLDER: usize = IS_REPEAT + 12;
const IS_LONG: usize = IS_OLDER + 36;
const SLOT: usize = IS_LONG + 48;
const NEAR_BITS: usize = SLOT + 256;
const ALIGN: usize = NEAR_BITS + 128;
const MATCH_LENGTH: usize = ALIGN + 16;
const REPEAT_LENGTH: usize = MATCH_LENGTH + 322;
const LITERAL: usize = REPEAT_LENGTH + 322;

struct Decoder<'a> {
    input: core::slice::Iter<'a, u8>,
    range: u32,
    code: u32,
    odds: [u16; LITERAL + 8 * 0x300],
    /// 0 to 6 follow a literal, and 7 to 11 a match.
    state: usize,
    recent: [usize; 4],
}

impl Decoder<'_> {
    #[inline(always)]
    fn shift_in(&mut self) {
        self.code = self.code << 8 | u32::from(*self.input.next().unwrap_or(&0));
    }

    /// The part of the range below `bound` is a 0, and the next `above` a 1.
    #[inline(always)]
    fn split(&mut self, bound: u32, above: u32) -> usize {
        // Masks, not branches: a well-compressed bit cannot be predicted.
        let bit = self.code >= bound;
        let mask = u32::from(bit).wrapping_neg();
        self.code -= bound & mask;
        self.range = bound ^ ((bound ^ above) & mask);
        if self.range >> 24 == 0 {
            self.range <<= 8;
            self.shift_in();
        }
        bit.into()
    }

    #[inline(always)]
    fn bit(&mut self, index: usize) -> usize {
        let odds = self.odds[index];
        let bound = (self.range >> 11) * u32::from(odds);
        let bit = self.split(bound, self.range - bound);
        // The odds of a 0 move a 32nd of the way to 2048 after a 0, and to 31 after a 1.
        let target = 2048 - 2017 * bit as i32;
        self.odds[index] = (i32::from(odds) + ((target - i32::from(odds)) >> 5)) as u16;
        bit
    }

    #[inline(never)]
    fn tree(&mut self, start: usize, bits: usize) -> usize {
        (0..bits).fold(1, |node, _| 2 * node + self.bit(start + node)) - (1 << bits)
    }

    fn reversed_tree(&mut self, start: usize, bits: usize) -> usize {
        self.tree(start, bits).reverse_bits() >> (usize::BITS as usize - bits)
    }

    /// After a match, the byte that would have come next predicts this one until they differ.
    #[inline(never)]
    fn literal(&mut self, previous: u8, mut predicted: Option<u8>) -> u8 {
        let start = LITERAL + 0x300 * usize::from(previous >> 5);
        let mut node = 1;
        for shift in (0..8).rev() {
            let guess = predicted.map(|byte| usize::from(byte >> shift & 1));
            let bit = self.bit(start + node + guess.map_or(0, |guess| (1 + guess) << 8));
            predicted = predicted.filter(|_| guess == Some(bit));
            node = 2 * node + bit;
        }
        node as u8
    }

    fn length(&mut self, start: usize, phase: usize) -> usize {
        match (0..2).find(|choice| self.bit(start + choice) == 0) {
            Some(choice) => 2 + 8 * choice + self.tree(start + 2 + 32 * choice + 8 * phase, 3),
            None => 18 + self.tree(start + 66, 8),
        }
    }

    #[inline(never)]
    fn distance(&mut self, length: usize) -> usize {
        let slot = self.tree(SLOT + 64 * (length - 2).min(3), 6);
        if slot < 4 {
            return 1 + slot;
        }
        let bits = slot / 2 - 1;
        let base = (2 | slot & 1) << bits;
        if slot < 14 {
            return 1 + base + self.reversed_tree(NEAR_BITS + base - slot, bits);
        }
        let high =
            (4..bits).fold(0, |high, _| 2 * high + self.split(self.range / 2, self.range / 2));
        1 + base + 16 * high + self.reversed_tree(ALIGN, 4)
    }

    /// Writes one literal or match at `at`, and returns its length.
    #[inline(never)]
    fn packet(&mut self, output: &mut [u8], at: usize) -> usize {
        let (state, phase) = (self.state, at % 4);
        if self.bit(IS_MATCH + 4 * state + phase) == 0 {
            let predicted = (state >= 7).then(|| output[at - self.recent[0]]);
            output[at] = self.literal(output[at.saturating_sub(1)], predicted);
            self.state = state.saturating_sub(if state < 10 { 3 } else { 6 });
            return 1;
        }
        let (age, distance, length);
        if self.bit(IS_REPEAT + state) == 1 {
            age = (0..3).find(|age| self.bit(IS_OLDER + 12 * age + state) == 0).unwrap_or(3);
            let is_long = age > 0 || self.bit(IS_LONG + 4 * state + phase) == 1;
            (distance, length) =
                (self.recent[age], if is_long { self.length(REPEAT_LENGTH, phase) } else { 1 });
            self.state = if state < 7 { 9 - usize::from(is_long) } else { 11 };
        } else {
            length = self.length(MATCH_LENGTH, phase);
            (age, distance) = (3, self.distance(length));
            self.state = if state < 7 { 7 } else { 10 };
        }
        (0..age).rev().for_each(|older| self.recent[older + 1] = self.recent[older]);
        self.recent[0] = distance;
        (at..at + length).for_each(|to| output[to] = output[to - distance]);
        length
    }
}

/// # Safety
/// From `start`, memory holds `packed` bytes of input and then `size` zero bytes for the output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(start: *mut u8, packed: usize, size: usize) {
    // SAFETY: the caller's promise.
    let memory = unsafe { core::slice::from_raw_parts_mut(start, packed + size) };
    let (input, output) = memory.split_at_mut(packed);
    let input = input[HEADER_BYTES..].iter();
    let mut decoder =
        Decoder { input, range: u32::MAX, code: 0, odds: [1024; _], state: 0, recent: [1; 4] };
    (0..5).for_each(|_| decoder.shift_in());
    let mut at = 0;
    while at < size {
        at += decoder.packet(output, at);
    }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
