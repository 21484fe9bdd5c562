//! What tamm leaves out on purpose, and how to tell that a program wants it.

use crate::io::{Diagnostic, Severity};
use crate::machine::{Machine, indicator};
use crate::syntax::{Kind, Lexer};
use crate::term::{Cell, Functor, atoms};

/// Each list has words with spaces between. A word that ends in `*` stands for all that start so.
pub struct Lack {
    what: &'static str,
    libraries: &'static str,
    predicates: &'static str,
    /// These have names that any program might use, so they count only once it is known to need it.
    common_predicates: &'static str,
    /// A clause that does not read, and has one of these names, needs it.
    sure_signs: &'static str,
    /// And so does one with these, once the program is known to need it.
    signs: &'static str,
    advice: &'static str,
}

const PLAIN: Lack =
    Lack { what: "", libraries: "", predicates: "", common_predicates: "", sure_signs: "", signs: "", advice: "" };

const XPCE: Lack = Lack {
    what: "XPCE, the graphics library",
    libraries: "pce pce_* tabular autowin",
    predicates: "new/2 send/* send_list/* send_super/* pce_*",
    common_predicates: "get/* get_super/* free/1 object/1 object/2 default/3",
    sure_signs: ":-> :<- pce_begin_class",
    signs: "@ ? :: *> := variable class_variable",
    advice: "a program with windows needs SWI-Prolog",
};

const DICTS: Lack = Lack {
    what: "dicts",
    libraries: "dicts",
    predicates: "get_dict/* put_dict/* del_dict/* dict_pairs/3 dict_create/3 is_dict/* :</2 >:</2",
    signs: ":=",
    advice: "library(assoc) and lists of pairs map keys to values",
    ..PLAIN
};

const RATIONALS: Lack = Lack {
    what: "rational numbers",
    predicates: "rational/3",
    advice: "use floats, or a numerator and a denominator of your own",
    ..PLAIN
};

static LACKS: [Lack; 8] = [
    XPCE,
    DICTS,
    RATIONALS,
    Lack {
        what: "CHR",
        libraries: "chr chr/*",
        predicates: "chr_constraint/1 chr_option/2 chr_type/1 find_chr_constraint/1 current_chr_constraint/1",
        common_predicates: "chr_*",
        sure_signs: "chr_constraint chr_type",
        signs: "<=> ==> @ constraints handler",
        advice: "library(clpfd), dif/2, freeze/2, when/2 and attributed variables are there",
    },
    Lack {
        what: "regular expressions",
        libraries: "pcre regex",
        predicates: "re_match/* re_matchsub/* re_replace/* re_split/* re_foldl/* re_compile/3",
        advice: "sub_atom/5, split_string/4 and grammars take text apart",
        ..PLAIN
    },
    Lack {
        what: "HTTP, JSON or sockets",
        libraries: "http/* json socket ssl",
        predicates: "http_server/* http_handler/* http_open/* tcp_socket/1 tcp_connect/* reply_html_page/* \
            reply_json/* reply_json_dict/*",
        common_predicates: "http_* tcp_* html/* json_* atom_json_* format_http_* reply_*",
        signs: "html_meta",
        advice: "the program that embeds tamm can do that part, and read_term/2 and library(csv) read data",
        ..PLAIN
    },
    Lack {
        what: "threads",
        libraries: "thread_pool threadutil",
        predicates: "thread_create/* thread_join/* thread_send_message/* thread_get_message/* thread_peek_message/* \
            thread_signal/2 thread_exit/1 thread_detach/1 message_queue_* mutex_* first_solution/3 concurrent/3",
        advice: "run the goals one after another",
        ..PLAIN
    },
    Lack {
        what: "constraints over reals or Booleans",
        libraries: "clpr clpq clpqr clpb clp/clpr clp/clpq clp/clpb",
        common_predicates: "{}/1 maximize/1 minimize/1 sup/2 inf/2 entailed/1 bb_inf/* dump/3 sat/1 taut/2 \
            sat_count/2 labeling/1",
        signs: "sat taut ~ #",
        advice: "constraints over integers are in library(clpfd)",
        ..PLAIN
    },
];

fn lists(words: &str, name: &str) -> bool {
    let fits = |word: &str| match word.strip_suffix('*').filter(|start| start.ends_with(['/', '_'])) {
        Some(start) => name.starts_with(start),
        None => word == name,
    };
    words.split_whitespace().any(fits)
}

impl std::fmt::Display for Lack {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "tamm has no {}", self.what)
    }
}

impl Lack {
    fn is_told(&self, m: &Machine) -> bool {
        m.world.sources.lacks_told.contains(&self.what)
    }

    pub fn error(&self) -> Diagnostic {
        Diagnostic::new(Severity::Error, self.to_string()).hint(self.advice)
    }

    /// The message, unless this load has had it.
    pub fn tell_once(&self, m: &mut Machine) -> Option<Diagnostic> {
        if self.is_told(m) {
            return None;
        }
        m.world.sources.lacks_told.push(self.what);
        let mut error = self.error();
        error.notes.insert(0, "other parts that need it will not work either, and get no message of their own".into());
        Some(error)
    }
}

