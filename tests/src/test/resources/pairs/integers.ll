; Single values, long loops and choices.

declare <8 x i16> @llvm.x86.sse2.psrai.w(<8 x i16>, i32)

define i8 @src.wrong.needle_in_sixteen_bits(i8 noundef %a, i8 noundef %b) {
  %r = mul i8 %a, %b
  ret i8 %r
}

define i8 @tgt.wrong.needle_in_sixteen_bits(i8 noundef %a, i8 noundef %b) {
  %m = mul i8 %a, %b
  %x = mul i8 %a, 37
  %y = mul i8 %b, 91
  %p = xor i8 %x, 77
  %q = xor i8 %y, 19
  %o = or i8 %p, %q
  %z = call i8 @llvm.ctlz.i8(i8 %o, i1 false)
  %d = lshr i8 %z, 3
  %r = add i8 %m, %d
  ret i8 %r
}

define i1 @src.wrong.needle_behind_arithmetic(i64 noundef %a, i64 noundef %b) {
  ret i1 false
}

define i1 @tgt.wrong.needle_behind_arithmetic(i64 noundef %a, i64 noundef %b) {
  %s = add i64 %a, %b
  %x = xor i64 %s, 81985529216486895
  %r = icmp eq i64 %x, 1311768467294899695
  ret i1 %r
}

define i1 @src.wrong.needle_behind_multiply(i32 noundef %a) {
  ret i1 false
}

define i1 @tgt.wrong.needle_behind_multiply(i32 noundef %a) {
  %m = mul i32 %a, 2654435761
  %r = icmp eq i32 %m, 305419896
  ret i1 %r
}

define <4 x i1> @src.wrong.needle_in_a_lane(<4 x i32> noundef %a) {
  %x = add <4 x i32> %a, splat (i32 1000)
  %r = icmp ult <4 x i32> %x, splat (i32 777777)
  ret <4 x i1> %r
}

define <4 x i1> @tgt.wrong.needle_in_a_lane(<4 x i32> noundef %a) {
  %x = add <4 x i32> %a, splat (i32 1000)
  %r = icmp ult <4 x i32> %x, <i32 777777, i32 777777, i32 777778, i32 777777>
  ret <4 x i1> %r
}

define i128 @src.wrong.wide_carry(i128 noundef %a) {
  %r = add i128 %a, 1
  ret i128 %r
}

define i128 @tgt.wrong.wide_carry(i128 noundef %a) {
  %l = trunc i128 %a to i64
  %m = add i64 %l, 1
  %w = zext i64 %m to i128
  %h = and i128 %a, -18446744073709551616
  %r = or i128 %h, %w
  ret i128 %r
}

define i64 @src.wrong.signed_division_by_multiply(i64 noundef %a) {
  %r = udiv i64 %a, 7
  ret i64 %r
}

define i64 @tgt.wrong.signed_division_by_multiply(i64 noundef %a) {
  %w = zext i64 %a to i128
  %m = mul i128 %w, 10540996613548315210
  %s = lshr i128 %m, 66
  %r = trunc i128 %s to i64
  ret i64 %r
}

define i32 @src.wrong.counter_narrowed(ptr noundef %p, i32 noundef %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %c = icmp ult i32 %i, %n
  br i1 %c, label %body, label %done
body:
  %w = zext i32 %i to i64
  %q = getelementptr inbounds i32, ptr %p, i64 %w
  %v = load i32, ptr %q
  %t = add i32 %s, %v
  %j = add i32 %i, 1
  br label %head
done:
  ret i32 %s
}

define i32 @tgt.wrong.counter_narrowed(ptr noundef %p, i32 noundef %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %c = icmp ult i32 %i, %n
  br i1 %c, label %body, label %done
body:
  %h = trunc i32 %i to i16
  %w = zext i16 %h to i64
  %q = getelementptr inbounds i32, ptr %p, i64 %w
  %v = load i32, ptr %q
  %t = add i32 %s, %v
  %j = add i32 %i, 1
  br label %head
done:
  ret i32 %s
}

define i32 @src.wrong.count_of_matches_narrowed(ptr noundef %p, ptr noundef %end) {
entry:
  br label %head
head:
  %q = phi ptr [ %p, %entry ], [ %r, %body ]
  %k = phi i32 [ 0, %entry ], [ %l, %body ]
  %c = icmp ne ptr %q, %end
  br i1 %c, label %body, label %done
body:
  store i8 0, ptr %q
  %l = add i32 %k, 1
  %r = getelementptr inbounds i8, ptr %q, i64 1
  br label %head
done:
  ret i32 %k
}

define i32 @tgt.wrong.count_of_matches_narrowed(ptr noundef %p, ptr noundef %end) {
entry:
  br label %head
head:
  %q = phi ptr [ %p, %entry ], [ %r, %body ]
  %k = phi i8 [ 0, %entry ], [ %l, %body ]
  %c = icmp ne ptr %q, %end
  br i1 %c, label %body, label %done
body:
  store i8 0, ptr %q
  %l = add i8 %k, 1
  %r = getelementptr inbounds i8, ptr %q, i64 1
  br label %head
done:
  %w = zext i8 %k to i32
  ret i32 %w
}

