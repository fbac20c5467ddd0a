//! Plain text on its way in and out: files that people type, names in any spelling, and bytes that
//! have no character.
//!
//! - [`TypedFile`] reads a file however it was saved, and gives errors that point into it.
//!   [`encode_like`] writes a change back in the same manner.
//! - [`Choice`] names the values of a flag or a setting.
//! - [`ranges`] has `NAME=FROM..TO`, and every combination of such values.
//! - [`escape`] shows any byte as text.

mod choice;
pub mod escape;
pub mod ranges;
mod retyped;
mod typed;

pub use choice::{Choice, Named};
pub use escape::{harmless, visible};
pub use retyped::encode_like;
pub use typed::{Located, TypedFile, UNREADABLE, Version, counted, folded, folded_key};

/// What an Apple would show for a character, if anything is near enough.
// Each crate that inlined the look-up would get its own copy of a table of half a megabyte.
#[inline(never)]
pub fn nearest_ascii(c: char) -> Option<&'static str> {
    deunicode::deunicode_char(c)
}
