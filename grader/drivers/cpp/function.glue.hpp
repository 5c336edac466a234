// Follows the student's file. An error on a line marked `needs` is reported as that function's absence.
namespace pathgrader {}
using pathgrader_signature = pathgrader::Signature<@RESULT_TYPE@, @PARAMETER_TYPES@>;
PATHGRADER_EXPORT pathgrader::DeclaredFunction pathgrader_function = pathgrader_signature::bind_function(PATHGRADER_CALLER(@FUNCTION@), PATHGRADER_DEDUCER(@FUNCTION@));  // needs @DECLARATION@
static_assert(pathgrader_function.answer_case);  // needs @DECLARATION@
