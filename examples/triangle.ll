; assay cost examples/triangle.ll --run --entry triangle --arg 100

define i64 @triangle(i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %row, label %exit

row:
  %i = phi i32 [ 0, %entry ], [ %i.next, %row.end ]
  %total = phi i64 [ 0, %entry ], [ %sum.next, %row.end ]
  br label %column

column:
  %j = phi i32 [ 0, %row ], [ %j.next, %column ]
  %sum = phi i64 [ %total, %row ], [ %sum.next, %column ]
  %product = mul i32 %i, %j
  %wide = zext i32 %product to i64
  %sum.next = add i64 %sum, %wide
  %j.next = add nsw i32 %j, 1
  %more = icmp sle i32 %j.next, %i
  br i1 %more, label %column, label %row.end

row.end:
  %i.next = add nsw i32 %i, 1
  %again = icmp slt i32 %i.next, %n
  br i1 %again, label %row, label %exit

exit:
  %result = phi i64 [ 0, %entry ], [ %sum.next, %row.end ]
  ret i64 %result
}
