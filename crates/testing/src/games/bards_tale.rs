//! Levels and a city in the formats of The Bard's Tale.

use super::{Files, maze, packed};
use crate::volumes::{FLOPPY, high, put, put_words};

/// A level of The Bard's Tale with one of every special and every oddity. Each dungeon has four.
pub fn bard_level(number: usize) -> Vec<u8> {
    let mut walls = maze(number as u64, 22, 22);
    // A door east of 2N 2E that is a wall from the other side.
    (walls[46][1], walls[47][3]) = (2, 1);
    let mut level = vec![0; 2048];
    put(&mut level, 0, &packed(&walls, [0, 4, 2, 6]));
    level[0x400..0x510].fill(0xFF);
    let first = (number / 4 * 4) as u8;
    put(&mut level, 0x400, &[first, first + 1, first + 2, first + 3]);
    let entrance = if number.is_multiple_of(4) { [5, first + 3] } else { [0, 0] };
    put(&mut level, 0x408, &[0, 0, 0xFF, 0]);
    put(&mut level, 0x410, &[3, 0, 1, entrance[0], entrance[1], 0]);
    put(&mut level, 0x416, &[high(" Orchard"), vec![0xDC, 0xA0]].concat());

    let flag = |level: &mut [u8], north: usize, east: usize, bits: u8| {
        level[0x200 + 22 * north + east] |= bits
    };
    for (east, bits) in [0x01, 0x02, 0x08, 0x10, 0x20, 0x40, 0x80, 0x04].into_iter().enumerate() {
        flag(&mut level, 0, east, bits);
    }
    let lists = [0x420, 0x440, 0x460, 0x480, 0x490, 0x4A0, 0x4C0, 0x4D0, 0x4E0, 0x4E2, 0x4F0];
    for (east, list) in lists.into_iter().enumerate() {
        put(&mut level, list, &[1, east as u8]);
        flag(&mut level, 1, east, 0x04);
    }
    put(&mut level, 0x430, &[18]);
    put(&mut level, 0x470, &[20, 21]);
    put(&mut level, 0x4A2, &[9, 9]);
    put(&mut level, 0x4F2, &[1, 10]);
    put(&mut level, 0x500, &[12, 10, 7, 1]);

    let first_message =
        [high(&format!("The cider press of level {number} drips.")), vec![0xDC]].concat();
    let second =
        [high("A sign reads:"), vec![0, 0], high("<b>Mind</b> & \"step\""), vec![0xDC]].concat();
    let stale = [high("nobody will ever read this line"), vec![0xDC]].concat();
    put_words(&mut level, 0x510, &[0xFD20; 8]);
    put_words(&mut level, 0x512, &[0xFD20 + first_message.len()]);
    put(&mut level, 0x520, &[first_message, second, stale].concat());
    level
}

/// Its buildings and its streets.
pub fn bard_city() -> [Vec<u8>; 2] {
    let is_street = |at: usize| (at % 30).is_multiple_of(3) || (at / 30).is_multiple_of(3);
    let mut plan: Vec<u8> =
        (0..900).map(|at| if is_street(at) { 0 } else { 1 + at as u8 % 4 }).collect();
    (0..12).for_each(|index| {
        plan[31 + 3 * 30 * (index / 4) + 3 * (index % 4)] = (2 + index as u8 % 3) << 3 | 1
    });
    plan[(29 - 15) * 30 + 24] = 1 << 3 | 2;
    [plan, (0..900).map(|at| (at / 90) as u8).collect()]
}

/// The DOS release's compression, with a balanced tree of the bytes that occur.
pub fn huffman(data: &[u8]) -> Vec<u8> {
    fn tree(values: &[u8], code: Vec<u8>, bits: &mut Vec<u8>, codes: &mut [Vec<u8>]) {
        if let [value] = *values {
            bits.push(1);
            bits.extend((0..8).rev().map(|bit| value >> bit & 1));
            codes[usize::from(value)] = code;
            return;
        }
        for (branch, half) in (0..).zip(values.chunks(values.len().div_ceil(2))) {
            bits.push(0);
            tree(half, [&code[..], &[branch]].concat(), bits, codes);
        }
    }
    let values: Vec<u8> = (0..=255).filter(|value| data.contains(value)).collect();
    let (mut bits, mut codes) = (Vec::new(), vec![Vec::new(); 256]);
    tree(&values, Vec::new(), &mut bits, &mut codes);
    bits.extend(data.iter().flat_map(|&byte| &codes[usize::from(byte)]));
    let bytes = bits
        .chunks(8)
        .map(|byte| (0..).zip(byte).map(|(place, bit)| bit << (7 - place)).sum::<u8>());
    [data.len(), bits.len()]
        .into_iter()
        .flat_map(|it| (it as u32).to_be_bytes())
        .chain(bytes)
        .collect()
}

pub fn bard_levs(levels: &[Vec<u8>]) -> Vec<u8> {
    let mut file = vec![0; 64];
    for (number, level) in levels.iter().enumerate() {
        let offset = file.len() as u32;
        put(&mut file, 4 * number, &offset.to_be_bytes());
        file.extend(huffman(level));
    }
    file
}

/// In DOS order. `places` has the place in a track of each of the game's sectors.
pub fn bard_disk(levels: &[Vec<u8>], places: [usize; 16]) -> Vec<u8> {
    let mut disk = vec![0; FLOPPY];
    for (index, sector) in levels.concat().chunks(256).enumerate() {
        put(&mut disk, ((14 - index / 16) * 16 + places[15 - index % 16]) * 256, sector);
    }
    disk
}

/// The C64's files: a false load address, and 2,032 bytes.
pub fn bard_files(levels: &[Vec<u8>]) -> Files {
    let file = |(number, level): (usize, &Vec<u8>)| {
        (format!("NMA{number:X}"), [&[0, 0x20], &level[..2032]].concat())
    };
    levels.iter().enumerate().map(file).collect()
}
