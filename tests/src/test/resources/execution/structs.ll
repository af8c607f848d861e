; A result is printed as IR spells it.
; RUN: assay run %s --entry f

define { <{ i8, i32 }>, {}, <{}> } @f() {
  ret { <{ i8, i32 }>, {}, <{}> } { <{ i8, i32 }> <{ i8 1, i32 2 }>, {} zeroinitializer, <{}> zeroinitializer }
}
