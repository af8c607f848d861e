; Two butterflies of a transform: x, y = x + w * y, x - w * y. The sums and the differences share
; their products, so they are vectorized together.
;
;   assay opt examples/butterfly.ll --passes=slp-vectorizer --target=x86-64-v3 --remarks

define void @butterfly(ptr noalias %x, ptr noalias %y, double %w) {
  %x.1 = getelementptr inbounds double, ptr %x, i64 1
  %y.1 = getelementptr inbounds double, ptr %y, i64 1
  %x0 = load double, ptr %x
  %y0 = load double, ptr %y
  %t0 = fmul double %y0, %w
  %sum0 = fadd double %x0, %t0
  %difference0 = fsub double %x0, %t0
  store double %sum0, ptr %x
  store double %difference0, ptr %y
  %x1 = load double, ptr %x.1
  %y1 = load double, ptr %y.1
  %t1 = fmul double %w, %y1
  %sum1 = fadd double %t1, %x1
  %difference1 = fsub double %x1, %t1
  store double %sum1, ptr %x.1
  store double %difference1, ptr %y.1
  ret void
}
