//! A scenario in the format of Wizardry.

use super::{Files, maze};
use crate::volumes::{counted, put, put_words};

/// Two levels. The first has stairs at 10N 0E, a message, a pit, a fight, and a teleport on no square.
pub fn wizardry() -> Files {
    let mut data = vec![0; 12 * 512];
    put(&mut data, 0, &counted("THE DEEP ORCHARD"));
    put_words(&mut data, 42, &[0, 1, 6, 0, 13]);
    put_words(&mut data, 58, &[0, 2, 3, 0, 2]);
    put_words(&mut data, 90, &[0, 2, 6, 0, 8]);
    put(&mut data, 6 * 512 + 2 * 158 + 32, &counted("CIDER WASP"));
    put(&mut data, 8 * 512 + 78, &counted("IRON KEY"));
    for (level, record) in data[1024..].chunks_mut(1024).take(2).enumerate() {
        for (at, walls) in maze(100 + level as u64, 20, 20).into_iter().enumerate() {
            let (x, y) = (at % 20, at / 20);
            for (plane, side) in [3, 2, 1, 0].into_iter().enumerate() {
                record[120 * plane + 6 * x + y / 4] |= walls[side] << (y % 4 * 2);
            }
        }
    }
    let record = &mut data[1024..];
    record[480 + 4 * 5 + 2] = 1 << 1;
    let specials = [
        (1, (0, 10), [2, 7, 12]),
        (11, (3, 4), [1, 0, 5]),
        (2, (6, 7), [0, 8, 2]),
        (12, (8, 9), [1, 0, 2]),
    ];
    for (slot, (kind, (x, y), arguments)) in (1..).zip(specials) {
        record[560 + 10 * x + y / 2] |= slot << (y % 2 * 4);
        record[760 + usize::from(slot / 2)] |= kind << (slot % 2 * 4);
        (0..3).for_each(|at| {
            put_words(record, 768 + 32 * at + 2 * usize::from(slot), &[arguments[at]])
        });
    }
    record[760 + 3] = 6;
    put_words(record, 768 + 12, &[1]);

    let mut messages = vec![0; 512];
    let lines = [("A GATE OF OLD IRON", 0), ("BARS THE WAY.", 1), ("NO SQUARE SAYS THIS.", 1)];
    for (number, (line, is_last)) in lines.into_iter().enumerate() {
        put(&mut messages, 42 * number, &counted(line));
        messages[42 * number + 40] = is_last;
    }
    vec![("SCENARIO.DATA".to_owned(), data), ("SCENARIO.MESGS".to_owned(), messages)]
}
