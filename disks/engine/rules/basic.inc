; What basic.s offers.

FINISHED        = 0
FAILED          = 1             ; basic_complaint says why.
INTERRUPTED     = $80           ; By Control-C, which has been taken.

; BASIC resets the stack to $F8 when it fails.
STACK_TOP       = $D0

        .global start_basic, clear_variables, add_variable, call_basic
        .global basic_result, basic_whole_result, basic_complaint
