//! The files, classes and methods that a submission must provide.

use crate::assignment::Interface;

/// A blank subclass can pass cases with inherited code, so the checks of an absent class are zeroed explicitly.
const CHECKS_BY_FILE: &[(&str, &[&str])] = &[
    ("GraphTraversal.java", &["l1-"]),
    ("Graph.java", &["l2-"]),
    ("TilePriorityQ.java", &["l3-"]),
    (
        "ShortestPath.java",
        &["l4-", "l5-", "l7-graph-shortest", "l7-shortest", "l7-via-shortest", "l7-cost-shortest"],
    ),
    ("FastestPath.java", &["l6-", "l7-graph-fastest", "l7-fastest", "l7-via-fastest", "l7-cost-fastest"]),
    ("MetroTile.java", &["l7-fix-metro", "l7-other-tile"]),
    ("SafestShortestPath.java", &["l8-"]),
];

pub fn describe_interface() -> Interface {
    Interface {
        file_stem: "safe_house".into(),
        classes: [
            "finalproject.PathFindingService",
            "finalproject.Graph",
            "finalproject.GraphTraversal",
            "finalproject.TilePriorityQ",
            "finalproject.ShortestPath",
            "finalproject.FastestPath",
            "finalproject.SafestShortestPath",
            "finalproject.tiles.PlainTile",
            "finalproject.tiles.DesertTile",
            "finalproject.tiles.MountainTile",
            "finalproject.tiles.FacilityTile",
            "finalproject.tiles.MetroTile",
            "finalproject.tiles.ZombieInfectedRuinTile",
            "finalproject.system.Tile",
        ]
        .map(String::from)
        .into(),
        ignored_classes: [
            "finalproject.system.Main",
            "finalproject.system.Controller",
            "finalproject.system.Util",
            "finalproject.Main",
        ]
        .map(String::from)
        .into(),
        functions: [
            "BFS",
            "DFS",
            "addEdge",
            "getAllEdges",
            "getNeighbors",
            "computePathCost",
            "removeMin",
            "updateKeys",
            "findPath",
            "generateGraph",
            "fixMetro",
            "PlainTile",
            "DesertTile",
            "MountainTile",
            "FacilityTile",
            "ZombieInfectedRuinTile",
        ]
        .map(String::from)
        .into(),
        optional_stand_ins: vec!["GraderTile".into()],
        checks_by_file: CHECKS_BY_FILE
            .iter()
            .map(|&(file, prefixes)| (file.into(), prefixes.iter().map(|&prefix| prefix.into()).collect()))
            .collect(),
        plain_functions: ["bfs", "dfs", "shortest_route", "fastest_route", "safest_route"]
            .map(String::from)
            .into(),
        java_driver: "SafeHouseDriver".into(),
        ..Interface::default()
    }
}
