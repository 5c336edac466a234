//! Splits a class into shards by a hash of each id, and merges the shards' results.

use super::attempts;
use super::output_directory::OutputDirectory;
use super::paths::resolve_contained_path;
use super::results_file::read_results;
use super::sources::read_sources;
use crate::gradebook::late::update_late_rule;
use crate::intake::IntakeRecord;
use crate::model::results::{Results, Run, Shard, Submission, SuiteKind};
use crate::model::source::{Source, hash_sources};
use crate::support::text::{compute_hash_hex, format_list};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

/// A copy of a shard's sources outside `.grader`, since CI artefacts may omit hidden directories.
const SOURCES_FILE_NAME: &str = "shard-sources.json";

/// Hashes the pairs of student id and source hash in `rows`, independently of their order.
fn compute_class_hash<'a>(rows: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_unstable();
    compute_hash_hex(format!("{rows:?}").as_bytes())
}

/// Retains only the `records` of shard `number` of `count`.
pub fn select_shard(records: &mut Vec<IntakeRecord>, number: u32, count: u32, derived_seed: bool) -> Shard {
    let class = compute_class_hash(
        records.iter().map(|record| (record.student.id.as_str(), record.source_hash.as_str())),
    );
    records.retain(|record| {
        let &[a, b, c, d, ..] = blake3::hash(record.student.id.as_bytes()).as_bytes();
        u32::from_le_bytes([a, b, c, d]) % count == number - 1
    });
    tracing::debug!(number, count, student_count = records.len(), "selected shard");
    Shard { number, count, class, derived_seed }
}

/// Clears `shard` in the stored runs, other than `new` itself and the other shards of the same grading.
pub fn clear_superseded_shards(results: &mut Results, new: &Run) {
    for old in results.runs.iter_mut().filter(|old| **old != Run { id: old.id, ..new.clone() }) {
        let is_sibling = old.shard.as_ref().zip(new.shard.as_ref()).is_some_and(|(old, new)| {
            old.number != new.number && (old.count, &old.class) == (new.count, &new.class)
        });
        if !is_sibling || old.find_difference(new).is_some() {
            old.shard = None;
        }
    }
}

/// Call this after the reports are written, since that removes the previous file.
pub fn pack_sources(directory: &OutputDirectory, records: &[IntakeRecord]) -> Result<()> {
    let sources: Vec<_> = records
        .iter()
        .flat_map(|record| &record.submission_sources)
        .map(|submission| &submission.sources)
        .collect();
    directory.write_report(SOURCES_FILE_NAME, &serde_json::to_vec(&sources)?)
}

/// One shard's results, and the output directory that holds them.
pub struct ShardResults {
    pub root: PathBuf,
    pub shard: Shard,
    pub run: Run,
    pub rows: Vec<Submission>,
    pub pseudonym_key: String,
    pub public_names: bool,
    pub rank_by_time: bool,
}

fn read_shards(root: &Path) -> Result<Vec<ShardResults>> {
    let results = read_results(root)?;
    let load_shard = |run: &Run| {
        Some(ShardResults {
            root: root.into(),
            shard: run.shard.clone()?,
            run: Run { shard: None, ..run.clone() },
            rows: results.submissions.iter().filter(|row| row.run == run.id).cloned().collect(),
            pseudonym_key: results.pseudonym_key.clone(),
            public_names: results.public_names,
            rank_by_time: results.rank_by_time,
        })
    };
    let shards: Vec<ShardResults> = results.runs.iter().filter_map(load_shard).collect();
    ensure!(!shards.is_empty(), "{} is not a shard: it was not graded with --shard", root.display());
    Ok(shards)
}

/// Reads the shards in `roots`. Fails unless they are all the shards of one grading of one class, each once.
pub fn read_all_shards(roots: &[PathBuf]) -> Result<Vec<ShardResults>> {
    let mut shards: BTreeMap<u32, ShardResults> = BTreeMap::new();
    for shard_results in
        roots.iter().map(|root| read_shards(root)).collect::<Result<Vec<_>>>()?.into_iter().flatten()
    {
        let Shard { number, count, class, .. } = &shard_results.shard;
        let format_roots =
            |other: &ShardResults| format!("{} and {}", other.root.display(), shard_results.root.display());
        if let Some(first) = shards.values().next() {
            // First, since another class also has another derived seed.
            ensure!(
                first.shard.class == *class,
                "{} are shards of different classes, or downloads",
                format_roots(first)
            );
            let has_other_late_rule = first.run.settings != shard_results.run.settings;
            if let Some(difference) =
                first.run.find_difference(&shard_results.run).or(has_other_late_rule.then_some("settings"))
            {
                bail!(
                    "{} were made with different {difference}; grade every shard with the same settings",
                    format_roots(first)
                );
            }
            ensure!(
                first.shard.count == *count,
                "{} are shards of {} and of {count}",
                format_roots(first),
                first.shard.count
            );
        }
        if let Some(duplicate) = shards.get(number) {
            bail!("shard {number}/{count} is given twice: {}", format_roots(duplicate));
        }
        shards.insert(*number, shard_results);
    }
    let Shard { count, class, .. } = &shards.values().next().context("no shards were given")?.shard;
    let missing_shards =
        (1..=*count).filter(|number| !shards.contains_key(number)).map(|number| format!("{number}/{count}"));
    ensure!(
        shards.len() == *count as usize,
        "shards are missing: {}",
        format_list(missing_shards.take(100), 10)
    );
    let rows = shards.values().flat_map(|shard_results| &shard_results.rows);
    ensure!(
        compute_class_hash(rows.map(|row| (row.student.id.as_str(), row.source_hash.as_str()))) == *class,
        "the shards no longer add up to their class; grade each into an empty directory, and add resubmissions after merging"
    );
    Ok(shards.into_values().collect())
}

