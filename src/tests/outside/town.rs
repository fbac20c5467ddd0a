//! The engine's town rules on Apple's own BASIC.

use super::apple_firmware;
use crate::machine::CpuKind;
use crate::tests::support::MODELS;
use crate::tests::town::{booted, check_control_c, check_vectors};
use crate::world;

#[test]
#[ignore = "needs the corpus"]
fn corpus_apples_roms_run_the_town_rules() {
    for model in MODELS {
        let mut module = booted(apple_firmware(model), CpuKind::Exact, &world::bundled_disk());
        check_control_c(&module);
        assert_eq!(check_vectors(&mut module, 1), 3191);
    }
}
