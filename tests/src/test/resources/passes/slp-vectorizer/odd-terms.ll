; The first term of a reduction joins the others although it lacks their shift or their select. A sum
; that two short registers hold is not worth the clearing that a wide one needs.
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: shl <4 x i32>
; CHECK: <i32 1, i32 2
; CHECK: define i32 @short_registers
; CHECK: @llvm.vector.reduce.add.v4i32

define i32 @unshifted_term(ptr %0) {
  %2 = load float, ptr %0
  %3 = fmul float %2, 2.550000e+02
  %4 = fptosi float %3 to i32
  %5 = getelementptr i8, ptr %0, i64 4
  %6 = load float, ptr %5
  %7 = fmul float %6, 2.550000e+02
  %8 = fptosi float %7 to i32
  %9 = shl i32 %8, 8
  %10 = or i32 %9, %4
  %11 = getelementptr i8, ptr %0, i64 8
  %12 = load float, ptr %11
  %13 = fmul float %12, 2.550000e+02
  %14 = fptosi float %13 to i32
  %15 = shl i32 %14, 16
  %16 = or i32 %15, %10
  %17 = getelementptr i8, ptr %0, i64 12
  %18 = load float, ptr %17
  %19 = fmul float %18, 2.550000e+02
  %20 = fptosi float %19 to i32
  %21 = shl i32 %20, 24
  %22 = or i32 %21, %16
  ret i32 %22
}

define i32 @extended_condition(ptr %0, i32 %1) {
  %3 = load i32, ptr %0
  %4 = icmp eq i32 %3, %1
  %5 = zext i1 %4 to i32
  %6 = getelementptr i8, ptr %0, i64 4
  %7 = load i32, ptr %6
  %8 = icmp eq i32 %7, %1
  %9 = select i1 %8, i32 2, i32 0
  %10 = or disjoint i32 %9, %5
  %11 = getelementptr i8, ptr %0, i64 8
  %12 = load i32, ptr %11
  %13 = icmp eq i32 %12, %1
  %14 = select i1 %13, i32 4, i32 0
  %15 = or disjoint i32 %14, %10
  %16 = getelementptr i8, ptr %0, i64 12
  %17 = load i32, ptr %16
  %18 = icmp eq i32 %17, %1
  %19 = select i1 %18, i32 8, i32 0
  %20 = or disjoint i32 %19, %15
  ret i32 %20
}

define i32 @short_registers(ptr %0) {
  %2 = load i32, ptr %0
  %3 = getelementptr i8, ptr %0, i64 4
  %4 = load i32, ptr %3
  %5 = add nsw i32 %4, %2
  %6 = getelementptr i8, ptr %0, i64 8
  %7 = load i32, ptr %6
  %8 = add nsw i32 %7, %5
  %9 = getelementptr i8, ptr %0, i64 12
  %10 = load i32, ptr %9
  %11 = add nsw i32 %10, %8
  %12 = getelementptr i8, ptr %0, i64 16
  %13 = load i32, ptr %12
  %14 = add nsw i32 %13, %11
  %15 = getelementptr i8, ptr %0, i64 20
  %16 = load i32, ptr %15
  %17 = add nsw i32 %16, %14
  %18 = getelementptr i8, ptr %0, i64 24
  %19 = load i32, ptr %18
  %20 = add nsw i32 %19, %17
  %21 = getelementptr i8, ptr %0, i64 28
  %22 = load i32, ptr %21
  %23 = add nsw i32 %22, %20
  ret i32 %23
}
