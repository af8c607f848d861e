; Extracts that die are credited, and those that other code uses are not. Lanes in order need no
; shuffle.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: @dead: taken
; CHECK: gain 4 
; CHECK: @live: taken
; CHECK: gain 2 
; CHECK: define void @dead
; CHECK-NOT: extractelement
; CHECK: shufflevector <2 x double> %v
; CHECK-NOT: shufflevector
; CHECK: fsub <2 x double>
; CHECK: @live
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-threshold=2
; CHECK: @dead
; CHECK: fsub <2 x double>
; CHECK: @live
; CHECK-NOT: fsub <2 x double>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-threshold=4
; CHECK-NOT: fsub <2 x double>

define void @dead(ptr %o, <2 x double> %v, <2 x double> %w) {
  %v0 = extractelement <2 x double> %v, i32 0
  %w0 = extractelement <2 x double> %w, i32 0
  %v1 = extractelement <2 x double> %v, i32 1
  %w1 = extractelement <2 x double> %w, i32 1
  %r0 = fsub double %v1, %w0
  %r1 = fsub double %v0, %w1
  store double %r0, ptr %o
  %o.1 = getelementptr inbounds double, ptr %o, i64 1
  store double %r1, ptr %o.1
  ret void
}

define void @live(ptr %o, <2 x double> %v, <2 x double> %w) {
  %v0 = extractelement <2 x double> %v, i32 0
  %w0 = extractelement <2 x double> %w, i32 0
  %v1 = extractelement <2 x double> %v, i32 1
  %w1 = extractelement <2 x double> %w, i32 1
  %r0 = fsub double %v1, %w0
  %r1 = fsub double %v0, %w1
  store double %r0, ptr %o
  %o.1 = getelementptr inbounds double, ptr %o, i64 1
  store double %r1, ptr %o.1
  call void @use(double %v1)
  call void @use(double %w1)
  ret void
}

declare void @use(double)
