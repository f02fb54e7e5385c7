//! Tables as people type them.

use itertools::Itertools;
use trichrome::Problems;

use crate::program::{Ran, Sandbox};

/// The edges of the graph in `text`, by name.
#[track_caller]
fn edges(text: &str) -> String {
    let sandbox = Sandbox::new().with("g", text);
    let problem = Problems::open(sandbox.path().join("g")).unwrap().next().unwrap().expect(text);
    let name = |vertex| problem.vertex_name(vertex).into_owned();
    let pairs = problem.graph().edges().map(|(u, v)| [name(u), name(v)].iter().sorted().join("~"));
    pairs.sorted().join(" ")
}

fn inspect(text: &str, flags: &str) -> Ran {
    Sandbox::new().with("g", text).run(&format!("inspect g {flags}"))
}

#[test]
fn a_path_of_three_is_read_however_it_is_typed() {
    for text in [
        "a; b\nb; a, c\nc; b\n",
        "3\na: b.\nb: a, c.\nc: b.\n",
        "a->b\nb->c\n",
        "a - b;\nb - c;\n",
        "a-b\nb-c\n",
        "b -> a, c\na -> b\nc -> b\n",
        "('a', 'b'),\n('b', 'c'),\n",
        "sep=;\na;b\nb;c\n",
        "state,neighbors\na,b\nb,\"a, c\"\nc,b\n",
        "node,neighbors\na,['b']\nb,\"['a', 'c']\"\nc,['b']\n",
        "Exam A,Exam B\na,b\nb,c\n",
        "code,name,border_code,border_name\na,Ay,b,Bee\nb,Bee,c,Cee\nc,Cee,,\n",
        "// roads\nVERTICES = 3\nEDGES = 2\na b\nb c\n",
        ",a,b,c\na,,x,\nb,x,,x\nc,,x,\n",
        "  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n",
        "student,exam\nAnn,a\nAnn,b\nBo,b\nBo,c\n",
        "Student ID,Courses\n1,a;b\n2,b;c\n",
        "student,a,b,c\nAnn,x,x,\nBo,,x,x\n",
        "Name,a,b,c,Total\nAnn,1,1,0,2\nBo,0,1,1,2\n",
        "RollNo,Course1,Course2,Course3\n1,a,b,\n2,c,,b\n",
        "Student Number,Course Title\n1,a\n1,b\n2,b\n2,c\n",
        "student,class,subject\nAnn,10A,a\nAnn,10A,b\nBo,10B,b\nBo,10B,c\n",
        "course,students\na,Ann\nb,\"Ann,Bo\"\nc,Bo\n",
        "exam,conflict1,conflict2\nb,a,c\na,,\n",
        "exam_a,exam_b,start,end\na,b,9,11\nb,c,9,12\n",
        "id,name,neighbors\n1,a,b\n2,b,a;c\n3,c,b\n",
        "a; b\nb; a, c\n",
        "course,student1,student2\na,Ann,\nb,Ann,Bo\nc,Cy,Bo\n",
        "state,neighbor_count,neighbors\na,1,b\nb,2,\"a,c\"\nc,1,b\n",
        "Nodes: 3\nEdges: 2\na: b\nb: c\nc: none\n",
        "0,1\na,b\nb,c\n",
        ",0,1\n0,a,b\n1,b,c\n",
        "a -> b\nb -> a -> c\nc -> b\n",
        "b -> a -> c\na -> b\nc -> b\n",
        "| from | to |\n|---|---|\n| a | b |\n| b | c |\n",
    ] {
        assert_eq!(edges(text), "a~b b~c", "{text}");
    }
}

#[test]
fn a_name_may_have_brackets_commas_and_marks() {
    for (text, expected) in [
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)~(0, 1) (0, 1)~(1, 1)"),
        ("(0, 0),(0, 1)\n(0, 1),(1, 1)\n", "(0, 0)~(0, 1) (0, 1)~(1, 1)"),
        ("%rax %rbx\n%rbx %rcx\n", "%rax~%rbx %rbx~%rcx"),
        ("\"Lee, Ann\",\"Wu, Bo\"\n\"Wu, Bo\",\"Lee, Cy\"\n", "Lee, Ann~Wu, Bo Lee, Cy~Wu, Bo"),
        ("Baden-Baden,Ulm\nUlm,Neu-Ulm\n", "Baden-Baden~Ulm Neu-Ulm~Ulm"),
        ("A,B\nA,A B\nB,A B\n", "A B~B A~A B A~B"),
        ("Ann,Mary\nAnn,Jane\nAnn,Mary Jane\n", "Ann~Jane Ann~Mary Ann~Mary Jane"),
        ("Cumbria,Scottish Borders\nFife,Perth\n", "Cumbria~Scottish Borders Fife~Perth"),
        ("GO:1 -- GO:2\nGO:2 -- GO:3\n", "GO:1~GO:2 GO:2~GO:3"),
        ("1\t2\n2 3\n3\t4\n", "1~2 2~3 3~4"),
    ] {
        assert_eq!(edges(text), expected, "{text}");
    }
}

