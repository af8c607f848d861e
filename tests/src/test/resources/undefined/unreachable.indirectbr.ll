; indirectbr goes only to a block that it lists. The last run is a near miss.
; RUN: assay run %s --entry f --arg false
; RUN: assay run %s --entry f --arg true

define i32 @f(i1 %listed) {
  %to = select i1 %listed, ptr blockaddress(@f, %one), ptr blockaddress(@f, %two)
  indirectbr ptr %to, [label %one]

one:
  br label %two

two:
  ret i32 2
}
