//! The research tools, through the real program.

mod bards_tale;
mod corpus;
mod disks;
mod editing;
mod finding;
mod formats;
mod maps;
mod memory;
mod outputs;
mod phantasie;
mod phantasie_corpus;
mod phantasie_played;
mod pictures;
mod rebuilding;
mod round_trips;
mod tables;
mod text;
mod ultima4;
mod walkthrough;
mod wizardry;

use serde_json::Value;
use winesap_testing::disks::zip;
use winesap_testing::{games, phantasie as phantasie_data, random_bytes as noise, volumes};

use crate::common::Home;

/// Arguments are separated by spaces, and `~` stands for a space within one.
trait Tools {
    fn try_to(&self, arguments: &str) -> (i32, Vec<u8>, String);

    /// The output of a command that must succeed.
    fn bytes(&self, arguments: &str) -> Vec<u8> {
        let (status, output, errors) = self.try_to(arguments);
        assert_eq!(status, 0, "{arguments}: {errors}");
        output
    }

    fn ok(&self, arguments: &str) -> String {
        String::from_utf8(self.bytes(arguments)).unwrap()
    }

    /// The items that a command lists, whatever its status.
    fn json(&self, arguments: &str) -> Vec<Value> {
        let (_, output, errors) = self.try_to(&format!("{arguments} --json"));
        serde_json::from_slice(&output)
            .unwrap_or_else(|error| panic!("{arguments}: {error}: {errors}"))
    }

    fn fails(&self, arguments: &str, status: i32, message: &str) {
        let (actual, _, errors) = self.try_to(arguments);
        assert!(actual == status && errors.contains(message), "{arguments}: {actual}, {errors}");
    }

    /// Makes a ProDOS or DOS image with these files.
    fn disk_with(&self, image: &str, files: &[(&str, &[u8])]);
}

impl Tools for Home {
    fn try_to(&self, arguments: &str) -> (i32, Vec<u8>, String) {
        let arguments: Vec<String> =
            arguments.split(' ').map(|word| word.replace('~', " ")).collect();
        let output = self
            .winesap(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
            .output()
            .unwrap();
        (output.status.code().unwrap(), output.stdout, String::from_utf8(output.stderr).unwrap())
    }

    fn disk_with(&self, image: &str, files: &[(&str, &[u8])]) {
        self.ok(&format!(
            "disk new {image}{}",
            if image.ends_with("hdv") { " --size 800K" } else { "" }
        ));
        for (name, bytes) in files {
            self.write(".upload", bytes);
            self.ok(&format!("disk put {image} .upload --name {}", name.replace(' ', "~")));
        }
    }
}

/// One field of each item.
fn all<'a>(items: &'a [Value], field: &str) -> Vec<&'a str> {
    items.iter().map(|item| item[field].as_str().unwrap()).collect()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
