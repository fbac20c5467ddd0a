//! Works out one of a world's own town formulas, with no 6502 involved.

use winesap_applesoft::{Expression, Float, Name, Program, Seed, Working};
use winesap_bundled::engine::formula_line;

pub(super) const SPELL_POINTS: u8 = 7;
pub(super) const EXPERIENCE_MARGIN: u8 = 8;
/// A formula may loop for ever.
const MOST_STATEMENTS: usize = 200;

/// Each statement of the program as it is listed, with the number of its line.
pub(super) struct Formulas(Vec<(u16, String)>);

impl Formulas {
    pub(super) fn of(image: &[u8]) -> Self {
        let listing = Program::salvage(image).list();
        let mut statements = Vec::new();
        for (number, text) in listing.lines().filter_map(|line| line.split_once(' ')) {
            let code = text.split(" REM").next().unwrap_or_default();
            let Ok(number) = number.parse() else { continue };
            statements.extend(code.split(':').map(|it| (number, it.trim().to_owned())));
        }
        Self(statements)
    }

    fn start_of(&self, line: &str) -> Option<usize> {
        let line = line.trim().parse::<u16>().ok()?;
        self.0.iter().position(|it| it.0 == line)
    }

    /// `None` if it fails, or has other statements than assignments, `IF`, `GOTO` and `GOSUB`.
    pub(super) fn work_out(&self, formula: u8, inputs: &[(&str, i32)]) -> Option<i64> {
        let variable = |&(name, value): &(&str, i32)| {
            Some((name.parse::<Name>().ok()?, Working::from(value).stored().ok()?))
        };
        let mut variables = inputs.iter().map(variable).collect::<Option<Vec<_>>>()?;
        let mut next = self.start_of(&formula_line(formula).to_string())?;
        let mut returns = Vec::new();
        for _ in 0..MOST_STATEMENTS {
            let (line, text) = self.0.get(next)?;
            let mut text = text.as_str();
            next += 1;
            while let Some(rest) = text.strip_prefix("IF ") {
                let (condition, then) = rest.split_once(" THEN").or(rest.split_once(" GOTO"))?;
                text = then.trim();
                if value(condition, &variables)?.sign() == 0 {
                    next += self.0[next..].iter().take_while(|it| it.0 == *line).count();
                    text = "";
                }
            }
            if let Some(target) = text.strip_prefix("GOSUB") {
                returns.push(std::mem::replace(&mut next, self.start_of(target)?));
            } else if let Some((name, expression)) = text.trim_start_matches("LET").split_once('=')
            {
                let value = value(expression, &variables)?.stored().ok()?;
                variables.insert(0, (name.trim().parse().ok()?, value));
            } else if text == "RETURN" {
                let Some(caller) = returns.pop() else {
                    return Some(value("INT(R)", &variables)?.stored().ok()?.to_f64() as i64);
                };
                next = caller;
            } else if !text.is_empty() {
                next = self.start_of(text.trim_start_matches("GOTO"))?;
            }
        }
        None
    }
}

fn value(text: &str, variables: &[(Name, Float)]) -> Option<Working> {
    text.parse::<Expression>().ok()?.evaluate(variables, &mut Seed(Float::ZERO)).ok()
}

#[cfg(test)]
mod tests {
    use winesap_applesoft::Listing;

    use super::*;

    fn result(listing: &str, n: i32) -> Option<i64> {
        let image = Listing::read("a.bas", listing.as_bytes()).unwrap().image(None);
        Formulas::of(&image).work_out(1, &[("N", n)])
    }

    #[test]
    fn a_formula_may_branch_loop_and_call() {
        let listing = "50 LET R=R*2: RETURN: REM TWICE: R=0\n100 R=1\n\
            110 IF N>0 THEN IF N<9 THEN GOSUB 50: N=N-1: GOTO 110\n\
            120 IF N=0 GOTO 140\n130 R=-1.5\n140 RETURN\n";
        assert_eq!([3, 9].map(|n| result(listing, n)), [Some(8), Some(-2)]);
    }

    #[test]
    fn a_formula_that_fails_or_is_beyond_it_gives_nothing() {
        for listing in
            ["100 GOTO 100", "100 R=1/N: RETURN", "100 FOR R=1 TO 2: NEXT: RETURN", "5 R=1"]
        {
            assert_eq!(result(listing, 0), None, "{listing}");
        }
    }
}
