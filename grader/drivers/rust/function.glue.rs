// Follows the student's file. An error on a line marked `needs` is reported as that function's absence.
fn main() {
    ::pathgrader::function::serve(|pathgrader_case| pathgrader_case.write_result::<@RESULT_TYPE@, _>(@FUNCTION@(@ARGUMENTS@))); // needs @DECLARATION@
}
