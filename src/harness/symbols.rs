//! Names for addresses: those of the firmware, of the soft switches, and from the user's files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};

use crate::machine::{Bank, View};
use crate::media::read_limited;
use crate::source::TypedFile;

/// From `$C000` on, as a write finds them.
const WRITTEN_SWITCHES: &str = "80STOREOFF 80STOREON RAMRDOFF RAMRDON RAMWRTOFF RAMWRTON \
    INTCXROMOFF INTCXROMON ALTZPOFF ALTZPON SLOTC3ROMOFF SLOTC3ROMON 80COLOFF 80COLON \
    ALTCHARSETOFF ALTCHARSETON";
/// Runs of switches, each with the address of its first.
const SWITCHES: [(u16, &str); 8] = [
    (0xC000, "KBD"),
    (
        0xC010,
        "KBDSTRB RDLCBNK2 RDLCRAM RDRAMRD RDRAMWRT RDCXROM RDALTZP RDC3ROM RD80STORE RDVBLBAR \
         RDTEXT RDMIXED RDPAGE2 RDHIRES RDALTCHAR RD80COL TAPEOUT",
    ),
    (0xC030, "SPKR"),
    (
        0xC050,
        "TXTCLR TXTSET MIXCLR MIXSET LOWSCR HISCR LORES HIRES CLRAN0 SETAN0 CLRAN1 SETAN1 CLRAN2 \
         SETAN2 CLRAN3 SETAN3 TAPEIN BUTN0 BUTN1 BUTN2 PADDL0 PADDL1 PADDL2 PADDL3",
    ),
    (0xC070, "PTRIG"),
    (0xC080, "LC2READ LC2WRITE LC2OFF LC2ON"),
    (0xC088, "LC1READ LC1WRITE LC1OFF LC1ON"),
    (
        0xC0E0,
        "PHASE0OFF PHASE0ON PHASE1OFF PHASE1ON PHASE2OFF PHASE2ON PHASE3OFF PHASE3ON MOTOROFF \
         MOTORON DRIVE1 DRIVE2 Q6L Q6H Q7L Q7H",
    ),
];

static BUILT_IN: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names::default();
    let entries = [
        include_str!("../../roms/include/entries.inc"),
        include_str!("../../roms/basic/entries.inc"),
    ];
    let variables =
        [include_str!("../../roms/include/ram.inc"), include_str!("../../roms/basic/ram.inc")];
    names.extend(entries.into_iter().flat_map(str::lines).flat_map(definitions));
    // Those with an underscore are the firmware's own, and not all of them are addresses.
    let variables = variables.into_iter().flat_map(str::lines).flat_map(definitions);
    names.extend(variables.filter(|(name, _)| !name.contains('_')));
    for (first, run) in SWITCHES.into_iter().chain([(0xC000, WRITTEN_SWITCHES)]) {
        names.extend(run.split_whitespace().zip(first..));
    }
    names
});

#[derive(Default)]
struct Names {
    /// By the name in lower case.
    addresses: HashMap<String, u16>,
    names: HashMap<u16, String>,
}

impl Names {
    fn extend<'a>(&mut self, pairs: impl Iterator<Item = (&'a str, u16)>) {
        // The linker's and the assembler's own labels say least.
        let is_minor = |name: &str| name.starts_with("__") || name.starts_with('@');
        for (name, address) in pairs {
            self.addresses.insert(name.to_lowercase(), address);
            if self.names.get(&address).is_none_or(|old| is_minor(old)) {
                self.names.insert(address, name.to_owned());
            }
        }
    }
}

/// The user's names stand before the built-in ones.
#[derive(Default)]
pub(crate) struct Symbols(Names);

impl Symbols {
    pub(crate) fn read(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        let file = TypedFile::new(&name, &read_limited(path).with_context(|| name.clone())?);
        let mut found = file.text.lines().flat_map(definitions).peekable();
        ensure!(
            found.peek().is_some(),
            "{name}: it has no symbols. Give what ld65 writes with -Ln, --dbgfile or -vm -m, or lines such as `START = $0803`"
        );
        self.0.extend(found);
        Ok(())
    }

    pub(super) fn address(&self, lower_case: &str) -> Option<u16> {
        self.0.addresses.get(lower_case).or_else(|| BUILT_IN.addresses.get(lower_case)).copied()
    }

    /// The name of an address that the code at `pc` uses. Programs put their own things over the
    /// ROM and its variables, and then those names would mislead.
    pub(super) fn name(
        &self,
        address: u16,
        is_write: bool,
        pc: u16,
        view: View<'_>,
    ) -> Option<&str> {
        let built_in = || match (address, view.bank(address, false)) {
            (0xC000..0xC010, _) if is_write => {
                WRITTEN_SWITCHES.split_whitespace().nth(usize::from(address & 0x0F))
            }
            (_, Bank::Ram { .. }) if view.bank(pc, false) != Bank::Rom => None,
            (0xC100.., Bank::Ram { .. }) => None,
            _ => BUILT_IN.names.get(&address).map(String::as_str),
        };
        self.0.names.get(&address).map(String::as_str).or_else(built_in)
    }
}

/// The symbols on a line of any of the formats.
fn definitions(line: &str) -> Vec<(&str, u16)> {
    let address = |text: &str| {
        let digits = text.trim_start_matches("C:").trim_start_matches("0x").trim_start_matches('$');
        u16::from_str_radix(digits, 16).ok()
    };
    let line = line.split(';').next().unwrap_or_default();
    let words: Vec<&str> = line.split_whitespace().collect();
    let mut pairs = match words[..] {
        [al, at, name] if al.eq_ignore_ascii_case("al") => vec![(name.trim_start_matches('.'), at)],
        ["sym", fields] => {
            let field = |key| fields.split(',').find_map(|field| field.strip_prefix(key));
            // An equate below $100 is more often a constant than an address.
            let is_place =
                field("type=") == Some("lab") || field("val=").and_then(address) > Some(0xFF);
            let name = field("name=").map(|name| name.trim_matches('"'));
            name.zip(field("val=")).filter(|_| is_place).into_iter().collect()
        }
        [name, equ, at] if equ.eq_ignore_ascii_case("equ") && at.starts_with('$') => {
            vec![(name, at)]
        }
        _ => match line.split_once('=') {
            Some((name, at)) if at.trim().starts_with('$') => {
                vec![(name.trim_end_matches(':').trim(), at.trim())]
            }
            // A map file has up to two exports to a line, each with its flags.
            _ => (words.chunks_exact(3).filter(|_| words.len() == 3 || words.len() == 6))
                .filter(|export| export[1].len() == 6 && export[2].contains(['L', 'E']))
                .filter(|export| export[2].len() <= 4)
                .map(|export| (export[0], export[1]))
                .collect(),
        },
    };
    let in_name = |c: char| c.is_ascii_alphanumeric() || "_@.".contains(c);
    pairs.retain(|(name, _)| (1..=80).contains(&name.len()) && name.chars().all(in_name));
    pairs.into_iter().filter_map(|(name, at)| Some((name, address(at)?))).collect()
}
