; Comparisons of one value gather into a switch. The value is frozen if it may have undef bits.
; RUN: assay opt %s --passes=simplifycfg

declare void @a()
declare void @b()
declare void @c()

define void @chain(i32 noundef %x) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %a, label %second
second:
  %not.seven = icmp ne i32 %x, 7
  br i1 %not.seven, label %third, label %b
third:
  switch i32 %x, label %exit [ i32 1, label %b
                               i32 20, label %c ]
a:
  call void @a()
  br label %exit
b:
  call void @b()
  br label %exit
c:
  call void @c()
  br label %exit
exit:
  ret void
}

define void @whitespace(i8 %x) {
entry:
  %space = icmp eq i8 %x, 32
  %tab = icmp eq i8 %x, 9
  %line = icmp eq i8 %x, 10
  %blank = or i1 %space, %tab
  %any = select i1 %blank, i1 true, i1 %line
  br i1 %any, label %a, label %exit
a:
  call void @a()
  br label %exit
exit:
  ret void
}
