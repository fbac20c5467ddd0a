//! The engine's built files, and the addresses in it that other programs use.

/// The addresses that `engine/rules/rules.s` reserves for programs outside the Apple.
pub mod doorway {
    /// Where the bytes of `SIGNED` are.
    pub const SIGNATURE: u16 = 0x0E02;
    /// What marks the rules module. The last byte is the version of this list.
    pub const SIGNED: [u8; 8] = *b"WINESAP\x01";
    /// The start-up code passes this address when the rules have been loaded.
    pub const READY: u16 = 0x0E0A;
    /// Evaluates the formula whose number is in A, and then loops at `DONE`.
    pub const WORK_OUT: u16 = 0x0E0D;
    /// Where the evaluation ends.
    pub const DONE: u16 = 0x0E10;
    /// Holds the address of the result's five bytes.
    pub const RESULT_POINTER: u16 = 0x0E13;
    /// Holds the address of BASIC's error message.
    pub const COMPLAINT_POINTER: u16 = 0x0E15;
    /// Not zero if the formula failed.
    pub const FAILURE: u16 = 0x0E17;
    /// The result as a whole number of four bytes.
    pub const ANSWER: u16 = 0x0E18;
    /// The formula's inputs.
    pub const QUESTION: u16 = 0x0E1C;
}

/// How many of the town's formulas the rules module can call.
pub const FORMULA_COUNT: u8 = 32;
/// A world's own `formulas.bas` may leave out this one and those after it.
pub const FIRST_OPTIONAL_FORMULA: u8 = 22;
/// The last formula that the game uses. Later ones are only cross-checked.
pub const LAST_PLAYED_FORMULA: u8 = 26;

/// Where a formula begins. The optional ones keep clear of a world's own subroutines.
pub fn formula_line(number: u8) -> u16 {
    100 * u16::from(number) + if number < FIRST_OPTIONAL_FORMULA { 0 } else { 50_000 }
}

/// The file that starts the engine.
pub const ENGINE: &str = "ENGINE";
/// The file with the town's tables.
pub const TINFO: &str = "TINFO";
/// The file with the town's formulas.
pub const FORMULAS: &str = "FORMULAS";
/// The file with the world's resources.
pub const WORLD: &str = "WORLD";
/// The file with the saved game.
pub const SAVED_GAME: &str = "SAVED.GAME";

macro_rules! built {
    ($name:literal) => {
        include_bytes!(concat!("../built/engine/", $name))
    };
}

/// The first two blocks. Their last four bytes are left for the stamp of the build.
pub const LOADER: &[u8] = built!("loader");
/// The files that stay in memory, each with its address.
pub const RESIDENT: [(&str, u16, &[u8]); 3] = [
    (ENGINE, 0x2000, built!("engine")),
    ("KERNEL", 0xD000, built!("kernel")),
    ("GAME", 0x9000, built!("game")),
];
/// The parts of the engine that are loaded on demand, in the order of their resources.
pub const OVERLAYS: [&[u8]; 6] = [
    built!("title"),
    built!("town"),
    built!("guild"),
    built!("camp"),
    built!("maze"),
    built!("fight"),
];
/// The overlay that follows the others. Only a world with maps has it.
pub const FIELD_OVERLAY: &[u8] = built!("field");

/// Where the town's tables are loaded.
pub const TINFO_ADDRESS: u16 = 0x10FE;
/// Where the tokenised formulas begin.
pub const FORMULAS_ADDRESS: u16 = 0x17C1;
/// The most bytes that the tokenised formulas may take.
pub const FORMULAS_ROOM: usize = 0x83F;
/// Where the game in progress lies.
pub const STATE_ADDRESS: u16 = 0x6000;
