//! The well-founded model of a program without variables, whose propositions are numbers.
//!
//! A proposition is true once a whole body is. It may be true as long as it has a *support*: a rule that has not
//! failed, and whose positive literals had supports before it. Without one it is false. Only what loses its support is
//! looked at again, so a long chain of such steps takes linear time.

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
    /// The literals that are not yet true.
    open: u32,
    /// The positive literals that have no support.
    unsupported: u32,
    has_failed: bool,
}

#[derive(Clone, Default)]
struct Proposition {
    /// The rules that have it in their bodies, each with whether it is positive there.
    uses: SmallVec<[(u32, bool); 2]>,
    rules: SmallVec<[u32; 4]>,
    support: Option<u32>,
}

pub struct Program {
    rules: Vec<Rule>,
    propositions: Vec<Proposition>,
    truths: Vec<Truth>,
    /// Those whose uses have not yet heard that they are true or false.
    decided: Vec<usize>,
    /// Those that must find a support.
    doubted: Vec<usize>,
}

impl Program {
    pub fn new(count: usize) -> Program {
        let (truths, propositions) = (vec![Truth::Undefined; count], vec![Proposition::default(); count]);
        Program { rules: Vec::new(), propositions, truths, decided: Vec::new(), doubted: (0..count).collect() }
    }

    pub fn add_rule(&mut self, head: usize, body: impl IntoIterator<Item = Literal>) {
        let (mut rule, number) = (Rule { head, open: 0, unsupported: 0, has_failed: false }, self.rules.len() as u32);
        for Literal { proposition, is_positive } in body {
            self.propositions[proposition].uses.push((number, is_positive));
            rule.open += 1;
            rule.unsupported += u32::from(is_positive);
        }
        if rule.open == 0 {
            self.decide(head, Truth::True);
        }
        self.propositions[head].rules.push(number);
        self.rules.push(rule);
    }

    /// Each proposition's truth. `check` is asked before each round whether to go on.
    pub fn solve(mut self, check: impl Fn() -> Result<()>) -> Result<Vec<Truth>> {
        while !self.doubted.is_empty() {
            check()?;
            let mut doubted = std::mem::take(&mut self.doubted);
            doubted.iter().for_each(|&proposition| self.seek_support(proposition));
            doubted.retain(|&proposition| self.propositions[proposition].support.is_none());
            doubted.into_iter().for_each(|proposition| self.decide(proposition, Truth::False));
            self.propagate();
        }
        Ok(self.truths)
    }

    fn decide(&mut self, proposition: usize, truth: Truth) {
        if self.truths[proposition] == Truth::Undefined {
            self.truths[proposition] = truth;
            self.decided.push(proposition);
        }
    }

    fn propagate(&mut self) {
        while let Some(proposition) = self.decided.pop() {
            let is_true = self.truths[proposition] == Truth::True;
            for (number, is_positive) in self.propositions[proposition].uses.clone() {
                let rule = &mut self.rules[number as usize];
                if is_positive != is_true {
                    rule.has_failed = true;
                    self.withdraw_support(number);
                } else if let (1, head) = (rule.open, rule.head) {
                    self.decide(head, Truth::True);
                } else {
                    rule.open -= 1;
                }
            }
        }
    }

    /// Gives the proposition a support if it can have one, and then all that waited for it.
    fn seek_support(&mut self, proposition: usize) {
        let own = &mut self.propositions[proposition].rules;
        while own.last().is_some_and(|&number| self.rules[number as usize].has_failed) {
            own.pop();
        }
        let can_support = |rule: &Rule| rule.unsupported == 0 && !rule.has_failed;
        let first = own.iter().rfind(|&&number| can_support(&self.rules[number as usize]));
        let mut ready: SmallVec<[u32; 8]> = first.copied().into_iter().collect();
        while let Some(number) = ready.pop() {
            let head = &mut self.propositions[self.rules[number as usize].head];
            if head.support.is_none() {
                head.support = Some(number);
                for user in head.positive_uses() {
                    self.rules[user as usize].unsupported -= 1;
                    ready.extend(can_support(&self.rules[user as usize]).then_some(user));
                }
            }
        }
    }

    /// Doubts what this rule supports, and all that stands on that.
    fn withdraw_support(&mut self, rule: u32) {
        let mut shaken = SmallVec::<[u32; 8]>::from_elem(rule, 1);
        while let Some(number) = shaken.pop() {
            let at = self.rules[number as usize].head;
            let head = &mut self.propositions[at];
            if head.support == Some(number) && self.truths[at] != Truth::True {
                head.support = None;
                self.doubted.push(at);
                for user in head.positive_uses() {
                    self.rules[user as usize].unsupported += 1;
                    shaken.push(user);
                }
            }
        }
    }
}

impl Proposition {
    fn positive_uses(&self) -> impl Iterator<Item = u32> {
        self.uses.iter().filter(|&&(_, is_positive)| is_positive).map(|&(rule, _)| rule)
    }
}