/// For a library that tamm does not have.
pub fn of_library(name: &str) -> Option<&'static Lack> {
    LACKS.iter().find(|lack| lists(lack.libraries, name))
}

/// For a predicate that is unknown. If the program has one of that name, or nearly, a slip is a likelier cause.
pub fn of_predicate(m: &Machine, functor: Functor) -> Option<&'static Lack> {
    let name = m.name_of(functor);
    let has_it =
        |lack: &&Lack| lists(lack.predicates, &name) || lack.is_told(m) && lists(lack.common_predicates, &name);
    let text = |functor: Functor| m.heap.atoms.text(functor.name());
    let is_namesake =
        |pred| super::is_programs(m, pred) && strsim::osa_distance(text(m.program[pred].functor), text(functor)) <= 1;
    LACKS.iter().find(has_it).filter(|lack| lack.is_told(m) || !m.program.db.ids().any(is_namesake))
}

/// For an arithmetic function that is unknown.
pub fn of_function(m: &Machine, functor: Functor) -> Option<&'static Lack> {
    let shape = (m.heap.atoms.text(functor.name()), functor.arity());
    matches!(shape, ("rdiv", 2) | ("rational" | "rationalize", 1)).then_some(&RATIONALS)
}

/// For a goal that evaluates such a function.
pub fn in_arithmetic(m: &Machine, goal: Cell) -> Option<&'static Lack> {
    if !matches!(m.heap.shape(goal), Some(("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=", 2))) {
        return None;
    }
    let mut found = None;
    m.heap.all_subterms(goal, |part| {
        found = m.heap.functor(part).and_then(|functor| of_function(m, functor));
        found.is_none()
    });
    found
}

/// For an error that a directive has raised.
pub fn behind_error(m: &mut Machine, ball: Cell) -> Option<&'static Lack> {
    let (formal, _) = m.heap.split(ball, Functor::ERROR)?;
    m.heap.shape(formal).filter(|shape| matches!(shape, ("existence_error" | "type_error", 2)))?;
    let missing = m.heap.arg(formal, 1);
    match m.heap.atom_text(m.heap.arg(formal, 0))? {
        "source_sink" if m.heap.shape(missing) == Some(("library", 1)) => {
            of_library(super::show(m, m.heap.arg(missing, 0)).trim_matches('\''))
        }
        "procedure" => {
            let (functor, _) = indicator(m, missing, atoms::USER).ok()?;
            let is_left_out = m.world.sources.left_out.contains(m.heap.atoms.text(functor.name()));
            of_predicate(m, functor).or(LACKS.iter().find(|lack| is_left_out && lack.is_told(m)))
        }
        "evaluable" => of_function(m, indicator(m, missing, atoms::USER).ok()?.0),
        _ => None,
    }
}

/// For the clause from `start` to the end of the text, which has a syntax error at an offset.
pub fn in_clause(m: &mut Machine, text: &str, start: usize, error_at: usize) -> Option<&'static Lack> {
    let mut lexer = Lexer::new(text, start, true);
    let tokens: Vec<_> =
        std::iter::from_fn(|| lexer.next().ok().filter(|token| token.kind != Kind::EndOfText)).collect();
    let kinds: Vec<&Kind> = tokens.iter().map(|token| &token.kind).collect();
    let names = || kinds.iter().filter_map(|kind| if let Kind::Name(name) = kind { Some(*name) } else { None });
    let has = |words: &str| names().any(|name| lists(words, name));
    let touching = (1..tokens.len()).find(|&at| tokens[at].start == error_at && tokens[at - 1].end == error_at);
    let lack = touching
        .and_then(|at| of_joined_tokens(m, &kinds[at - 1..]))
        .or((has("@") && has("new send get free")).then_some(&XPCE))
        .or(LACKS.iter().find(|lack| has(lack.sure_signs) || lack.is_told(m) && has(lack.signs)))?;
    m.world.sources.left_out.extend(names().map(String::from));
    Some(lack)
}

/// For tokens whose second does not read, and follows the first without a space.
fn of_joined_tokens(m: &Machine, kinds: &[&Kind]) -> Option<&'static Lack> {
    let is_dict = match kinds {
        [Kind::Number(_), Kind::Name(rest), ..] => {
            return rest.strip_prefix('r')?.parse::<u128>().is_ok().then_some(&RATIONALS);
        }
        [Kind::Var(_) | Kind::Name(_), Kind::Punct('{'), Kind::Punct('}'), ..] => true,
        [Kind::Var(_) | Kind::Name(_), Kind::Punct('{'), _, Kind::Name(colon), ..] => colon.starts_with(':'),
        [_, Kind::Name("."), ..] if DICTS.is_told(m) => true,
        [Kind::Var(_), Kind::Name("."), Kind::Name("put" | "get"), ..] => true,
        // Otherwise it is a file's name, or a clause that follows a full stop too closely.
        [Kind::Var(_), Kind::Name("."), Kind::Name(key), next, ..] => {
            *key != "pl" && !matches!(next, Kind::Punct('(') | Kind::Name(":-"))
        }
        _ => false,
    };
    is_dict.then_some(&DICTS)
}
