//! Saving and quitting, and the questions that keep work from being lost.

use anyhow::Result;

use super::dialog::{Dialog, row};
use super::{Editor, Wish};
use crate::world::outline::Outline;

impl Editor {
    pub(super) fn offer_abandoned(&mut self) {
        let copies = self.draft.abandoned();
        if copies.is_empty() {
            return;
        }
        let named = |(path, _): &(String, _)| {
            format!(
                "{path}{}",
                if self.draft.has_outlived_copy(path) {
                    " (which has been changed since)"
                } else {
                    ""
                }
            )
        };
        let about = format!(
            "An editor was left with unsaved changes to {}.",
            copies.iter().map(named).collect::<Vec<_>>().join(", ")
        );
        let restore = move |editor: &mut Self| {
            let put = |world: &mut Outline| {
                copies.iter().for_each(|(path, bytes)| world.put(path, Some(bytes.clone())));
                Ok(())
            };
            editor.change("restoring the unsaved changes", put)
        };
        let restored = restore.clone();
        let discard = move |editor: &mut Self| {
            restored(editor)?;
            editor.draft.undo();
            editor.draft.drop_copies();
            editor.say("They are discarded. Until you change something, Ctrl+Y brings them back.");
            Ok(())
        };
        self.pick(
            "Restore unsaved changes?",
            &about,
            vec![
                row("Restore them", "Ctrl+Z takes that back", restore),
                row("Discard them", "", discard),
            ],
        );
        // Esc must not leave them to be written over.
        self.dialog.iter_mut().for_each(Dialog::insist);
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        let (before, disputed) = (self.draft.revision, self.draft.catch_up(false)?);
        self.follow_draft();
        match (&disputed[..], before == self.draft.revision) {
            ([], true) => self.say("No file has changed outside."),
            ([], false) => self.say("The changes from outside are taken in."),
            _ => self.say(format!(
                "Changed both here and outside: {}. Saving asks which to keep.",
                disputed.join(", ")
            )),
        }
        Ok(())
    }

    /// `then` is done once all is saved.
    pub(super) fn save(&mut self, then: fn(&mut Self)) -> Result<()> {
        let store = move |editor: &mut Self| {
            editor.draft.save()?;
            editor.say(format!("Saved in {}.", editor.draft.root.display()));
            then(editor);
            Ok(())
        };
        let disputed = self.draft.catch_up(false)?;
        if disputed.is_empty() {
            return store(self);
        }
        let yield_all = |editor: &mut Self| {
            editor.draft.catch_up(true)?;
            editor.say("The files are as they are outside. Ctrl+Z brings yours back.");
            Ok(())
        };
        let about = format!("Another program has changed or removed {}.", disputed.join(", "));
        let rows = vec![
            row("Do nothing yet", "", |_| Ok(())),
            row("Overwrite", "Save mine over them", store),
            row("Take theirs", "In place of mine", yield_all),
        ];
        self.pick("Changed outside", &about, rows);
        Ok(())
    }

    pub(super) fn quit(&mut self) {
        let (leave, unsaved): (fn(&mut Self), _) =
            (|editor| editor.wish = Some(Wish::Quit), self.draft.unsaved());
        if unsaved.is_empty() {
            return leave(self);
        }
        let discard = move |editor: &mut Self| {
            leave(editor);
            Ok(())
        };
        let rows = vec![
            row("Save and quit", "", move |it| it.save(leave)),
            row("Discard them and quit", "", discard),
            row("Go on editing", "", |_| Ok(())),
        ];
        self.pick("Save your changes?", &format!("Not saved yet: {}.", unsaved.join(", ")), rows);
    }

    /// For when the terminal has gone, or the program must end. Returns whether anything was unsaved.
    pub(super) fn rescue(&mut self) -> Result<bool> {
        if let Some(Dialog::Input(input)) = self.dialog.take() {
            input.rescue(self);
        }
        self.draft.back_up().map(|()| !self.draft.unsaved().is_empty())
    }
}
