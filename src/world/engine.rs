//! What the host knows of the engine in `disks/engine`.

/// The places that `rules/rules.s` keeps for programs outside the Apple.
pub(crate) mod doorway {
    pub(crate) const SIGNATURE: u16 = 0x0E02;
    /// The last byte is the version of this list.
    pub(crate) const SIGNED: [u8; 8] = *b"WINESAP\x01";
    /// The start-up comes by here when the rules have been loaded.
    pub(crate) const READY: u16 = 0x0E0A;
    /// Works out the formula whose number is in A, and stays at `DONE`.
    pub(crate) const WORK_OUT: u16 = 0x0E0D;
    pub(crate) const DONE: u16 = 0x0E10;
    /// The addresses of the result's five bytes, and of what BASIC said if it failed.
    pub(crate) const RESULT_POINTER: u16 = 0x0E13;
    pub(crate) const COMPLAINT_POINTER: u16 = 0x0E15;
    pub(crate) const FAILURE: u16 = 0x0E17;
    /// The result as a whole number of four bytes.
    pub(crate) const ANSWER: u16 = 0x0E18;
    pub(crate) const QUESTION: u16 = 0x0E1C;
}

/// The names of the files that the rules module reads.
pub(crate) const TINFO: &str = "TINFO";
#[cfg(test)]
pub(crate) const FORMULAS: &str = "FORMULAS";
