//! A side of our own, with two areas.

use winesap_research::Link;
use winesap_research::map::{Atlas, Fault, Feature, Side, Square, Wall};
use winesap_testing::assemble;
use winesap_testing::games::{maze, packed};
use winesap_testing::volumes::{high, put};

use crate::support::*;

/// The first sectors of the areas. The first one's last sector is track 1, sector 0.
const AREAS: [usize; 2] = [7, 20];
const TEXTS: usize = 0x400;

const CODE: &str = "lda $82; cmp #$11; beq gate; cmp #$12; beq bats; cmp #$13; beq riddle; jmp $0848;
    gate: lda $85; and #$30; bne ask; jmp $0860;
    ask: lda #$00; sta $1C; lda #$A6; sta $1D; jsr $0833;
    key: jsr $0818; cmp #$CE; beq done; cmp #$D9; bne key;
    lda #$03; sta $80; lda #$01; ldx #$0D; ldy #$03; jmp $0878;
    done: jmp $0860;
    bats: lda #$03; jsr $0815; clc; adc #$01; sta $65; ldx #$00; lda #$02; ldy #$01;
    fill: sta $A0,X; sty $71,X; inx; cpx $65; bcc fill; inc $69; jmp $0848;
    riddle: ldx #$00;
    line: jsr $0818; cmp #$8D; beq check; sta $A700,X; inx; jmp line;
    check: lda $A700; cmp #$CF; bne hurt; lda $A701; cmp #$D8; bne hurt; lda #$07; sta $C4; jmp $0863;
    hurt: ldy #$34; lda ($1E),Y; lsr; sta ($1E),Y; dey; lda ($1E),Y; ror; sta ($1E),Y; cpx $08; jmp $0860";

fn side_d() -> Vec<u8> {
    let mut disk = vec![0; 35 * 16 * 256];
    for (number, first) in AREAS.into_iter().enumerate() {
        let mut walls = maze(number as u64, 16, 16);
        // A locked door, a secret one and a barrier, east of the first three squares.
        for (at, wall) in [2, 1, 0].into_iter().enumerate() {
            (walls[at][1], walls[at + 1][3]) = (wall, wall);
        }
        let mut blocks: Vec<[u8; 4]> = walls.iter().map(|it| it.map(|wall| wall & 1)).collect();
        (blocks[0][1], blocks[1][1], blocks[2][1]) = (1, 0, 1);
        let area = &mut disk[first * 256..];
        put(area, 0, &packed(&walls, [6, 4, 2, 0]));
        put(area, 0x100, &packed(&blocks, [6, 4, 2, 0]));
        area[0x111..=0x114].iter_mut().for_each(|flags| *flags |= 0x80);
        let own = [((first + 9) / 16) as u8, ((first + 9) % 16) as u8, 3];
        put(area, 0x200, &[&[40 + number as u8, 3, 9, 0, 9, 0, 9, 0][..], &own.repeat(4)].concat());
        put(area, 0x21E, &[0, 1, 0, 1, 15, 0xC1, 0xB1, 1 + number as u8]);
        put(area, 0x232, &assemble(0xA432, CODE));
        put(
            area,
            TEXTS,
            &[high("A LADDER. CLIMB (Y/N)?"), vec![0], high("NOBODY READS THIS")].concat(),
        );
    }
    let encounter = &mut disk[18 * 16 * 256..];
    put(encounter, 0, &assemble(0x4000, "lda #$00; sta $6A; lda #$41; sta $6B; lda $6C"));
    for number in 0..195 {
        put(
            encounter,
            0x100 + 32 * number,
            &[high(&format!("MOTH {:<10}", number + 1)), vec![4, 0, 9]].concat(),
        );
    }
    disk
}

fn decode(name: &str, disk: Vec<u8>) -> Atlas {
    atlas_of(&vec![(name.to_owned(), disk)])
}

fn event(atlas: &Atlas, x: usize) -> &Feature {
    atlas.maps[0]
        .grid()
        .unwrap()
        .features
        .iter()
        .find(|it| it.square == Square { x, y: 1 })
        .unwrap()
}

