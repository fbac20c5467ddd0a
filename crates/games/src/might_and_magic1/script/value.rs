//! Bytes that depend on something that is not known yet, such as a key or a roll.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::graph::Subject;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Known(u8),
    /// The number of an unknown, and the byte for each of its cases.
    Of(usize, Rc<[u8; 256]>),
    /// It depends on several unknowns, or on memory that is not modelled.
    Anything,
}

/// Why an instruction cannot be finished.
pub(super) enum Stop {
    /// It has to be run again for each of these groups of an unknown's cases.
    Fork(usize, Vec<Vec<u8>>),
    End,
    Retry,
    Gap,
}

/// Each with the cases that are still possible on this way through the code.
#[derive(Clone, Default)]
pub(super) struct Unknowns(pub(super) Vec<(Subject, Rc<[u8]>)>);

impl Value {
    pub(super) fn in_case(&self, case: u8) -> u8 {
        match self {
            Self::Known(byte) => *byte,
            Self::Of(_, bytes) => bytes[usize::from(case)],
            Self::Anything => 0,
        }
    }
}

impl Unknowns {
    pub(super) fn fresh(&mut self, subject: Subject, cases: impl IntoIterator<Item = u8>) -> Value {
        self.0.push((subject, cases.into_iter().collect()));
        self.table(self.0.len() - 1, &|case| case)
    }

    pub(super) fn table(&self, unknown: usize, byte: &dyn Fn(u8) -> u8) -> Value {
        let mut bytes = [0; 256];
        for &case in self.0[unknown].1.iter() {
            bytes[usize::from(case)] = byte(case);
        }
        Value::Of(unknown, Rc::new(bytes))
    }

    /// The byte, if it is the same in all cases that are left.
    pub(super) fn known(&self, value: &Value) -> Option<u8> {
        match value {
            Value::Known(byte) => Some(*byte),
            Value::Anything => None,
            Value::Of(unknown, _) => {
                let cases = &self.0[*unknown].1;
                let first = value.in_case(*cases.first()?);
                cases.iter().all(|&case| value.in_case(case) == first).then_some(first)
            }
        }
    }

    pub(super) fn subject(&self, value: &Value) -> Option<Subject> {
        if let Value::Of(unknown, _) = value { Some(self.0[*unknown].0) } else { None }
    }

    /// The values side by side, for each case. There are none if they depend on several unknowns.
    pub(super) fn rows(&self, values: &[Value]) -> Vec<Vec<u8>> {
        let values: Vec<Value> = values.iter().map(|it| self.settled(it)).collect();
        let row = |&case: &u8| values.iter().map(|value| value.in_case(case)).collect();
        match shared_unknown(&values) {
            Ok(Some(unknown)) => self.0[unknown].1.iter().map(row).collect(),
            Ok(None) => vec![row(&0)],
            Err(()) => Vec::new(),
        }
    }

    /// All the bytes that it may be, in order.
    pub(super) fn options(&self, value: &Value) -> Vec<u8> {
        let mut bytes = self.rows(std::slice::from_ref(value)).concat();
        bytes.sort_unstable();
        bytes.dedup();
        bytes
    }

    fn settled(&self, value: &Value) -> Value {
        self.known(value).map_or_else(|| value.clone(), Value::Known)
    }

    pub(super) fn map(&self, value: &Value, rule: &dyn Fn(u8) -> u8) -> Value {
        self.combine([value, &Value::Known(0), &Value::Known(0)], &|byte, _, _| rule(byte))
    }

    pub(super) fn combine(&self, values: [&Value; 3], rule: &dyn Fn(u8, u8, u8) -> u8) -> Value {
        let values = values.map(|it| self.settled(it));
        let [a, b, c] = &values;
        let byte = |case| rule(a.in_case(case), b.in_case(case), c.in_case(case));
        match shared_unknown(&values) {
            Ok(Some(unknown)) => self.table(unknown, &byte),
            Ok(None) => Value::Known(byte(0)),
            Err(()) => Value::Anything,
        }
    }

    /// Two unknowns cannot be combined, so one that has few cases is forked on.
    pub(super) fn separate(&self, first: &Value, second: &Value) -> Result<(), Stop> {
        if let (Value::Of(a, _), Value::Of(b, _)) = (self.settled(first), self.settled(second))
            && a != b
            && let Some(few) = [first, second].into_iter().find(|it| self.options(it).len() <= 8)
        {
            self.decide(few)?;
        }
        Ok(())
    }

    /// The byte, or a fork for each byte that it may be.
    pub(super) fn decide(&self, value: &Value) -> Result<u8, Stop> {
        match (self.known(value), value) {
            (Some(byte), _) => Ok(byte),
            (None, Value::Of(unknown, _)) => {
                let mut groups: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
                for &case in self.0[*unknown].1.iter() {
                    groups.entry(value.in_case(case)).or_default().push(case);
                }
                Err(Stop::Fork(*unknown, groups.into_values().collect()))
            }
            _ => Err(Stop::Gap),
        }
    }
}

fn shared_unknown(values: &[Value]) -> Result<Option<usize>, ()> {
    values.iter().try_fold(None, |shared, value| match *value {
        Value::Known(_) => Ok(shared),
        Value::Of(unknown, _) if shared.is_none_or(|it| it == unknown) => Ok(Some(unknown)),
        _ => Err(()),
    })
}
