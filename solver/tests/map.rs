//! Routes on maps: the assignment's known values, an independent oracle, and route validation errors.
#![allow(clippy::unwrap_used)]

mod common;

use proptest::prelude::*;
use solver::Cell;
use solver::map::Metric::{Damage, Distance, Time};
use solver::map::{Cost, Map, Metric, Route, Tile, TileCostTable, compute_ride_cost};

fn parse_map(rows: &str) -> Map {
    let (cols, letters) = (rows.find('/').unwrap(), rows.replace('/', ""));
    let endpoints =
        ['s', 'e'].map(|end| letters.find(end).map(|index| Cell::new(index / cols, index % cols)).unwrap());
    Map::new(
        cols,
        letters.chars().filter_map(Tile::from_letter).collect(),
        endpoints,
        TileCostTable::default(),
    )
    .unwrap()
}

fn to_cells(pairs: &[(usize, usize)]) -> Route {
    pairs.iter().map(|&(row, col)| Cell::new(row, col)).collect()
}

fn list_stops(map: &Map, waypoints: &[(usize, usize)]) -> Route {
    [vec![map.get_start()], to_cells(waypoints), vec![map.get_destination()]].concat()
}

const RUINS: &str = "pprrxxxxx/fsrrddppp/dppxxpxdr/ddppprrdp/fdpxxrxre";

#[test]
fn min_cost_routes_match_known_values() {
    assert_eq!(parse_map("spp/dmd/ppe").build_graph(Distance).edges().count(), 16);
    for (rows, waypoints, expected) in [
        ("spp/dmd/ppe", &[][..], [9.0, 10.0]),
        ("sddpm/ddmpm/dpddm/pdpdp/dpppe", &[], [17.0, 24.0]),
        ("sddpm/ddmpm/dpddm/pdpdp/dpppe", &[(4, 1), (0, 3)], [37.0, 52.0]),
        ("sddMd/ddmpp/pmddp/mMpdd/pdppe", &[], [15.0, 19.0]),
        (RUINS, &[], [15.0, 20.0]),
    ] {
        let map = parse_map(rows);
        let get_min_cost = |metric| {
            map.compute_route_cost(
                &map.find_min_cost_route(metric, &list_stops(&map, waypoints)).unwrap(),
                metric,
            )
            .to_f64()
        };
        assert_eq!([Distance, Time].map(get_min_cost), expected, "{rows}");
    }
    let get_ride_cost =
        |metric| compute_ride_cost(Cell::new(10, 6), Cell::new(3, 7), metric).map(Cost::to_f64);
    assert_eq!(Metric::ALL.map(get_ride_cost), [Some(40.0), Some(1.6), None]);
}

#[test]
fn safest_routes_match_known_values() {
    let get_larac_and_exact_distances = |rows, health, waypoints: &[_]| {
        let (map, health) = (parse_map(rows), Cost::from_integer(health));
        let stops = list_stops(&map, waypoints);
        let distance =
            |route: Option<Route>| route.map(|route| map.compute_route_cost(&route, Distance).to_f64());
        [map.find_larac_route(&stops, health), map.find_safest_route(&stops, health).unwrap()].map(distance)
    };
    let ruins = parse_map(RUINS);
    let route_at_health_27 =
        ruins.find_larac_route(&list_stops(&ruins, &[]), Cost::from_integer(27)).unwrap();
    assert_eq!(
        [Distance, Damage].map(|metric| ruins.compute_route_cost(&route_at_health_27, metric)),
        [19, 23].map(Cost::from_integer)
    );
    assert_eq!(get_larac_and_exact_distances(RUINS, 22, &[]), [Some(23.0), Some(20.0)]);
    assert_eq!(get_larac_and_exact_distances(RUINS, 12, &[]), [None; 2]);
    assert_eq!(get_larac_and_exact_distances("szzp/pmzp/ppzz/zppe", 100, &[]), [Some(6.0); 2]);
    assert_eq!(get_larac_and_exact_distances("szzp/pmzp/ppzz/zppe", 1, &[]), [Some(16.0); 2]);
    assert_eq!(get_larac_and_exact_distances("szzp/pmzp/ppzz/zppe", 100, &[(3, 0), (3, 2)]), [Some(14.0); 2]);
}

