//! From text to the Apple's key codes.

use anyhow::{Context, Result, bail};

pub const LEFT: u8 = 0x08;
pub const TAB: u8 = 0x09;
pub const DOWN: u8 = 0x0A;
pub const UP: u8 = 0x0B;
pub const RETURN: u8 = 0x0D;
pub const RIGHT: u8 = 0x15;
pub const ESCAPE: u8 = 0x1B;
pub const DELETE: u8 = 0x7F;

/// Any line ending is Return, and what the Apple lacks becomes the nearest ASCII: `é` is `e`.
pub fn from_text(text: &str) -> Vec<u8> {
    let text = text.replace("\r\n", "\r").replace('\n', "\r");
    let mut codes = Vec::new();
    for c in text.chars() {
        if c.is_ascii() {
            codes.push(c as u8);
        } else {
            codes.extend(winesap_plaintext::nearest_ascii(c).unwrap_or("?").bytes());
        }
    }
    codes
}

/// The same, with the escapes `\n`, `\r`, `\t`, `\e`, `\\`, `\"` and `\xHH`.
pub fn from_escaped(text: &str) -> Result<Vec<u8>> {
    let mut codes = Vec::new();
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        codes.extend(from_text(plain));
        let (code, length) = match escape.as_bytes() {
            [b'r', b'\\', b'n', ..] => (RETURN, 3),
            [b'n' | b'r', ..] => (RETURN, 1),
            [b't', ..] => (TAB, 1),
            [b'e', ..] => (ESCAPE, 1),
            [same @ (b'\\' | b'"'), ..] => (*same, 1),
            [b'x', ..] => {
                let code = escape.get(1..3).and_then(|digits| u8::from_str_radix(digits, 16).ok());
                (code.context(r"\x needs two hex digits, as in \x03 for Control-C")? & 0x7F, 3)
            }
            _ => {
                let shown: String = escape.chars().take(1).collect();
                bail!(
                    r"\{shown} is not an escape: there are \n, \t, \e, \xHH, and \\ for a backslash"
                );
            }
        };
        codes.push(code);
        rest = &escape[length..];
    }
    codes.extend(from_text(rest));
    Ok(codes)
}
