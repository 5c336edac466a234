from __future__ import annotations


@COMMENT@
@DECLARATION@:
    # TODO
    return @BLANK_RESULT@
