#include <string>
#include <tuple>
#include <utility>
#include <vector>

@COMMENT@
@DECLARATION@ {
    // TODO
    return @BLANK_RESULT@;
}
