//! Sessions with no files: scripts, the debugger, rewinding, the live map and BASIC.

mod applesoft;
mod cards;
mod companion;
mod debugger;
mod live_map;
mod probe_files;
mod rewinding;
mod scripts;
