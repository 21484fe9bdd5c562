//! The REPL and the debugger, driven through a pseudo-terminal.

#![cfg(unix)]

mod common;

use common::Folder;
use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
/// The line editor asks for bracketed paste as it takes over the keyboard.
const EDITING: &str = "\x1b[?2004h";

const FAMILY: &str = "\
parent(tom, bob).
parent(bob, ann).
%! grandparent(?Elder, ?Child) is nondet.
grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
spin :- writeln(spinning), forever.
forever :- forever.
";

struct Screen(PtySession);

impl Screen {
    fn open(folder: &Folder, has_colour: bool) -> Screen {
        let mut command = folder.command(&["family.pl"]);
        command.env("TERM", "xterm").env_remove("NO_COLOR").envs((!has_colour).then_some(("NO_COLOR", "1")));
        let mut screen = Screen(spawn_with_options(command, Options::new().timeout_ms(Some(60_000))).unwrap());
        screen.prompt();
        screen
    }

    fn press(&mut self, keys: &str) -> &mut Screen {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self
    }

    fn see(&mut self, text: &str) -> &mut Screen {
        self.0.exp_string(text).unwrap();
        self
    }

    fn prompt(&mut self) -> &mut Screen {
        self.see(EDITING).see("?- ")
    }

    /// What a query prints up to the next prompt.
    fn ask(&mut self, query: &str) -> String {
        self.press(query).press("\r").see("\x1b[?2004l");
        let printed = self.0.exp_string(EDITING).unwrap();
        self.see("?- ");
        printed.replace('\r', "").trim().into()
    }
}

fn start() -> (Folder, Screen) {
    let folder = Folder::with(&[("family.pl", FAMILY)]);
    let screen = Screen::open(&folder, false);
    (folder, screen)
}

#[test]
fn single_keys_ask_for_the_next_answer_for_all_or_for_none() {
    let (_folder, mut screen) = start();
    screen.press("between(1, 4, N).\r").see("N = 1 ").press(";").see(";\r\nN = 2 ");
    screen.press("a").see(";\r\nN = 3 ;\r\nN = 4.\r\n").prompt();
    screen.press("between(1, 4, N).\r").see("N = 1 ").press("?").see("the next answer").see("N = 1 ");
    screen.press("\r").see(".\r\n").prompt();
    assert_eq!(screen.ask("grandparent(tom, Who)."), "Who = ann.");
}

#[test]
fn a_long_term_is_abbreviated_until_w_is_pressed() {
    let (_folder, mut screen) = start();
    screen.press("numlist(1, 20, L) ; true.\r").see("|...] ").press("w").see("19, 20] ").press(".").prompt();
    assert!(screen.ask("numlist(1, 20, L).").ends_with("19, 20]."));
}

#[test]
fn tab_or_a_flag_shows_the_whole_of_a_last_answer() {
    let (_folder, mut screen) = start();
    assert!(screen.ask("numlist(1, 20, L).").ends_with("|...]."));
    screen.see("Tab shows").press("\t").see("19, 20].").prompt();
    screen.ask("set_prolog_flag(answer_write_options, [max_depth(0)]).");
    assert!(screen.ask("numlist(1, 20, L).").ends_with("19, 20]."));
}

#[test]
fn tab_completes_predicates_and_files() {
    let (folder, mut screen) = start();
    folder.write("more rules.pl", "rule(1).\n");
    assert_eq!(screen.ask("grandp\t(tom, Who)."), "Who = ann.");
    assert_eq!(screen.ask("atom_leng\t(abc, N)."), "N = 3.");
    assert_eq!(screen.ask("[mo\t]."), "true.");
    assert_eq!(screen.ask("rul\t(N)."), "N = 1.");
}

#[test]
fn a_hint_gives_the_modes_of_the_predicate_being_typed() {
    let (_folder, mut screen) = start();
    screen.press("grandparent(").see("grandparent(?Elder, ?Child)").press("last(").see("last(?List, ?Last)");
}

#[test]
fn queries_and_errors_are_coloured_unless_that_is_refused() {
    let (folder, mut plain) = start();
    assert!(!plain.ask("X is foo.").contains('\x1b'));
    let mut coloured = Screen::open(&folder, true);
    coloured.press("X").see("\x1b[36mX");
    assert!(coloured.ask(" is foo.").contains("\x1b[1;31merror:"));
}

#[test]
fn a_query_may_be_typed_or_pasted_on_several_lines() {
    let (_folder, mut screen) = start();
    assert_eq!(screen.ask("X = 1,\rY = 2."), "X = 1,\nY = 2.");
    assert_eq!(screen.ask("\x1b[200~X = 1,\n\tY = 2.\nZ = 3.\n\x1b[201~"), "X = 1,\nY = 2.\n\nZ = 3.");
}

