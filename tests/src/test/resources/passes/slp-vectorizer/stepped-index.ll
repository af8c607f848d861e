; An unrolled loop reaches each address by adding one to the index before.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: store <8 x i32>
; CHECK: store <8 x i32>
; CHECK-NOT: store

define void @f(ptr %o, i64 %i0, i32 %x) {
  %i1 = add nsw i64 %i0, 1
  %p0 = getelementptr i32, ptr %o, i64 %i0
  store i32 %x, ptr %p0
  %i2 = add nsw i64 %i1, 1
  %p1 = getelementptr i32, ptr %o, i64 %i1
  store i32 %x, ptr %p1
  %i3 = add nsw i64 %i2, 1
  %p2 = getelementptr i32, ptr %o, i64 %i2
  store i32 %x, ptr %p2
  %i4 = add nsw i64 %i3, 1
  %p3 = getelementptr i32, ptr %o, i64 %i3
  store i32 %x, ptr %p3
  %i5 = add nsw i64 %i4, 1
  %p4 = getelementptr i32, ptr %o, i64 %i4
  store i32 %x, ptr %p4
  %i6 = add nsw i64 %i5, 1
  %p5 = getelementptr i32, ptr %o, i64 %i5
  store i32 %x, ptr %p5
  %i7 = add nsw i64 %i6, 1
  %p6 = getelementptr i32, ptr %o, i64 %i6
  store i32 %x, ptr %p6
  %i8 = add nsw i64 %i7, 1
  %p7 = getelementptr i32, ptr %o, i64 %i7
  store i32 %x, ptr %p7
  %i9 = add nsw i64 %i8, 1
  %p8 = getelementptr i32, ptr %o, i64 %i8
  store i32 %x, ptr %p8
  %i10 = add nsw i64 %i9, 1
  %p9 = getelementptr i32, ptr %o, i64 %i9
  store i32 %x, ptr %p9
  %i11 = add nsw i64 %i10, 1
  %p10 = getelementptr i32, ptr %o, i64 %i10
  store i32 %x, ptr %p10
  %i12 = add nsw i64 %i11, 1
  %p11 = getelementptr i32, ptr %o, i64 %i11
  store i32 %x, ptr %p11
  %i13 = add nsw i64 %i12, 1
  %p12 = getelementptr i32, ptr %o, i64 %i12
  store i32 %x, ptr %p12
  %i14 = add nsw i64 %i13, 1
  %p13 = getelementptr i32, ptr %o, i64 %i13
  store i32 %x, ptr %p13
  %i15 = add nsw i64 %i14, 1
  %p14 = getelementptr i32, ptr %o, i64 %i14
  store i32 %x, ptr %p14
  %i16 = add nsw i64 %i15, 1
  %p15 = getelementptr i32, ptr %o, i64 %i15
  store i32 %x, ptr %p15
  ret void
}
