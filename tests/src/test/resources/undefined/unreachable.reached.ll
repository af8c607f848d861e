; unreachable may not be reached. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

define void @f(i1 %c) {
  br i1 %c, label %never, label %done

never:
  unreachable

done:
  ret void
}