#[test]
fn adjacent_metros_are_connected_only_by_the_ride_edge() {
    let map = parse_map("sMMe/mmmm");
    assert_eq!(
        Metric::ALL.map(|metric| map.get_step_cost(Cell::new(0, 1), Cell::new(0, 2), metric)),
        [25, 1, 10].map(|fifths| Some(Cost(fifths)))
    );
    assert_eq!(map.build_graph(Time).edges().count(), 6);
}

#[test]
fn invalid_route_reports_the_error_and_its_step() {
    let map = parse_map("spp/pme");
    let get_error = |route: &[_], waypoints: &[_]| {
        map.check_route(&to_cells(route), &list_stops(&map, waypoints)).err().map(|error| error.to_string())
    };
    let straight = [(0, 0), (0, 1), (0, 2), (1, 2)];
    assert_eq!(
        get_error(&[&straight[..], &[(0, 2), (0, 1), (0, 2), (1, 2)]].concat(), &[(0, 2), (0, 1)]),
        None
    );
    assert_eq!(
        get_error(&straight, &[(0, 2), (0, 1)]).unwrap(),
        "it does not visit waypoint 2, (0,1), in its turn"
    );
    assert_eq!(get_error(&straight[1..], &[]).unwrap(), "it starts at (0,1), not at (0,0)");
    assert_eq!(get_error(&straight[..3], &[]).unwrap(), "it ends at (0,2), not at (1,2)");
    assert_eq!(get_error(&[(0, 0), (0, 0)], &[]).unwrap(), "it lists (0,0) twice in a row, at step 1");
    assert_eq!(get_error(&[(0, 0), (0, 1), (1, 1)], &[]).unwrap(), "step 2 enters the mountain at (1,1)");
    assert_eq!(
        get_error(&[(0, 0), (1, 2)], &[]).unwrap(),
        "step 1 goes from (0,0) to (1,2), which are not neighbours"
    );
}

fn generate_maps() -> impl Strategy<Value = (Map, Route)> {
    (1..9usize, 2..9usize).prop_flat_map(|(rows, cols)| {
        let tile = prop::sample::select(
            &[Tile::Plain, Tile::Desert, Tile::Mountain, Tile::Facility, Tile::Ruin][..],
        );
        let generate_cells = move |count| {
            prop::collection::vec((0..rows, 0..cols).prop_map(|(row, col)| Cell::new(row, col)), count)
        };
        (
            prop::collection::vec(tile, rows * cols),
            generate_cells(0..3),
            generate_cells(0..3),
            [1..100u32, 1..100, 0..100],
        )
            .prop_map(move |(mut tiles, metros, waypoints, desert)| {
                metros.iter().for_each(|metro| tiles[metro.row * cols + metro.col] = Tile::Metro);
                let endpoints = [Cell::new(rows - 1, 0), Cell::new(rows / 2, cols - 1)];
                let map = Map::new(
                    cols,
                    tiles,
                    endpoints,
                    TileCostTable::default().with_costs(Tile::Desert, desert).unwrap(),
                )
                .unwrap();
                (map, [&endpoints[..1], &waypoints, &endpoints[1..]].concat())
            })
    })
}

proptest! {
    #![proptest_config(common::create_seeded_config(2000))]

    #[test]
    fn min_cost_routes_are_valid_and_match_the_oracle_cost((map, stops) in generate_maps(), metric in prop::sample::select(&Metric::ALL[..])) {
        let list_successors = |&from: &Cell| (0..map.get_tiles().len()).filter_map(|to| Some((map.to_cell(to), map.get_step_cost(from, map.to_cell(to), metric)?.0))).collect::<Vec<_>>();
        let get_leg_cost = |leg: &[Cell]| pathfinding::prelude::dijkstra(&leg[0], list_successors, |&cell| cell == leg[1]).map(|(_, cost)| cost);
        let route = map.find_min_cost_route(metric, &stops);
        prop_assert_eq!(route.as_ref().map(|route| map.compute_route_cost(route, metric).0), stops.windows(2).map(get_leg_cost).sum::<Option<u64>>());
        prop_assert_eq!(route.and_then(|route| map.check_route(&route, &stops).err()), None);
    }
}
