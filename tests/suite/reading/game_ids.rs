//! The game IDs of Simon Tatham's puzzles.

use itertools::Itertools;

use super::assert_refused;
use crate::program::{Sandbox, run};

/// IDs that his programs generated, with the solutions that they gave.
const GAMES: [(&str, &str); 11] = [
    ("2x2:a1d2b3d3a", "2143342143121234"),
    ("3x2:2a3_1c3b1_4l4_1b5c6_4a1", "243165635214154623361542412356526431"),
    ("2x3x:a4d1_5_6g4b2g5_3_6d1a", "243165156423561342324651412536635214"),
    ("5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_", "5341212354452312154334125"),
    (
        "2x3k:zj,_aa__aa_aa__aa___b_ba__aa___a____a___b_a_,3_9a8a9a7_7c9a8a7b13_7_7a7c8_11a6e",
        "154623263451516234432165645312321546",
    ),
    (
        "6jk:zj,adaa__b_a_a_cadbdd____baab,aaa_a____________a__aaaaaaa___a___aaaaaaa,14a7a7a6a11a4b7_7_6a9_4c11b6a9a11_7e",
        "564321235614451236126453342165613542",
    ),
    ("6jx:a2a3c4e6h1e3c1a6a,_caa_baa_aaa_abbbac_caace", "124356546123362541253614615432431265"),
    ("4:b_6a__a_a_ca,a6m4a7s2m8s1d2", "1234432131422413"),
    ("5dx:__a__a_b_7bc_a__a__ba_,d2s1s1s1a6m60a7m10s2a7m12", "1532424153324154153253241"),
    ("4:4,0,0,0,0,0,0,0D,0,1,0,0,0,0,1,4,", "4231142331422314"),
    (
        "5a:0,0R,0L,0RD,0L,0D,0,0RD,0UL,0,0U,0,0U,0,0,0,0D,2,0,0D,0R,0UL,5,0R,0UL,",
        "5213425341314251425343512",
    ),
];

#[test]
fn each_game_has_just_the_solution_of_its_generator() {
    let file = GAMES.iter().map(|(id, _)| id).join("\n");
    let found = Sandbox::new().feed("unique - --json --expect unique", file).exits(0).objects();
    assert_eq!(
        found.iter().map(|it| it["grid"].as_str().unwrap()).collect_vec(),
        GAMES.map(|it| it.1)
    );
    for (id, solution) in GAMES {
        assert_eq!(run(&format!("unique {id} --json")).exits(0).object()["grid"], solution);
    }
    for separator in [";", "\t", ", ", "\",\""] {
        assert_eq!(super::count(&GAMES[9].0.replace(',', separator)), 1);
    }
    let link = format!(
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#{}",
        GAMES[7].0.replace(',', "%2C")
    );
    assert_eq!(run(&format!("unique '{link}' --json")).exits(0).object()["grid"], GAMES[7].1);
}

#[test]
fn a_damaged_id_and_another_game_are_refused() {
    let site = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";
    for (text, message) in [
        ("3x2:2a3_1c3b1_4l4", "Solo: it has 25 cells, not 36"),
        ("2x2:a1d2b3d5a", "r4c3 holds 5"),
        ("3x3k:zzzc,__aa_,15_17a", "Solo: it has 3 cells"),
        ("4:b_6a__a_a_c,a6m4a7s2m8s1d2", "Keen: its walls do not fit"),
        ("4:b_4000000000a,a6m4a7", "Keen: its walls do not fit"),
        ("4:b_6a__a_a_ca,a6m4a7s2m8s1", "has no clue"),
        ("3:0U,0,0,0,0,0,1,0,0,", "r0c1 is outside the grid"),
        ("3a:0R,0,0,0,0,0,1,0,0,", "r1c1 has a bar toward r1c2"),
        ("3:0R,0,0,0,", "Unequal: it has 4 cells, not 9"),
        (&format!("{site}/towers.html#4:4/1/2/2"), "but not \"towers\""),
        (&format!("{site}/keen.html#6dn%2312345"), "random seed"),
        (
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Keen\n",
            "saved game",
        ),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn lists_of_neighbors_and_times_are_no_game_ids() {
    let ran = Sandbox::new().feed("inspect - --json", "2:0,1,3,4\n0:2\n1:2\n3:2\n4:2\n");
    assert_eq!(ran.exits(0).object()["format"], "adjacency");
    let ran = Sandbox::new().feed("inspect - --from edges", "12:30,math101\n14:00,math101\n");
    ran.exits(0);
}
