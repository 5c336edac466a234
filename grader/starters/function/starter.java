@PACKAGE@@IMPORTS@public class @CLASS@ {
@RESULT_TYPE@@COMMENT@
    @DECLARATION@ {
        // TODO
        return @BLANK_RESULT@;
    }
}
