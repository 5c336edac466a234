//! Pseudonyms for the scoreboard. They cannot be linked to student ids without the key.

/// Line `n` lists the candidates for word `n` of a pseudonym.
const WORDS: &str = include_str!("../../assets/pseudonyms.txt");

/// Such as "Amber Heron 3f9c01". Depends only on `key` and `id`, so it is stable when the class changes.
pub fn generate_pseudonym(key: &str, id: &str) -> String {
    let key = blake3::derive_key("pathgrader scoreboard pseudonyms", key.as_bytes());
    let hash = blake3::keyed_hash(&key, id.as_bytes());
    let select_word = |(line, &byte): (&'static str, &u8)| line.split(' ').cycle().nth(byte.into());
    let words: Vec<&str> = WORDS.lines().zip(hash.as_bytes().iter().rev()).filter_map(select_word).collect();
    format!("{} {}", words.join(" "), &hash.to_hex()[..6])
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn pseudonyms_are_unique_in_a_large_class_and_differ_between_keys() {
        let generate_class =
            |key| (0..2000).map(|id| generate_pseudonym(key, &id.to_string())).collect::<HashSet<_>>();
        assert_eq!(generate_class("one key").len(), 2000);
        assert!(generate_class("one key").is_disjoint(&generate_class("another key")));
    }
}
