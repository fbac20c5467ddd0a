//! Maps and text of our own, in the formats of the real games. They are built here, apart from
//! the decoders that they test.

mod bards_tale;
mod ultima4;
mod wizardry;

pub use bards_tale::*;
pub use ultima4::*;
pub use wizardry::*;

pub type Files = Vec<(String, Vec<u8>)>;

pub fn borrowed(files: &Files) -> Vec<(&str, &[u8])> {
    files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect()
}

/// The north, east, south and west wall of each square, the south row first: 0 open, 1 wall,
/// 2 door, 3 secret door. The edges wrap.
pub fn maze(seed: u64, width: usize, height: usize) -> Vec<[u8; 4]> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut squares = vec![[0; 4]; width * height];
    for at in 0..squares.len() {
        let (x, y) = (at % width, at / width);
        let beyond = [(y + 1) % height * width + x, y * width + (x + 1) % width];
        for (side, is_edge) in [y + 1 == height, x + 1 == width].into_iter().enumerate() {
            let inner = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 3][random.usize(..14)];
            let wall = if is_edge && random.u8(..8) > 0 { 1 } else { inner };
            (squares[at][side], squares[beyond[side]][side + 2]) = (wall, wall);
        }
    }
    squares
}

/// A byte for each square, with each side's wall at its shift.
pub fn packed(maze: &[[u8; 4]], shifts: [u8; 4]) -> Vec<u8> {
    maze.iter()
        .map(|walls| walls.iter().zip(shifts).map(|(wall, shift)| wall << shift).sum())
        .collect()
}

/// Four rooms, of which nothing leads to the last.
pub fn eamon() -> Files {
    let records = |length: usize, records: &[&str]| -> Vec<u8> {
        let padded = |record: &&str| {
            record.bytes().chain(std::iter::repeat(0)).take(length).collect::<Vec<u8>>()
        };
        records.iter().flat_map(padded).collect()
    };
    let rooms = [
        "4\r",
        "-99\r2\r0\r0\r0\r0\r",
        "1\r0\r0\r0\r0\r3\r",
        "0\r0\r0\r0\r2\r0\r",
        "0\r0\r1\r0\r0\r0\r",
    ];
    let names = ["", "\"THE GATE\"\r", "\"THE BARN\"\r", "\"THE CELLAR\"\r", "\"THE LOFT\"\r"];
    let descriptions = [
        "4\r",
        "\"YOU STAND AT THE GATE OF AN ORCHARD. THEROAD RUNS NORTH.\"\r",
        "\"THE BARN SMELLS OF APPLES, AND A LADDER LEADS DOWN.\"\r",
        "\"BARRELS STAND IN ROWS ALONG THE WALLS   OF THE CELLAR.\"\r",
        "\"STRAW.\"\r",
        "\"A ROOM THAT WAS CUT.\"\r",
    ];
    let files = [
        records(64, &rooms),
        records(64, &names),
        records(256, &descriptions),
        b"THE ORCHARD\r".to_vec(),
    ];
    ["EAMON.ROOMS", "EAMON.ROOM.NAME", "EAMON.DESC", "EAMON.NAME"]
        .map(str::to_owned)
        .into_iter()
        .zip(files)
        .collect()
}

/// A layout and a live-map profile for a game of six squares.
pub const LAYOUT: &str = "width = 3\nheight = 2\n[[plane]]\nnorth = \"0-1\"\neast = \"2-3\"\n\
    south = \"4-5\"\nwest = \"6-7\"\n[[level]]\noffset = 0x1000\n";