impl ShardResults {
    /// Copies the sources and large cases that `rows` refer to into `directory`.
    pub fn copy_files(&self, directory: &OutputDirectory) -> Result<()> {
        let packed = fs::read(self.root.join(SOURCES_FILE_NAME)).unwrap_or_default();
        let packed: Vec<Vec<Source>> = serde_json::from_slice(&packed).unwrap_or_default();
        let packed: BTreeMap<_, _> = packed.iter().map(|sources| (hash_sources(sources), sources)).collect();
        for row in &self.rows {
            let earlier = row.earlier_attempts.iter().map(|attempt| &attempt.source_hash);
            for hash in earlier.chain([&row.source_hash]).filter(|hash| !hash.is_empty()) {
                match packed
                    .get(hash)
                    .map_or_else(|| read_sources(&self.root, hash), |&sources| Ok(sources.clone()))
                {
                    Ok(sources) => directory.save_sources(hash, &sources, false)?,
                    Err(error) if *hash == row.source_hash => {
                        return Err(error.context(format!("{SOURCES_FILE_NAME} is missing")));
                    }
                    Err(_) => {}
                }
            }
            for case in row
                .grade
                .iter_failures()
                .flat_map(|failure| failure.iter_saved_cases())
                .filter(|case| case.input.is_none())
            {
                let file = resolve_contained_path(&self.root, &case.get_path())?;
                directory.write_report(
                    &case.get_path(),
                    &fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?,
                )?;
            }
        }
        Ok(())
    }
}

/// Adds the rows of `shards`, which must be complete and not empty, to `results`.
pub fn merge_shards(shards: &[ShardResults], results: &mut Results) -> Result<()> {
    let ShardResults { run: first_run, shard: first_shard, .. } = &shards[0];
    if first_run.suite == SuiteKind::All {
        ensure!(
            !first_shard.derived_seed || results.class_seed.is_none_or(|seed| seed == first_run.seed),
            "the shards were graded with no seed set, and not on the seed of this output directory; \
             grade them with --seed set to `class_seed` in its results.json, or merge into a new directory"
        );
        results.class_seed = Some(first_run.seed);
    }
    update_late_rule(&mut results.late_rule, &first_run.settings);
    // Shards share a key only if the settings gave it. Otherwise the output directory keeps its own.
    let shares_key =
        shards.iter().all(|shard_results| shard_results.pseudonym_key == shards[0].pseudonym_key);
    if shares_key && (shards.len() > 1 || results.submissions.is_empty()) {
        results.pseudonym_key.clone_from(&shards[0].pseudonym_key);
    }
    results.public_names = shards.iter().all(|shard_results| shard_results.public_names);
    results.rank_by_time = shards.iter().all(|shard_results| shard_results.rank_by_time);
    clear_superseded_shards(results, first_run);

    let all_toolchains: BTreeMap<_, _> =
        shards.iter().flat_map(|shard_results| shard_results.run.toolchains.clone()).collect();
    let resubmitted = results.submissions.iter().filter(|row| row.state.resubmitted);
    let resubmitted: HashMap<_, _> = resubmitted
        .map(|row| ((row.student.id.clone(), row.assignment.clone()), row.source_hash.clone()))
        .collect();
    let mut rows = Vec::new();
    for shard_results in shards {
        // A shard lists only the toolchains that its own students needed.
        let toolchains: BTreeMap<_, _> =
            all_toolchains.clone().into_iter().chain(shard_results.run.toolchains.clone()).collect();
        if toolchains != all_toolchains {
            tracing::warn!(
                "{} was graded with other toolchains, which can change a score",
                shard_results.root.display()
            );
        }
        let run = results.add_run(Run { toolchains, ..shard_results.run.clone() });
        for row in &shard_results.rows {
            let resubmitted_hash = resubmitted.get(&(row.student.id.clone(), row.assignment.clone()));
            if resubmitted_hash.is_some_and(|hash| *hash != row.source_hash) {
                tracing::warn!("{} has a resubmission here, which still counts", row.student.id);
            }
            let mut row = Submission { run, ..row.clone() };
            row.earlier_attempts.iter_mut().for_each(|attempt| attempt.run = run);
            rows.push(row);
        }
    }
    tracing::debug!(shard_count = shards.len(), row_count = rows.len(), "merging shards");
    attempts::record_attempts(results, rows);
    Ok(())
}
