; Each phi gets the cheapest kind of table that can hold its values.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
;
; Five 9-bit fields fit a 64-bit register, but not a 32-bit one.
; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m
; CHECK: @switch.table.packed = private
; RUN: assay opt %s --passes=simplifycfg --switch-to-lookup=false
; CHECK-NOT: switch.table

declare i32 @other()

define double @array(i32 %x) {
entry:
  switch i32 %x, label %exit [ i32 1, label %one
                               i32 2, label %two
                               i32 4, label %four ]
one:
  br label %exit
two:
  br label %exit
four:
  br label %exit
exit:
  %r = phi double [ 0.5, %entry ], [ 1.5, %one ], [ 7.0, %two ], [ 3.25, %four ]
  ret double %r
}

define double @no_tables(i32 %x) "no-jump-tables"="true" {
entry:
  switch i32 %x, label %exit [ i32 1, label %one
                               i32 2, label %two
                               i32 4, label %four ]
one:
  br label %exit
two:
  br label %exit
four:
  br label %exit
exit:
  %r = phi double [ 0.5, %entry ], [ 1.5, %one ], [ 7.0, %two ], [ 3.25, %four ]
  ret double %r
}

define i32 @linear(i8 %x) {
entry:
  switch i8 %x, label %never [ i8 -1, label %a
                               i8 0, label %b
                               i8 1, label %c ]
a:
  ret i32 10
b:
  ret i32 13
c:
  ret i32 16
never:
  unreachable
}

define i32 @packed(i32 %x) {
entry:
  switch i32 %x, label %else [ i32 0, label %a
                               i32 1, label %b
                               i32 3, label %c
                               i32 4, label %a ]
a:
  ret i32 300
b:
  ret i32 17
c:
  %folded = mul i32 %x, 11
  ret i32 %folded
else:
  ret i32 0
}

define double @gaps_go_to_default(i32 %x) {
entry:
  switch i32 %x, label %else [ i32 0, label %a
                               i32 1, label %b
                               i32 3, label %c
                               i32 4, label %a
                               i32 5, label %b
                               i32 7, label %c ]
a:
  ret double 1.5
b:
  ret double 2.5
c:
  ret double 9.5
else:
  %y = call i32 @other()
  %z = sitofp i32 %y to double
  ret double %z
}
