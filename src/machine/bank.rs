//! Which of the memories that share an address is meant.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Bank {
    Ram {
        aux: bool,
        part: Part,
    },
    Rom,
    CardRom,
    /// The soft switches, and addresses where nothing answers.
    Io,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    Low,
    CardBank1,
    CardBank2,
    /// The language card from `$E000` on, which has no banks.
    Card,
}

impl Bank {
    /// That of an offset in [`super::Machine::ram`].
    pub(crate) fn in_dump(offset: usize) -> Self {
        let part = match offset as u16 {
            ..0xC000 => Part::Low,
            0xC000..0xD000 => Part::CardBank1,
            0xD000..0xE000 => Part::CardBank2,
            0xE000.. => Part::Card,
        };
        Self::Ram { aux: offset > 0xFFFF, part }
    }

    /// Where the processor sees that offset.
    pub(crate) fn address_of(self, offset: usize) -> u16 {
        offset as u16
            | if matches!(self, Self::Ram { part: Part::CardBank1, .. }) { 0x1000 } else { 0 }
    }

    pub(crate) fn name(self) -> &'static str {
        const RAM: [[&str; 4]; 2] =
            [["main", "LC1", "LC2", "LC"], ["aux", "aux LC1", "aux LC2", "aux LC"]];
        match self {
            Self::Ram { aux, part } => RAM[usize::from(aux)][part as usize],
            Self::Rom => "ROM",
            Self::CardRom => "slot ROM",
            Self::Io => "I/O",
        }
    }
}
