//! What all pages share: escaping, and the styles and scripts that they carry inside them.

use crate::support::text::escape_control_chars;
use askama::filters::{Escaper, Html};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use std::fmt;
use std::sync::LazyLock;

/// Escapes markup and control characters. `askama.toml` applies it to every page.
#[derive(Clone, Copy)]
pub struct HtmlEscaper;

impl Escaper for HtmlEscaper {
    fn write_escaped_str<W: fmt::Write>(&self, mut page: W, text: &str) -> fmt::Result {
        for (index, line) in text.split('\n').enumerate() {
            page.write_str(if index > 0 { "\n" } else { "" })?;
            Html.write_escaped_str(&mut page, &escape_control_chars(line))?;
        }
        Ok(())
    }
}

/// A page's style sheet and script, and the Content-Security-Policy that allows only those two.
pub struct PageAssets {
    pub style: String,
    pub script: String,
    pub policy: String,
}

impl PageAssets {
    fn new(styles: &[&str], scripts: &[&str]) -> Self {
        let format_csp_source = |text: &str| match text {
            "" => "'none'".to_owned(),
            _ => format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text))),
        };
        let (style, script) = (styles.concat(), scripts.concat());
        let policy = format!(
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src {}; script-src {}",
            format_csp_source(&style),
            format_csp_source(&script)
        );
        Self { style, script, policy }
    }
}

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../assets/", $name))
    };
}

pub static BASE_ASSETS: LazyLock<PageAssets> = LazyLock::new(|| PageAssets::new(&[asset!("page.css")], &[]));

pub static TABLE_ASSETS: LazyLock<PageAssets> =
    LazyLock::new(|| PageAssets::new(&[asset!("page.css"), asset!("tables.css")], &[asset!("tables.js")]));

pub static SCOREBOARD_ASSETS: LazyLock<PageAssets> = LazyLock::new(|| {
    PageAssets::new(
        &[asset!("page.css"), asset!("tables.css"), asset!("scoreboard.css")],
        &[asset!("tables.js")],
    )
});

pub static VIEWER_ASSETS: LazyLock<PageAssets> = LazyLock::new(|| {
    PageAssets::new(
        &[asset!("page.css"), asset!("viewer.css")],
        &[
            asset!("board.js"),
            asset!("grid-geometry.js"),
            asset!("graph-geometry.js"),
            asset!("viewer.js"),
            asset!("tabs.js"),
        ],
    )
});
