//! Reads the methods and class references of compiled classes.

use crate::assignment::ClassReferences;
use anyhow::{Result, anyhow};
use cafebabe::constant_pool::ConstantPoolItem;
use cafebabe::{ClassFile, MethodAccessFlags, ParseOptions};

fn parse_class(bytes: &[u8]) -> Result<ClassFile<'_>> {
    let parsed = cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false));
    parsed.map_err(|error| anyhow!("cannot read a compiled class: {error}"))
}

pub struct StaticMethod {
    pub descriptor: String,
    pub is_public: bool,
}

pub fn list_static_methods(class: &[u8], name: &str) -> Result<Vec<StaticMethod>> {
    let class = parse_class(class)?;
    let methods = class
        .methods
        .iter()
        .filter(|method| method.name == name && method.access_flags.contains(MethodAccessFlags::STATIC));
    Ok(methods
        .map(|method| StaticMethod {
            descriptor: method.descriptor.to_string(),
            is_public: method.access_flags.contains(MethodAccessFlags::PUBLIC),
        })
        .collect())
}

pub fn list_class_references<'a>(
    classes: impl Iterator<Item = &'a (String, Vec<u8>)>,
) -> Result<ClassReferences> {
    let get_class_name = |item: ConstantPoolItem| match item {
        // An array of objects is written `[Lname;`, and an array of primitives has no name.
        ConstantPoolItem::ClassInfo(name) => match name.strip_prefix('[') {
            Some(array) => array
                .trim_start_matches('[')
                .strip_prefix('L')
                .map(|name| name.trim_end_matches(';').replace('/', ".")),
            None => Some(name.replace('/', ".")),
        },
        _ => None,
    };
    classes
        .map(|(name, bytes)| {
            Ok((name.clone(), parse_class(bytes)?.constantpool_iter().filter_map(get_class_name).collect()))
        })
        .collect()
}
