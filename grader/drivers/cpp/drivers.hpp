// For each assignment: builds the arguments from a case, calls the student, and writes the answer.
#pragma once

#include "binding.hpp"
#include "wire.hpp"

namespace pathgrader {

// A function that the student's code lacks.
struct Absent {
    const char* declaration;
};

// A result that does not fit the declared function.
struct InvalidResult {
    std::string message;
};

class WireCodec final : public Codec {
public:
    explicit WireCodec(Wire& channel) : wire(channel) {}

    int read_int() override { return wire.read_int(); }
    std::string read_text() override { return std::string(wire.read_bytes(wire.read_int())); }
    void write_int(int value) override { wire.write_int(value); }
    void write_real(double value) override { wire.write_real(value); }
    void write_text(const std::string& text) override { wire.write_text(text); }

    double read_real() override {
        double value = 0;
        std::memcpy(&value, wire.read_bytes(sizeof value).data(), sizeof value);
        return value;
    }

    SquareGrid& read_square_grid() override {
        const int side = wire.read_int();
        square_grid.assign(side, std::vector<int>(side));
        for (auto& row : square_grid) wire.read_ints(row.data(), side);
        return square_grid;
    }

    [[noreturn]] void reject_result(const char* value_description) override {
        throw InvalidResult{std::string("you returned ") + value_description + "; expected `" +
                            std::getenv("GRADER_DECLARATION") + "`"};
    }

private:
    Wire& wire;
    SquareGrid square_grid;
};

inline void answer(const DeclaredFunction& student, Wire& wire) {
    WireCodec codec(wire);
    student.answer_case(codec);
}

// Takes copies, so that each call has fresh arguments.
template <class Result, class... Arguments>
Result call(Function<Result, Arguments...> function, const char* declaration, Arguments... arguments) {
    if (!function.call) throw Absent{declaration};
    return function.call(arguments...);
}

struct Route {
    Cells cells;
    std::vector<double> costs;
};

inline Route find_route(const SafeHouse& student, int task, const Grid& grid, const Costs& costs, const Cells& stops,
                        int health) {
    const auto costed = [](const std::pair<Cells, double>& found) { return Route{found.first, {found.second}}; };
    switch (task) {
        case 0:
            return {call(student.bfs, "vector<Cell> bfs(grid, start)", grid, stops[0]), {}};
        case 1:
            return {call(student.dfs, "vector<Cell> dfs(grid, start)", grid, stops[0]), {}};
        case 2:
            return costed(call(student.shortest, "pair<vector<Cell>, double> shortest_route(grid, costs, stops)", grid,
                               costs, stops));
        case 3:
            return costed(call(student.fastest, "pair<vector<Cell>, double> fastest_route(grid, costs, stops)", grid,
                               costs, stops));
        default:
            const auto [cells, distance, damage] =
                call(student.safest, "tuple<vector<Cell>, double, double> safest_route(grid, costs, stops, health)",
                     grid, costs, stops, health);
            return {cells, {distance, damage}};
    }
}

inline void answer(const SafeHouse& student, Wire& wire) {
    constexpr int NONE = -1, OFF_THE_MAP = -2;
    wire.skip_ints(1);  // the kind
    const int rows = wire.read_int(), cols = wire.read_int();
    Grid grid(rows);
    Costs costs(rows);
    for (int tile = 0; tile < rows * cols; tile++) {
        grid[tile / cols] += static_cast<char>(wire.read_int());
        wire.read_ints(costs[tile / cols].emplace_back().data(), 3);
        wire.skip_ints(1);  // its id
    }
    wire.skip_ints(2);                    // the start and the destination
    wire.skip_ints(2 * wire.read_int());  // the joins
    const int task = wire.read_int(), health = wire.read_int();
    wire.skip_ints(1);  // what to report
    for (int queries = wire.read_int(); queries > 0; queries--) {
        wire.skip_ints(1);  // the form
        Cells stops(wire.read_int());
        for (Cell& stop : stops) {
            const int tile = wire.read_int();
            stop = {tile / cols, tile % cols};
        }
        Route route = find_route(student, task, grid, costs, stops, health);
        const bool is_none = route.cells.empty() && !route.costs.empty();
        if (is_none) route.costs.clear();
        wire.write_int(is_none ? NONE : static_cast<int>(route.cells.size()));
        for (const auto& [row, col] : route.cells) {
            wire.write_int(row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : OFF_THE_MAP);
        }
        wire.write_int(static_cast<int>(route.costs.size()));
        for (const double cost : route.costs) wire.write_real(cost);
    }
}

}  // namespace pathgrader
