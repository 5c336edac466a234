// Follows the student's file.
namespace pathgrader {}
PATHGRADER_EXPORT pathgrader::SafeHouse pathgrader_safe_house{
    PATHGRADER_CALLER(bfs),           PATHGRADER_CALLER(dfs),          PATHGRADER_CALLER(shortest_route),
    PATHGRADER_CALLER(fastest_route), PATHGRADER_CALLER(safest_route),
};
