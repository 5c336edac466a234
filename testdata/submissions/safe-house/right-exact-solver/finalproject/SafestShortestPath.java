package finalproject;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;

import finalproject.system.Tile;

/**
 * LARAC doesn't always find the best path, so this does Dijkstra over (tile, leg, damage) instead.
 * Labels come out by distance, so a label only matters if it has less damage than all the earlier
 * ones on the same tile and leg.
 */
public class SafestShortestPath extends ShortestPath {
    public int health;
    public Graph costGraph;
    public Graph damageGraph;
    public Graph aggregatedGraph;

    private static class Label {
        Tile tile;
        int leg; // how many stops we have reached
        double distance;
        double damage;
        Label parent;
    }

    public SafestShortestPath(Tile start, int health) {
        super(start);
        this.health = health;
    }

    @Override
    public void generateGraph() {
        ArrayList<Tile> tiles = GraphTraversal.BFS(source);
        costGraph = new Graph(tiles);
        damageGraph = new Graph(tiles);
        aggregatedGraph = new Graph(tiles);
        for (Tile a : tiles) {
            for (Tile b : a.walkableNeighbors()) {
                costGraph.addEdge(a, b, b.distanceFrom(a));
                damageGraph.addEdge(a, b, b.damageCost);
                aggregatedGraph.addEdge(a, b, b.damageCost);
            }
        }
    }

    @Override
    public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
        ArrayList<Tile> stops = new ArrayList<>(waypoints);
        stops.add(costGraph.safeHouse());

        // least damage so far, for each leg and tile
        ArrayList<HashMap<Tile, Double>> least = new ArrayList<>();
        for (int i = 0; i < stops.size(); i++) least.add(new HashMap<>());

        ArrayList<Label> open = new ArrayList<>();
        Label first = new Label();
        first.tile = start;
        open.add(first);

        while (!open.isEmpty()) {
            Label cur = removeClosest(open);
            while (cur.leg < stops.size() && stops.get(cur.leg) == cur.tile) cur.leg++;
            if (cur.leg == stops.size()) return trace(cur);

            HashMap<Tile, Double> best = least.get(cur.leg);
            if (cur.damage >= best.getOrDefault(cur.tile, (double) health)) continue;
            best.put(cur.tile, cur.damage);

            for (Tile t : costGraph.getNeighbors(cur.tile)) {
                double damage = cur.damage + damageGraph.weight(cur.tile, t);
                if (damage >= best.getOrDefault(t, (double) health)) continue;
                Label next = new Label();
                next.tile = t;
                next.leg = cur.leg;
                next.distance = cur.distance + costGraph.weight(cur.tile, t);
                next.damage = damage;
                next.parent = cur;
                open.add(next);
            }
        }
        return null;
    }

    private static Label removeClosest(ArrayList<Label> open) {
        int min = 0;
        for (int i = 1; i < open.size(); i++) {
            Label a = open.get(i);
            Label b = open.get(min);
            if (a.distance < b.distance || (a.distance == b.distance && a.damage < b.damage)) min = i;
        }
        return open.remove(min);
    }

    private static ArrayList<Tile> trace(Label last) {
        ArrayList<Tile> route = new ArrayList<>();
        for (Label l = last; l != null; l = l.parent) route.add(0, l.tile);
        return route;
    }
}