#[test]
fn history_lasts_between_runs_and_can_be_searched() {
    let (folder, mut first) = start();
    first.ask("Kept = 1.");
    first.ask("Other = 2.");
    first.press(CTRL_D).0.exp_eof().unwrap();
    let mut second = Screen::open(&folder, false);
    assert_eq!(second.ask("\x12Kep"), "Kept = 1.");
    assert_eq!(second.ask("\x10\x10"), "Other = 2.");
}

#[test]
fn ctrl_c_ends_the_query_says_where_it_was_and_keeps_the_database() {
    let (_folder, mut screen) = start();
    screen.press("assertz(kept(1)), catch(spin, _, true).\r").see("spinning\r\n");
    screen.press(CTRL_C).see("Interrupted").see("family.pl:").prompt();
    assert_eq!(screen.ask("kept(N)."), "N = 1.");
    screen.press("profile((between(1, 100000, _), fail ; spin)).\r").see("spinning\r\n");
    screen.press(CTRL_C).see("Inferences").see("Interrupted").prompt();
}

#[test]
fn a_program_reads_terms_and_keys() {
    let (_folder, mut screen) = start();
    screen.press("write('Name? '), read(X).\r").see("Name? ").see(EDITING).press("f(a).\r").see("X = f(a).").prompt();
    screen.press("X is 6 * 7, writeln(X), get_single_char(K).\r").see("42\r\n").press("k").see("K = 107.").prompt();
    screen.press("read(X).\r").see("|: ").press("unfinished(\r").see(EDITING).press(CTRL_C).see("Interrupted").prompt();
    screen.press("read(X).\r").see("|: ").press(CTRL_D).see("X = end_of_file.").prompt();
}

#[test]
fn user_takes_clauses() {
    let (_folder, mut screen) = start();
    screen.press("[user].\r").see("|: ").press("likes(ann, tea).\r").see(EDITING);
    screen.press("likes(bob tea).\r").see("user://1:2:11: error").see("|: ").press(CTRL_D).see("true.").prompt();
    assert_eq!(screen.ask("likes(ann, What)."), "What = tea.");
}

#[test]
fn the_tracer_obeys_its_keys() {
    let (_folder, mut screen) = start();
    screen.press("trace.\r").see("[trace] ?- ").press("grandparent(tom, Who).\r");
    screen.see("Call: (1) grandparent(tom, _").see(" ? ").press(" ");
    screen.see("Call: (2) parent(tom, _").see("family.pl:4 ? ").press("g");
    screen.see("Goal: (1) grandparent(tom, _").see(" ? ").press("c");
    screen.see("Exit: (2) parent(tom, bob)").see(" ? ").press("l").see("Who = ann.").prompt();

    screen.press("grandparent(tom, Who).\r").see("Call: (1)").see(" ? ").press("s");
    screen.see("skip\r\n   Exit: (1) grandparent(tom, ann)").see(" ? ").press("a").see("aborted").prompt();

    screen.ask("notrace, spy(parent/2).");
    screen.press("grandparent(tom, Who).\r").see("* Call: (2) parent(tom, _").see(" ? ").press("l");
    screen.see("* Exit: (2) parent(tom, bob)").see(" ? ").press("n").see("Who = ann.").prompt();
    assert_eq!(screen.ask("grandparent(tom, Who)."), "Who = ann.");
}

#[test]
fn the_tracer_retries_a_goal() {
    let (_folder, mut screen) = start();
    screen.press("trace, grandparent(tom, Who).\r").see("Call: (1)").see(" ? ").press("s");
    screen.see("Exit: (1) grandparent(tom, ann)").see(" ? ").press("r");
    screen.see("retry\r\n   Call: (1) grandparent(tom, _").see(" ? ").press("n").see("Who = ann.").prompt();
}

#[test]
fn only_the_first_failure_mentions_why_not() {
    let (_folder, mut screen) = start();
    assert!(screen.ask("parent(ann, _).").contains("why_not("));
    assert_eq!(screen.ask("parent(ann, _)."), "false.");
}

/// The wait is at least the sleep, however slow the machine is.
#[test]
fn a_players_clock_stops_while_the_debugger_waits() {
    let player = ":- module(p, [p/1]).\nstop.\n\
        p(_) :- get_time(T0), move_time_left(Before), stop, move_time_left(After), get_time(T1),\n\
        ( (T1 - T0) - (Before - After) > 0.2 -> writeln(clock(stopped)) ; writeln(clock(ran)) ).";
    let folder = Folder::with(&[("family.pl", player)]);
    let mut screen = Screen::open(&folder, false);
    screen.press("spy(stop), turnir(p, random, [move_time(1000)]).\r").see("Call: (2) p:stop").see(" ? ");
    std::thread::sleep(std::time::Duration::from_millis(300));
    screen.press("n").see("clock(");
    assert_eq!(screen.0.exp_string(")").unwrap(), "stopped");
}
