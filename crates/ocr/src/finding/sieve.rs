//! Finds quickly where 26 evenly spaced bytes could be one row of each of the capitals.
//!
//! In nearly any font, the tops of E and F are the same, and those of O and Q, but not those of H
//! and I. That holds for either order of the bits, and for inverse fonts.

use std::sync::LazyLock;

use super::likeness::{dot, normalise};

/// So many places are tried at once, which the compiler turns into vector instructions.
pub(super) const LANES: usize = 256;
const PAIRS: usize = 26 * 25 / 2;

const fn pairs<const N: usize>(letters: [&[u8; 2]; N]) -> [(usize, usize); N] {
    let (mut pairs, mut at) = ([(0, 0); N], 0);
    while at < N {
        pairs[at] = ((letters[at][0] - b'A') as usize, (letters[at][1] - b'A') as usize);
        at += 1;
    }
    pairs
}

const SAME: [(usize, usize); 4] = pairs([b"EF", b"PR", b"OQ", b"CG"]);
const DIFFERENT: [(usize, usize); 3] = pairs([b"HI", b"TU", b"ST"]);
const OFTEN_SAME: [(usize, usize); 12] =
    pairs([b"BP", b"BR", b"BD", b"CO", b"GQ", b"CS", b"HU", b"UV", b"XY", b"HK", b"MN", b"UW"]);
const SELDOM_SAME: [(usize, usize); 12] =
    pairs([b"AE", b"FH", b"IK", b"EL", b"MO", b"NP", b"RU", b"TV", b"YZ", b"CH", b"DW", b"GX"]);
const ALIKE: [(usize, usize); 8] = pairs([b"EF", b"PR", b"OQ", b"CG", b"BR", b"UV", b"BP", b"GO"]);
const UNLIKE: [(usize, usize); 8] = pairs([b"HI", b"TU", b"MT", b"IN", b"JK", b"WZ", b"OY", b"DX"]);

/// The place of each A, in order. It is more lenient with the usual strides.
pub(super) fn rows(bytes: &[u8], stride: usize) -> Vec<usize> {
    let (least_apart, least_lead) = if matches!(stride, 7 | 8) { (6, 4) } else { (9, 7) };
    let mut found = Vec::new();
    for (index, window) in bytes.windows(25 * stride + LANES).step_by(LANES).enumerate() {
        let (same, different) =
            (count_same(window, stride, &SAME), count_same(window, stride, &DIFFERENT[..2]));
        let mut places = [0; LANES];
        for (it, place) in places.iter_mut().enumerate() {
            *place = u8::from((same[it] >= 2) & (different[it] == 0));
        }
        if places.iter().fold(0, |any, it| any | it) == 0 {
            continue;
        }
        let (often, seldom) =
            (count_same(window, stride, &OFTEN_SAME), count_same(window, stride, &SELDOM_SAME));
        for (it, place) in places.iter_mut().enumerate() {
            let is_leading =
                same[it].wrapping_add(often[it]) >= seldom[it].wrapping_add(least_lead);
            *place &= u8::from(is_leading & (seldom[it] <= 12 - least_apart));
        }
        for (at, eight) in places.as_chunks::<8>().0.iter().enumerate().filter(|it| *it.1 != [0; 8])
        {
            found.extend((0..8).filter(|&it| eight[it] != 0).map(|it| index * LANES + 8 * at + it));
        }
    }
    found
}

/// For each of the first places in `window`, how many of the pairs have the same byte.
fn count_same(window: &[u8], stride: usize, pairs: &[(usize, usize)]) -> [u8; LANES] {
    let letter = |it: usize| window[it * stride..].first_chunk().unwrap_or(&[0; LANES]);
    let mut counts = [0_u8; LANES];
    for two in pairs.as_chunks::<2>().0 {
        let [(a, b), (c, d)]: [(&[u8; LANES], &[u8; LANES]); 2] =
            [(letter(two[0].0), letter(two[0].1)), (letter(two[1].0), letter(two[1].1))];
        for (it, count) in counts.iter_mut().enumerate() {
            *count =
                count.wrapping_add(u8::from(a[it] == b[it])).wrapping_add(u8::from(c[it] == d[it]));
        }
    }
    counts
}

/// How well the differences between the letters agree with those between ours, up to 1. `bits` gives
/// some of each letter's, in any order.
pub(super) fn agreement(bits: impl Fn(usize) -> u64) -> f32 {
    static MODEL: LazyLock<[f32; PAIRS]> = LazyLock::new(|| {
        let glyphs = winesap_roms::CHARSET.as_chunks().0;
        distances(&std::array::from_fn(|it| u64::from_le_bytes(glyphs[usize::from(b'A') + it])))
    });
    let letters: [u64; 26] = std::array::from_fn(bits);
    let distance = |&(a, b): &(usize, usize)| (letters[a] ^ letters[b]).count_ones();
    let (near, far): (u32, u32) =
        (ALIKE.iter().map(distance).sum(), UNLIKE.iter().map(distance).sum());
    if near < 4 || 9 * near > 5 * far || UNLIKE.iter().any(|it| distance(it) < 3) {
        return 0.0;
    }
    let repeats = (0..26).filter(|&it| letters[it] == 0 || letters[..it].contains(&letters[it]));
    if repeats.count() > 5 {
        return 0.0;
    }
    dot(&distances(&letters), &*MODEL)
}

/// For each pair, with a mean of 0 and a length of 1.
fn distances(letters: &[u64; 26]) -> [f32; PAIRS] {
    let mut all = [0.0; PAIRS];
    let pairs =
        (0..26).flat_map(|a| letters[..a].iter().map(move |b| (letters[a] ^ b).count_ones()));
    all.iter_mut().zip(pairs).for_each(|(it, distance)| *it = distance as f32);
    normalise(&mut all);
    all
}

/// Whether most of the letters with the same tops have the same byte.
pub(super) fn is_top(byte: impl Fn(usize) -> u64) -> bool {
    let same = |pairs: &[(usize, usize)]| {
        pairs.iter().map(|(a, b)| u8::from(byte(*a) == byte(*b))).sum::<u8>()
    };
    same(&SAME) >= 2 && same(&DIFFERENT) <= 1
}
