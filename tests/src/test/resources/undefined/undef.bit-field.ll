; Definedness is kept for each bit, as a store to a bit-field needs. The last run is a near miss.
; RUN: assay run %s --entry f --arg 2
; RUN: assay run %s --entry f --arg 1

declare ptr @malloc(i64)
declare void @free(ptr)

define i1 @f(i8 %mask) {
  %p = call ptr @malloc(i64 1)
  %old = load i8, ptr %p
  %new = or i8 %old, 1
  store i8 %new, ptr %p
  %v = load i8, ptr %p
  %field = and i8 %v, %mask
  %set = icmp ne i8 %field, 0
  br i1 %set, label %done, label %done

done:
  ret i1 %set
}