fn steps(feature: &Feature) -> Vec<&str> {
    feature.steps.iter().map(|it| it.does.as_str()).collect()
}

#[test]
fn walls_come_from_their_look_and_from_whether_they_block() {
    let atlas = decode("d.dsk", side_d());
    let grid = atlas.map("dungeon40").unwrap().grid().unwrap();
    let east = |x| {
        (
            grid.wall(Square { x, y: 0 }, Side::East),
            grid.barred.contains(&(Square { x, y: 0 }, Side::East)),
        )
    };
    assert_eq!(
        [0, 1, 2].map(east),
        [(Wall::Door, true), (Wall::Secret, false), (Wall::Open, true)]
    );
}

#[test]
fn an_areas_code_becomes_steps_and_links() {
    let atlas = decode("d.dsk", side_d());
    let ladder = event(&atlas, 1);
    assert_eq!(
        (ladder.text.as_deref(), &*ladder.kind.name),
        (Some("A LADDER. CLIMB (Y/N)?"), "stairs down")
    );
    assert_eq!(
        (&*ladder.targets[0].map, ladder.targets[0].square),
        ("dungeon41", Some(Square { x: 3, y: 1 }))
    );
    assert_eq!(ladder.facts["facing"], "east");
    assert_eq!(
        steps(ladder)[0],
        "If the answer is N, the event ends. If the answer is Y, go to step 2."
    );
    assert_eq!(steps(event(&atlas, 2)), ["Starts a fight with 2 to 4 x MOTH 2."]);
    assert_eq!(event(&atlas, 2).links, [Link::row("monsters", 2u8)]);
    let riddle = [
        "If the answer is \"OX\", go to step 2. Otherwise, go to step 3.",
        "A search finds item 7. The event ends.",
        "Each character's hit point count is divided by 2.",
    ];
    assert_eq!(steps(event(&atlas, 3)), riddle);
    assert_eq!(event(&atlas, 4).kind.name, "random encounter");
    assert_eq!(atlas.maps[0].leftovers[0].text, "NOBODY READS THIS");
}

#[test]
fn an_image_in_the_other_sector_order_gives_the_same_maps() {
    let disk = side_d();
    let other = |index: usize| {
        index / 16 * 16 + [0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15][index % 16]
    };
    let swapped = (0..560).flat_map(|index| disk[other(index) * 256..][..256].to_vec()).collect();
    let walls = |atlas: Atlas| {
        atlas.maps.iter().map(|it| it.grid().unwrap().walls.clone()).collect::<Vec<_>>()
    };
    assert_eq!(walls(decode("d.dsk", swapped)), walls(decode("d.dsk", disk)));
}

#[test]
fn missing_sides_and_damage_are_named() {
    let has_gap = |atlas: &Atlas, words: &str| atlas.gaps.iter().any(|it| it.contains(words));
    let damaged = |at: usize, bytes: &[u8]| {
        let mut disk = side_d();
        put(&mut disk, at, bytes);
        decode("d.dsk", disk)
    };
    for page in [0, 1] {
        let atlas = damaged((AREAS[0] + page) * 256, &winesap_testing::random_bytes(1, 256));
        assert!(atlas.map("dungeon40").is_none() && has_gap(&atlas, "Only 1 of the 21 maps"));
        assert!(["A", "B", "C"].iter().all(|it| has_gap(&atlas, &format!("Side {it} is missing"))));
    }
    let atlas = damaged(18 * 16 * 256, &[0]);
    assert!(atlas.table("monsters").is_none() && has_gap(&atlas, "The monsters are left out"));
    // An unknown instruction, and a loop without end.
    for code in [&[0x02][..], &[0x4C, 0x32, 0xA4]] {
        let atlas = damaged(AREAS[0] * 256 + 0x232, code);
        assert_eq!(steps(event(&atlas, 2)), ["The rest of its code could not be followed."]);
        assert_eq!(atlas.maps[0].findings[0].fault, Fault::OutOfRange);
    }
}

#[test]
fn damage_does_no_harm() {
    survives_damage(&vec![("d.dsk".to_owned(), side_d())], 6);
}