define i64 @src.wrong.length_of_a_string_narrowed(ptr noundef %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %j, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %q
  %j = add i64 %i, 1
  %c = icmp eq i8 %v, 0
  br i1 %c, label %done, label %loop
done:
  ret i64 %i
}

define i64 @tgt.wrong.length_of_a_string_narrowed(ptr noundef %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %j, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %q
  %j = add i64 %i, 1
  %c = icmp eq i8 %v, 0
  br i1 %c, label %done, label %loop
done:
  %r = and i64 %i, 255
  ret i64 %r
}

define i32 @src.wrong.loop_no_longer_ends(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %j = add i8 %i, 2
  %c = icmp ult i8 %j, %n
  %d = icmp ne i8 %j, 0
  %e = and i1 %c, %d
  br i1 %e, label %loop, label %done
done:
  ret i32 0
}

define i32 @tgt.wrong.loop_no_longer_ends(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %j = add i8 %i, 2
  %c = icmp ult i8 %j, %n
  br i1 %c, label %loop, label %done
done:
  ret i32 0
}

define i32 @src.wrong.fixed_loop_of_many_turns(i32 noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %t = add i32 %s, %x
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, 100000
  br i1 %c, label %loop, label %done
done:
  ret i32 %t
}

define i32 @tgt.wrong.fixed_loop_of_many_turns(i32 noundef %x) {
  %r = mul i32 %x, 99999
  ret i32 %r
}

define i32 @src.ok.long_loop_replaced(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %j = add i32 %i, 1
  %c = icmp ne i32 %i, %n
  br i1 %c, label %loop, label %done
done:
  ret i32 %i
}

define i32 @tgt.ok.long_loop_replaced(i32 noundef %n) {
  ret i32 %n
}

define i32 @src.wrong.frozen_branch_with_neither_result(i1 %c) {
  %f = freeze i1 %c
  br i1 %f, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}

define i32 @tgt.wrong.frozen_branch_with_neither_result(i1 %c) {
  %f = freeze i1 %c
  %g = freeze i1 %c
  %x = select i1 %f, i32 1, i32 0
  %y = select i1 %g, i32 0, i32 2
  %r = add i32 %x, %y
  ret i32 %r
}

define <2 x i32> @src.wrong.frozen_value_used_twice(i32 %x) {
  %f = freeze i32 %x
  %v = insertelement <2 x i32> poison, i32 %f, i32 0
  %r = insertelement <2 x i32> %v, i32 %f, i32 1
  ret <2 x i32> %r
}

define <2 x i32> @tgt.wrong.frozen_value_used_twice(i32 %x) {
  %f = freeze i32 %x
  %g = freeze i32 %x
  %v = insertelement <2 x i32> poison, i32 %f, i32 0
  %r = insertelement <2 x i32> %v, i32 %g, i32 1
  ret <2 x i32> %r
}

define i32 @src.wrong.frozen_remainder_leaves_its_range(i32 %x) {
  %f = freeze i32 %x
  %r = urem i32 %f, 10
  ret i32 %r
}

define i32 @tgt.wrong.frozen_remainder_leaves_its_range(i32 %x) {
  %m = urem i32 %x, 10
  %r = freeze i32 %m
  ret i32 %r
}

define i32 @src.wrong.undef_becomes_poison(i1 noundef %c, i32 %x) {
  %r = select i1 %c, i32 %x, i32 undef
  ret i32 %r
}

define i32 @tgt.wrong.undef_becomes_poison(i1 noundef %c, i32 %x) {
  ret i32 %x
}

define i32 @src.wrong.scalable_lane(<vscale x 2 x i32> noundef %v) {
  %r = call i32 @llvm.vector.reduce.add.nxv2i32(<vscale x 2 x i32> %v)
  ret i32 %r
}

define i32 @tgt.wrong.scalable_lane(<vscale x 2 x i32> noundef %v) {
  %a = extractelement <vscale x 2 x i32> %v, i32 0
  %b = extractelement <vscale x 2 x i32> %v, i32 1
  %r = add i32 %a, %b
  ret i32 %r
}

define <8 x i16> @src.ok.x86_shift_past_the_width(<8 x i16> noundef %v) {
  %r = call <8 x i16> @llvm.x86.sse2.psrai.w(<8 x i16> %v, i32 40)
  ret <8 x i16> %r
}

define <8 x i16> @tgt.ok.x86_shift_past_the_width(<8 x i16> noundef %v) {
  %r = ashr <8 x i16> %v, splat (i16 15)
  ret <8 x i16> %r
}

define i32 @src.wrong.value_behind_swap_and_rotation(i32 %x) {
  %b = call i32 @llvm.bswap.i32(i32 %x)
  %t = call i32 @llvm.fshl.i32(i32 %b, i32 %b, i32 5)
  %c = icmp eq i32 %t, 305419896
  %r = zext i1 %c to i32
  ret i32 %r
}
define i32 @tgt.wrong.value_behind_swap_and_rotation(i32 %x) {
  ret i32 0
}
