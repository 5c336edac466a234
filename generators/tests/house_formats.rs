//! The text formats of maps and scripts: round trips, formatting variants and errors.
#![allow(clippy::unwrap_used)]

use generators::Seed;
use generators::house::{
    FAMILIES, GraphScript, GraphTarget, Input, QueueScenario, QueueScript, QueueTarget, ScalingProbe,
    TileCase, matches_case_file, parse_case_file,
};
use solver::map::{Tile, TileCostTable};

fn parse_input(text: &str) -> Input {
    assert!(matches_case_file(text), "{text:?}");
    parse_case_file(text, TileCostTable::default()).unwrap_or_else(|error| panic!("{error} in\n{text}")).input
}

#[test]
fn every_input_type_round_trips_through_text() {
    for index in 0..25 {
        for map_input in
            FAMILIES.iter().map(|family| family.generate_case(Seed(3), index, None, TileCostTable::default()))
        {
            assert_eq!(parse_input(&map_input.to_string()), Input::MapInput(map_input));
        }
        for focus in [
            GraphTarget::Neighbors,
            GraphTarget::PathCost,
            GraphTarget::EdgeClass,
            GraphTarget::PreciseWeights,
            GraphTarget::MapNeighbors,
            GraphTarget::TwoGraphs,
        ] {
            let script = GraphScript::generate(Seed(3), index, focus);
            assert_eq!(parse_input(&script.to_string()), Input::Graph(script));
        }
        for script in [QueueTarget::Lower, QueueTarget::Absent, QueueTarget::Empty]
            .map(|focus| QueueScript::generate(Seed(3), index, focus))
        {
            assert_eq!(parse_input(&script.to_string()), Input::Queue(script));
        }
        for scenario in [QueueScenario::CloseKeys, QueueScenario::InfiniteKeys, QueueScenario::TwoQueues] {
            let script = QueueScript::generate_scenario(Seed(3), index, scenario);
            assert_eq!(parse_input(&script.to_string()), Input::Queue(script));
        }
        let probe = ScalingProbe::generate(Seed(3), index);
        assert_eq!(parse_input(&probe.to_string()), Input::Scaling(probe));
        for case in
            [TileCase::New(Tile::ALL[index % 6]), TileCase::generate_fix_metro(Seed(3), index, Tile::Metro)]
        {
            assert_eq!(parse_input(&case.to_string()), Input::Tile(case));
        }
    }
}

#[test]
fn map_formatting_variants_parse_identically() {
    for text in [
        "# a map\nszx\nppe # the last row\n\nhealth 9\nwaypoints 1,0",
        "\u{feff}s\tr\tm\r\np\tp\te\r\nHealth: 9\r\nwaypoints (1, 0)\r\n",
        "s,r,m\np,p,e\n,,\nhealth,9,\nwaypoints,1,0\n",
        "health = 9\nwaypoints 1 0\nsrm/ppe",
        "SRX\nPPE\nHEALTH 9\nWAYPOINTS 1,0",
    ] {
        assert_eq!(parse_input(text), parse_input("srm\nppe\nhealth 9\nwaypoints 1,0\n"), "{text:?}");
    }
}

#[test]
fn malformed_file_reports_line_and_cause() {
    for (text, message) in [
        ("spp\npe\n", "line 2: this row has 2 tiles, but the first has 3"),
        ("spe\nhelth 5\n", "line 2: 'h' in \"helth 5\" is not a tile"),
        ("spp\nppp\n", "line 1: the map has no destination"),
        ("spe\npsp\n", "line 2: this is a second 's'"),
        ("sMM\nMpe\n", "line 2: a map has at most two metros"),
        ("SPM\nPPE\n", "line 1: the map is all in capitals"),
        ("sme\nwaypoints 0,1\n", "line 2: \"waypoints\": (0,1) is a mountain"),
        ("spe\nwaypoints 0\n", "line 2: \"waypoints\": the line ends too soon"),
        ("spe\nhealth 0\n", "line 2: \"health\": \"0\" is not a whole number from 1"),
        ("spe\nhealth 5\nhealth 6\n", "line 3: \"health\": an earlier line gives this too"),
        ("graph 2\ncost 0 1\n", "line 2: the path does not follow the edges"),
        ("graph 2\nadd 0 2 1\n", "line 2: \"add\": \"2\" is not a whole number from 0 to 1"),
        ("queue 1 nan\n", "line 1: \"queue\": \"nan\" is not a number from 0"),
        ("scaling sort 1\n", "line 1: \"scaling\": expected the operation"),
        ("queue 1 1 2\nremove\nupdate 0 2 5\n", "line 3: this tile tied with another"),
    ] {
        let error = parse_case_file(text, TileCostTable::default()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn maze_text_is_not_detected_as_a_map() {
    assert!(!matches_case_file("My maze\n2\n1 1\n1 X\n"));
}
