//! Finding one game's files by their names.

use std::cell::RefCell;

use winesap_research::source::{Data, File};

use super::edition::Edition;
use crate::search::bare_name;

pub(super) struct Shelf<'a> {
    pub(super) edition: Edition,
    /// What lies beside them is looked at first.
    maps: Vec<&'a File>,
    given: &'a [File],
    /// The files that were needed and could not be used.
    lacking: RefCell<Vec<String>>,
}

impl<'a> Shelf<'a> {
    pub(super) fn new(edition: Edition, maps: Vec<&'a File>, given: &'a [File]) -> Self {
        Self { edition, maps, given, lacking: RefCell::default() }
    }

    /// Names such as `ITEM` and `SHAPES` are common, so another game's disk must be passed over.
    pub(super) fn read(&self, name: &str) -> Option<Data> {
        let bare = name.replace([' ', '?'], "");
        let beside = self.maps.iter().filter_map(|map| Some((map.beside(name)?, true)));
        let given = self.given.iter().filter(|file| bare_name(file) == bare);
        beside.chain(given.map(|file| (file.clone(), false))).find_map(|(file, is_beside)| {
            let data = file.read().ok()?;
            let is_loose = data.locate(0).sector.is_none() && data.locate(0).block.is_none();
            let is_ours =
                Edition::around(&file).map_or(is_beside || is_loose, |it| it == self.edition);
            is_ours.then_some(data)
        })
    }

    /// What `decode` makes of a file. If that is nothing, the file is noted as lacking.
    pub(super) fn need<T>(&self, name: &str, decode: impl FnOnce(Data) -> Option<T>) -> Option<T> {
        let decoded = self.read(name).and_then(decode);
        if decoded.is_none() {
            self.lacks(name);
        }
        decoded
    }

    pub(super) fn lacks(&self, name: &str) {
        let mut lacking = self.lacking.borrow_mut();
        if !lacking.iter().any(|it| it == name) {
            lacking.push(name.to_owned());
        }
    }

    pub(super) fn lacking(&self) -> Vec<String> {
        self.lacking.borrow().clone()
    }
}
