//! Finding the file or the disk that a layout names.

use anyhow::{Context, Result};
use winesap_disk::media::Numbering;

use crate::source::{Contents, Data, TrackOrder};

#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    /// In lower case. Without one, it is the source itself.
    pub(super) file: Option<&'a str>,
    order: TrackOrder,
}

impl<'a> Origin<'a> {
    pub(super) fn new(file: &'a Option<String>, numbering: Numbering, descending: bool) -> Self {
        Self { file: file.as_deref(), order: TrackOrder { numbering, descending } }
    }

    pub(super) fn in_file(self, file: &'a str) -> Self {
        Self { file: Some(file), ..self }
    }

    pub(super) fn data(&self, contents: &Contents) -> Result<Data> {
        let (disks, files) = (&contents.disks, &contents.files);
        let Some(wanted) = self.file.filter(|_| !disks.is_empty() || files.len() > 1) else {
            return match (disks.first(), files.first()) {
                (Some(disk), _) => Ok(disk.whole(self.order)),
                (None, file) => file.context("there is no data")?.read(),
            };
        };
        let is_meant = |name: &str| {
            let name = name.to_ascii_lowercase();
            name.strip_suffix(wanted)
                .is_some_and(|start| start.is_empty() || start.ends_with([':', '/', '\\']))
        };
        let disk = disks.iter().find(|disk| is_meant(&disk.name));
        let file = files.iter().find(|file| is_meant(&file.name)).map(|file| file.read());
        file.or(disk.map(|disk| Ok(disk.whole(self.order)))).with_context(|| {
            format!("the layout names the file {wanted}, which is not in the source")
        })?
    }
}
