//! The languages that submissions may be written in.

use super::settings::Settings;

pub const CPP_UNIT_EXTENSIONS: &[&str] = &["cpp", "cc", "cxx"];
pub const CPP_HEADER_EXTENSIONS: &[&str] = &["h", "hpp", "hh", "hxx", "tpp", "tcc", "txx", "inl", "ipp"];

#[derive(Clone, Debug)]
pub struct Language {
    pub name: String,
    /// That of the main file first.
    pub extensions: Vec<String>,
    pub time_factor: f64,
}

impl Language {
    pub fn list_built_in() -> Vec<Self> {
        let language = |name: &str, extensions: &[&str], time_factor| Self {
            name: name.into(),
            extensions: extensions.iter().map(|&extension| extension.into()).collect(),
            time_factor,
        };
        vec![
            language("java", &["java"], 1.0),
            language("python", &["py"], 2.0),
            language("cpp", &[CPP_UNIT_EXTENSIONS, CPP_HEADER_EXTENSIONS].concat(), 1.0),
            language("rust", &["rs"], 1.0),
        ]
    }

    /// The built-in languages and the course's own, in order of preference.
    pub fn list_all(settings: &Settings) -> Vec<Self> {
        let mut languages = Self::list_built_in();
        for (name, own) in settings.languages.iter().filter(|(_, own)| !own.run.is_empty()) {
            let extensions: Vec<_> = own
                .extensions
                .iter()
                .map(|extension| extension.trim_start_matches('.').to_lowercase())
                .collect();
            // The course's own way to run a kind of file replaces ours.
            languages.retain(|known| !extensions.contains(&known.extensions[0]));
            languages.push(Self { name: name.clone(), extensions, time_factor: 1.0 });
        }
        for language in &mut languages {
            let chosen = settings.languages.get(&language.name).and_then(|own| own.time_factor);
            language.time_factor = chosen.unwrap_or(language.time_factor) * settings.limits.time_factor;
        }
        languages
    }

    /// Whether the required file may have this extension; a header may not.
    pub fn is_main_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own == extension)
            && (!CPP_HEADER_EXTENSIONS.contains(&extension) || self.extensions[0] == extension)
    }

    /// In Java students write the assignment's classes; in other languages, plain functions.
    pub fn is_java(&self) -> bool {
        self.name == "java"
    }
}
