//! The well-founded model of a program without variables, whose propositions are numbers.

use crate::term::Result;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Truth {
    True,
    Undefined,
    False,
}

#[derive(Clone, Copy)]
pub struct Literal {
    pub proposition: usize,
    pub is_positive: bool,
}

struct Rule {
    head: usize,
    /// The literals that are not yet true, and the positive ones among them.
    open: u32,
    open_positive: u32,
    has_failed: bool,
}

#[derive(Clone, Default)]
struct Proposition {
    /// The rules that have it in their bodies, each with whether it is positive there.
    uses: SmallVec<[(u32, bool); 2]>,
    /// Those of its own rules that have not failed.
    rules_left: u32,
}

pub struct Program {
    rules: Vec<Rule>,
    propositions: Vec<Proposition>,
    truths: Vec<Truth>,
    /// Those whose rules have not yet heard that they are true or false.
    decided: Vec<usize>,
}

impl Program {
    pub fn new(propositions: usize) -> Program {
        let (truths, propositions) = (vec![Truth::Undefined; propositions], vec![Proposition::default(); propositions]);
        Program { rules: Vec::new(), propositions, truths, decided: Vec::new() }
    }

    pub fn add_rule(&mut self, head: usize, body: impl IntoIterator<Item = Literal>) {
        let mut rule = Rule { head, open: 0, open_positive: 0, has_failed: false };
        for Literal { proposition, is_positive } in body {
            self.propositions[proposition].uses.push((self.rules.len() as u32, is_positive));
            rule.open += 1;
            rule.open_positive += u32::from(is_positive);
        }
        if rule.open == 0 {
            self.decide(head, Truth::True);
        }
        self.propositions[head].rules_left += 1;
        self.rules.push(rule);
    }

    /// Each proposition's truth. `check` is asked before each round whether to go on.
    pub fn solve(mut self, check: impl Fn() -> Result<()>) -> Result<Vec<Truth>> {
        loop {
            check()?;
            self.propagate();
            let is_founded = self.founded();
            (0..is_founded.len()).filter(|&at| !is_founded[at]).for_each(|at| self.decide(at, Truth::False));
            if self.decided.is_empty() {
                return Ok(self.truths);
            }
        }
    }

    fn decide(&mut self, proposition: usize, truth: Truth) {
        if self.truths[proposition] == Truth::Undefined {
            self.truths[proposition] = truth;
            self.decided.push(proposition);
        }
    }

    /// A head is true once a whole body is, and false once every body has a false literal.
    fn propagate(&mut self) {
        while let Some(proposition) = self.decided.pop() {
            let is_true = self.truths[proposition] == Truth::True;
            for (rule, is_positive) in std::mem::take(&mut self.propositions[proposition].uses) {
                let rule = &mut self.rules[rule as usize];
                let head = rule.head;
                if is_positive == is_true {
                    rule.open -= 1;
                    rule.open_positive -= u32::from(is_positive);
                    if rule.open == 0 {
                        self.decide(head, Truth::True);
                    }
                } else if !std::mem::replace(&mut rule.has_failed, true) {
                    self.propositions[head].rules_left -= 1;
                    if self.propositions[head].rules_left == 0 {
                        self.decide(head, Truth::False);
                    }
                }
            }
        }
    }

    /// What could be derived if every open negation held. The rest stands only on loops of positive literals.
    fn founded(&self) -> Vec<bool> {
        let mut is_founded = vec![false; self.truths.len()];
        let mut missing: Vec<u32> = self.rules.iter().map(|rule| rule.open_positive).collect();
        let mut ready: Vec<&Rule> = self.rules.iter().filter(|rule| rule.open_positive == 0).collect();
        while let Some(rule) = ready.pop() {
            if rule.has_failed || std::mem::replace(&mut is_founded[rule.head], true) {
                continue;
            }
            for &(user, _) in self.propositions[rule.head].uses.iter().filter(|&&(_, is_positive)| is_positive) {
                missing[user as usize] -= 1;
                if missing[user as usize] == 0 {
                    ready.push(&self.rules[user as usize]);
                }
            }
        }
        is_founded
    }
}
