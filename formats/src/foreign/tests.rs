use fastrand::Rng;
use itertools::Itertools;

use super::*;

const FOREIGN: [(&str, &str); 22] = [
    ("% Nodes\nnode(1..6).\nedge(1,(2;3;4)).  edge(2,4).", ASP),
    ("#const k=3.\nedge(hub, ash). % a spoke\n", ASP),
    ("n = 3;\nedges = [| 1, 2 | 2, 3 |];\n", MINIZINC),
    ("nc = 2; E = array2d(1..1, 1..2, [1, 2]);", MINIZINC),
    (r#"{"type": "FeatureCollection", "features": [{"ty"#, GEOJSON),
    (r#"{"features": [{"geometry": {"coordinates": [[1.5, "#, GEOJSON),
    (r#"{"type": "Topology", "arcs": [[[0, 1]"#, TOPOJSON),
    (r#"{"format":"trichrome-map","version":1"#, MAP),
    (r#"{"instance":"g","vertices":2,"status":"optimal","coloring":{"1":1,"2":2}}"#, RESULT),
    ("| trichrome 0.1.0: \"g.col\"\nv1 v2", EXACT_COVER),
    ("| langford-dlx 2\n1 2 s1 s2 s3 s4\n1 s1 s3\n2 s1 s4\n", EXACT_COVER),
    ("a b | x y\na x:1\nb x:1 y\n", EXACT_COVER),
    ("1:2|a b c\na b\na c\n", EXACT_COVER),
    ("1 First node\n2 Second\n3\n#\n1 2 an edge\n2 3\n", TGF),
    ("# a graph\nLEDA.GRAPH\nvoid\n", LEDA),
    ("# a\nb\nc 0.5\n# b\nc\n", LGL),
    ("# by networkx\n0 2\n1 {}\n2 {'weight': 3}\n1 0\n2 0\n", MULTILINE),
    ("3\n0.0 0.5 1 2\n1.0 -2e-3 0\n2 1 0\n", EMBEDDING),
    ("% bip unweighted\n1 1\n", BIPARTITE),
    ("NAME : a\nDIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n", TSPLIB),
    ("DL n = 3\nformat = edgelist1\n", NETWORK),
    ("%PDF-1.7\n", PICTURE),
];

#[test]
fn each_known_format_is_named() {
    for (text, cause) in FOREIGN {
        assert_eq!(identify(text.as_bytes()), Some(cause), "{text}");
    }
}

#[test]
fn graphs_and_puzzles_that_come_close_are_not_refused() {
    for text in [
        "1 2\n2 3\n3 1\n#\n1 3\n",
        "a\nb\n#\na b\n",
        "# 1\n1 2\n# 2\n2 3\n",
        "# easy\n.....3..1.2....4\n# hard\n.....3..1.2.....\n",
        "3 2\n0 1 {}\n1 2 {}\n",
        "a | b c d\nb | a\nc | a\n",
        "a|b\nb|c\nc|a\n",
        "| from | to |\n|---|---|\n| a | b |\n| b | c |\n",
        "1 2 | 3 4\n3 4 | 1 2\n2 1 | 4 3\n4 3 | 2 1\n",
        "| a title\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n",
        "f(x) g(y).\n",
        "a(1): b(2), c(3).\n",
        "sudoku([[_,_,_,_],[_,3,_,_],[1,_,2,_],[_,_,_,4]]).\n",
        "n = 4;\nx = [|0,0,0,0|0,3,0,0|1,0,2,0|0,0,0,4|];\n",
        "n = 3;\nedges = [[1, 2], [2, 3]];\n",
        "3\n0.0 1.5 0\n1.5 0.0 2\n0.0 2.0 0\n",
        "3\n1 2 2\n2 3 2\n",
        "dl ml\nml cl\n",
        "% bipartite\na x\n",
        r#"{"nodes": [{"id": 1, "geometry": {"type": "FeatureCollection"}}], "features": []}"#,
        r#"{"instance":"stdin","status":"colorable","grid":"4132231414233241"}"#,
    ] {
        assert_eq!(identify(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn no_random_table_is_refused() {
    for seed in 0..5000 {
        let random = &mut Rng::with_seed(seed);
        let (count, widest) = (random.usize(3..9), random.usize(2..6));
        let gap = random.choice([" ", "\t", ",", "|", " | "]).unwrap();
        let end = random.choice(["", " {}", " 0.5", "."]).unwrap();
        let rows = (0..random.usize(1..9))
            .map(|_| {
                format!(
                    "{}{end}\n",
                    (0..random.usize(2..=widest)).map(|_| random.usize(..count)).join(gap)
                )
            })
            .join("");
        let text = random.choice(["", "# title\n", "5\n", "5 4\n"]).unwrap().to_string() + &rows;
        assert_eq!(identify(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn a_head_that_ends_anywhere_is_named_rightly_or_not_at_all() {
    for (text, cause) in FOREIGN {
        for end in 0..text.len() {
            assert!(identify(&text.as_bytes()[..end]).is_none_or(|found| found == cause), "{text}");
        }
    }
}
