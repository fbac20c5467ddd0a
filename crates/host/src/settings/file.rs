//! Reading a settings file, and changing one line of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use directories::{BaseDirs, ProjectDirs};
use toml_edit::{DocumentMut, Item, TableLike, Value};
use winesap_files::history::take_turn;
use winesap_files::{cannot_write, read_limited};
use winesap_plaintext::{TypedFile, encode_like, folded};

use super::Settings;

/// It explains each setting, and changes none.
pub(super) const TEMPLATE: &str = include_str!("template.toml");
pub(super) const GAME_TEMPLATE: &str =
    "# One game's own settings, which go before those for all games.\nversion = 3\n";
const LONGEST_FILE: usize = 1 << 16;

pub fn usual_file() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "winesap")?.config_dir().join("settings.toml"))
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let mut settings: Self =
            TypedFile::new(&path.display().to_string(), &read(path)?).toml()?;
        let Self { rom, disk_rom, char_rom, gamepad, screenshots, printouts, downloads, .. } =
            &mut settings;
        let paths = [rom, disk_rom, char_rom, gamepad, screenshots, printouts, downloads];
        for file in paths.into_iter().flatten() {
            *file = match (file.strip_prefix("~"), BaseDirs::new()) {
                (Ok(rest), Some(folders)) => folders.home_dir().join(rest),
                _ => path.with_file_name("").join(&file),
            };
        }
        Ok(settings)
    }

    pub fn read_if_there(path: &Path) -> Result<Self> {
        if winesap_files::exists(path) { Self::read(path) } else { Ok(Self::default()) }
    }

    /// A layer with one setting.
    pub(super) fn of(key: &str, value: &Value) -> Result<Self> {
        TypedFile::new("settings", format!("{key} = {value}").as_bytes()).toml()
    }
}

/// A number or a truth value stands bare in the file, and all else in quotes.
pub(super) fn value_of(text: &str) -> Value {
    text.parse().ok().filter(|it: &Value| !it.is_str()).unwrap_or_else(|| text.into())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let bytes = read_limited(path).with_context(|| name.clone())?;
    ensure!(bytes.len() <= LONGEST_FILE, "{name}: a settings file may have up to 64 KiB");
    Ok(bytes)
}

/// Makes the file, unless there is one.
pub fn create(path: &Path) -> Result<()> {
    let _turn = take_turn(path)?;
    if !winesap_files::exists(path) {
        winesap_files::write(path, TEMPLATE.as_bytes()).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Changes or removes one setting, and keeps all else as the user wrote it.
pub(super) fn store(path: &Path, key: &str, value: Option<Value>, template: &str) -> Result<()> {
    let _turn = take_turn(path)?;
    let old = if winesap_files::exists(path) { read(path)? } else { template.into() };
    let file = TypedFile::new(&path.display().to_string(), &old);
    file.toml::<Settings>()?;
    let mut document: DocumentMut = file.text.parse()?;
    let (table, key): (&mut dyn TableLike, _) = match key.split_once('.') {
        Some((name, key)) => {
            let name = as_written(document.as_table(), name);
            let table = document.entry(&name).or_insert_with(toml_edit::table);
            (table.as_table_like_mut().context("its buttons are not a table")?, key)
        }
        None => (document.as_table_mut(), key),
    };
    let key = as_written(table, key);
    match (value, table.get_mut(&key).and_then(Item::as_value_mut)) {
        (Some(mut value), Some(old)) => {
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        (Some(value), None) => _ = table.insert(&key, value.into()),
        (None, _) => _ = table.remove(&key),
    }
    winesap_files::write(path, &encode_like(&old, &document.to_string()))
        .with_context(|| cannot_write(path))
}

fn as_written(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(written, _)| written);
    keys.find(|written| folded(written) == folded(key)).unwrap_or(key).to_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::TEMPLATE;

    #[test]
    fn storing_a_setting_changes_one_line() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("settings.toml");
        let file =
            |volume| format!("\u{FEFF}# mine\r\nVolume = {volume} # quiet\r\nmap = true\r\n");
        std::fs::write(&path, file(10)).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        super::store(&path, "volume", Some(20.into()), TEMPLATE).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), file(20));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
