//! A world, a town and a dungeon in the formats of Ultima IV.

use super::Files;
use crate::volumes::{high, put};

/// The world has stripes of every ground, and its places lie on a diagonal from x40 y20.
pub fn ultima4() -> Files {
    let place = |index: usize| (40 + 5 * index, 20 + 3 * index);
    let mut world = vec![0; 65536];
    let mut set = |(x, y): (usize, usize), tile| {
        world[(y / 16 * 16 + x / 16) * 256 + y % 16 * 16 + x % 16] = tile
    };
    (0..65536).for_each(|at| set((at % 256, at / 256), (at / 256 / 8 % 9) as u8));
    (0..32).for_each(|index| set(place(index), [0x0A, 0x0A, 0x09, 0x1E][index / 8]));
    world.pop();

    // Each program has only the instructions that read its list.
    let mut main = vec![0xCA, 0x10, 0x03, 0x4C, 0, 0, 0xBD, 0x20, 0x40, 0xC5, 0x00, 0xD0, 0];
    main.extend([0xBD, 0x40, 0x40, 0xC5, 0x01]);
    main.resize(0x20, 0xEA);
    main.extend((0..32).map(|index| place(index).0 as u8));
    main.extend((0..32).map(|index| place(index).1 as u8));
    let mut library = vec![0xA8, 0xA9, 0x0E, 0x85, 0xFE, 0xA9, 0x08, 0x85, 0xFF, 0xA2, 0x00, 0xA1];
    library.extend([0xFE, 0x10, 0]);
    let names = (1..0x7F).map(|index| format!("CRAB {index}"));
    for name in names.chain((0..32).map(|index| format!("PIPPIN {index}"))) {
        library.extend(high(&name));
        *library.last_mut().unwrap() &= 0x7F;
    }

    let mut town = vec![0x04; 1024];
    town.resize(1280, 0);
    put(&mut town, 32, &[0x7F, 0x3B, 0x49, 0x60, 0x3C]);
    [(0x460, 0x50), (0x420, 9), (0x440, 8), (0x4E0, 1)]
        .into_iter()
        .for_each(|(at, value)| town[at] = value);
    let mut speech = vec![0; 65535];
    put(
        &mut speech,
        16 * 256 + 1,
        b"RUSSET\0SHE\0A PICKER.\0I PICK.\0WELL.\0RED\x8DONES.\0TALL.\0HUNGRY?\0EAT!\0OH.\0",
    );
    put(&mut speech, 16 * 256 + 0xF0, b"PICK  TREE  ");
    put(&mut speech, 17 * 256 + 1, b"COX\0HE\0A GHOST.\0NONE.\0DEAD.\0A\0A\0A\0A\0A\0");

    let mut dungeon = vec![0xF0; 512];
    put(&mut dungeon, 9, &[0x10, 0x00, 0xC0, 0x91, 0x20]);
    put(&mut dungeon, 64 + 13, &[0x10, 0xD3]);
    let names = [
        "BOOT/ULT4",
        "BRITANNIA/TRACK0",
        "TOWNE/MAPB",
        "TOWNE/TRACK0",
        "UNDERWORLD/DNG1",
        "BOOT/SUBS",
    ];
    names
        .map(str::to_owned)
        .into_iter()
        .zip([main, world, town, speech, dungeon, library])
        .collect()
}