#[test]
fn columns_are_chosen_by_heading_or_number() {
    let text = "kind,caller,when,callee\nx,a,May,b\ny,b,June,c\nx,c,May,a\n";
    inspect(text, "").exits(2).complains("--columns 2,4");
    inspect(text, "--columns caller,Callee").exits(0).prints("3 vertices, 3 edges");
    inspect(text, "--columns 2,4 --header yes").exits(0).prints("3 vertices, 3 edges");
    inspect(text, "--columns kind,caller --from groups").exits(0).prints("3 vertices, 1 edge");
    inspect(text, "--columns caller,who").exits(2).complains("there is no column \"who\"");
    inspect("p edge 2 1\ne 1 2\n", "--columns 1,2").exits(2).complains("no columns to choose");
}

#[test]
fn a_comment_with_the_shape_of_a_row_gets_a_warning() {
    for text in ["a,b\n#x,y\nb,c\n", "1 2\n# 1 3\n2 3\n", "a: b\n#b: c\nc: a\n"] {
        inspect(text, "").exits(0).complains("g:2: ").complains("dropped as a comment");
    }
    for text in ["# FromNodeId\tToNodeId\n1\t2\n2\t3\n", "% note\n# two words\n1 2\n2 3\n"] {
        assert_eq!(inspect(text, "").exits(0).err, "", "{text}");
    }
}

#[test]
fn students_spelled_almost_alike_get_a_warning() {
    inspect("student,exam\nAnn Lee,a\nann lee,b\n", "").exits(0).complains("two students");
    inspect("student,exam\ns001,a\nS001,b\n", "").exits(0).complains("g:3: \"s001\" and \"S001\"");
}

#[test]
fn all_names_of_a_set_conflict() {
    inspect("a b c\nc d\ne\n", "--from sets").exits(0).prints("5 vertices, 4 edges");
    inspect("a b c\na d e\n", "").exits(2).complains("--from sets");
}

#[test]
fn what_stands_above_and_after_the_rows_is_no_vertex() {
    for text in [
        "1\n4 3\n1 2\n2 3\n3 4\n",
        "4 3 2\n1 2\n2 3\n3 4\n",
        "4 4\n0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n",
        ",x,,\nx,,x,\n,x,,x\n,,x,\n",
        "0 5 INF INF\n5 0 7 INF\nINF 7 0 9\nINF INF 9 0\n",
        "1 2 -1\n2 1 3 -1\n3 2 4 -1\n4 3 -1\n",
    ] {
        assert_eq!(edges(text), "1~2 2~3 3~4", "{text}");
    }
}

#[test]
fn syntax_does_not_become_names() {
    for text in [
        "Vertex 0: 1 2\nVertex 1: 0 2\nVertex 2: 0 1\n",
        "A-B 3\nB-C 4\nC-A 5\n",
        "A: B(3), C(4)\nB: C(5)\n",
        "A = B, C\nB = A, C\nC = A, B\n",
        "a, b.\nb, c.\nc, a.\n",
        "Ann: Math, Bio\nBo: Bio, Art\n",
        "3 3\n1 2\n2 3\n3 1\n0 0\n",
        "   source  target\n0  10  20\n1  20  30\n2  30  10\n",
    ] {
        assert_eq!(inspect(text, "").exits(2).err.lines().count(), 1, "{text}");
    }
    inspect("Ann: Math, Bio\nBo: Bio, Art\n", "--from groups").exits(0).prints("3 vertices, 2 edges");
}

#[test]
fn a_reading_that_makes_coloring_trivial_gets_a_warning() {
    inspect("Ann,Math\nAnn,Art\nBo,Math\n", "").exits(0).complains("--from groups");
    inspect("student,exam\nAnn,Math\nBo,Art\n", "").exits(0).complains("nothing conflicts");
    inspect("exam1,exam2,conflict\na,b,1\nb,c,0\n", "").exits(0).complains("g:3: the row is an edge");
}

#[test]
fn names_with_blanks_or_colons_keep_their_lists_of_neighbors() {
    assert_eq!(edges("CS 1,CS 2,CS 3\nCS 2,CS 3\nCS 3\n"), "CS 1~CS 2 CS 1~CS 3 CS 2~CS 3");
    assert_eq!(edges("GO:1: GO:2, GO:3\nGO:2: GO:1\nGO:3:\n"), "GO:1~GO:2 GO:1~GO:3");
}

#[test]
fn rows_of_several_edges_are_not_read_as_one_edge() {
    for text in ["1 -> 2\n2 -> 3\n3 -> 4 -> 1\n", "a -> b -> c\nb -> c\nc -> a\n"] {
        inspect(text, "-k 3").exits(2).complains("several arrows");
    }
    for text in ["1-2 2-3\n3-1 3-4\n", "1-2 2-3\n"] {
        inspect(text, "-k 3").exits(2).complains("is ever a neighbor");
    }
    let mesh = Sandbox::new().with("g.mesh", "3\n1 2 3\n2 4 6\n2 6 3\n");
    mesh.run("chromatic g.mesh").exits(2).complains("elements of a mesh");
}
