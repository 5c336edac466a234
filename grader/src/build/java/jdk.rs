//! Finds the JDK: `JAVA_HOME`, else `PATH`.

use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};

const MIN_RELEASE: u32 = 17;
const INSTALL_HINT: &str = "install a JDK, 17 or later (`apt install default-jdk`, `brew install --cask temurin`, \
                              or from adoptium.net), and put it on PATH or in JAVA_HOME";

pub struct Jdk {
    home: PathBuf,
    pub version: String,
    pub feature_release: u32,
    /// `home`, and the targets of the links in it.
    pub readable_paths: Vec<PathBuf>,
}

pub fn find_jdk() -> Result<Jdk> {
    let home = find_home().map_err(|error| anyhow!("{error:#}; {INSTALL_HINT}"))?;
    let release_path = home.join("release");
    let release = std::fs::read_to_string(&release_path)
        .with_context(|| format!("cannot read the JDK's version from {}", release_path.display()))?;
    let version = release
        .lines()
        .find_map(|line| line.strip_prefix("JAVA_VERSION="))
        .unwrap_or_default()
        .trim_matches('"');
    let feature_release =
        version.split(['.', '-']).next().and_then(|number| number.parse().ok()).unwrap_or(0);
    ensure!(feature_release >= MIN_RELEASE, "JDK {version} is too old; {INSTALL_HINT}");

    // Debian keeps a JDK's settings in /etc, behind links.
    let entries = ["conf", "lib"]
        .into_iter()
        .flat_map(|directory| walkdir::WalkDir::new(home.join(directory)))
        .flatten();
    let targets = entries
        .filter(walkdir::DirEntry::path_is_symlink)
        .filter_map(|link| dunce::canonicalize(link.path()).ok());
    let readable_paths =
        [home.clone()].into_iter().chain(targets.filter(|target| !target.starts_with(&home))).collect();
    Ok(Jdk { version: format!("JDK {version}"), feature_release, readable_paths, home })
}

impl Jdk {
    pub fn get_tool_path(&self, name: &str) -> PathBuf {
        join_tool_path(&self.home, name)
    }
}

fn join_tool_path(home: &Path, name: &str) -> PathBuf {
    home.join("bin").join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

fn find_home() -> Result<PathBuf> {
    if let Some(home) = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from) {
        ensure!(
            join_tool_path(&home, "javac").is_file(),
            "JAVA_HOME is {}, which contains no JDK",
            home.display()
        );
        return Ok(dunce::canonicalize(home)?);
    }
    let javac = which::which("javac").map_err(|_| anyhow!("no JDK was found"))?;
    if let Some(home) =
        dunce::canonicalize(&javac)?.ancestors().nth(2).filter(|home| home.join("release").is_file())
    {
        return Ok(home.into());
    }
    // A version manager's shim, or macOS's stub, reports the real `java.home`.
    let properties = crate::sandbox::run_unsandboxed_query(
        &javac.with_file_name("java"),
        &["-XshowSettings:properties", "-version"],
    );
    let properties = properties.context("no working JDK was found")?;
    let home = properties.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    home.map(PathBuf::from).context("no working JDK was found")
}
