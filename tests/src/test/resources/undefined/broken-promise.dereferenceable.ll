; The bytes must exist even if nothing reads them. The last run is a near miss.
; RUN: assay run %s --entry f --arg @small
; RUN: assay run %s --entry f --arg @large

@small = global i32 0
@large = global i64 0

define void @f(ptr dereferenceable(8) %p) {
  ret void
}
