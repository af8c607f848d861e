; A back end merges these stores by itself.
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: in @zeros: refused
; CHECK: in @one_word: refused

define void @zeros(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 8
  store ptr null, ptr %p
  store ptr null, ptr %q
  ret void
}

define void @one_word(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 7, ptr %p
  store i32 -1, ptr %q
  ret void
}
