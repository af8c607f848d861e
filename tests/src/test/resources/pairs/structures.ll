; Faults that show only when the pointers of an input form a range, a tree or a cycle.

define i64 @src.wrong.range_of_records(ptr noundef %vector) {
entry:
  %begin = load ptr, ptr %vector
  %second = getelementptr i8, ptr %vector, i64 8
  %end = load ptr, ptr %second
  br label %head
head:
  %at = phi ptr [ %begin, %entry ], [ %next, %body ]
  %sum = phi i64 [ 0, %entry ], [ %added, %body ]
  %done = icmp eq ptr %at, %end
  br i1 %done, label %exit, label %body
body:
  %field = load i64, ptr %at
  %scaled = shl i64 %sum, 1
  %added = add i64 %scaled, %field
  %next = getelementptr inbounds [72 x i8], ptr %at, i64 1
  br label %head
exit:
  ret i64 %sum
}

define i64 @tgt.wrong.range_of_records(ptr noundef %vector) {
entry:
  %begin = load ptr, ptr %vector
  %second = getelementptr i8, ptr %vector, i64 8
  %end = load ptr, ptr %second
  br label %head
head:
  %at = phi ptr [ %begin, %entry ], [ %next, %body ]
  %sum = phi i64 [ 0, %entry ], [ %added, %body ]
  %done = icmp eq ptr %at, %end
  br i1 %done, label %exit, label %body
body:
  %field = load i64, ptr %at
  %scaled = shl i64 %sum, 2
  %added = add i64 %scaled, %field
  %next = getelementptr inbounds [72 x i8], ptr %at, i64 1
  br label %head
exit:
  ret i64 %sum
}

define i64 @src.ok.range_of_records(ptr noundef %vector) {
entry:
  %begin = load ptr, ptr %vector
  %second = getelementptr i8, ptr %vector, i64 8
  %end = load ptr, ptr %second
  br label %head
head:
  %at = phi ptr [ %begin, %entry ], [ %next, %body ]
  %sum = phi i64 [ 0, %entry ], [ %added, %body ]
  %done = icmp eq ptr %at, %end
  br i1 %done, label %exit, label %body
body:
  %field = load i64, ptr %at
  %scaled = shl i64 %sum, 1
  %added = add i64 %scaled, %field
  %next = getelementptr inbounds [72 x i8], ptr %at, i64 1
  br label %head
exit:
  ret i64 %sum
}

define i64 @tgt.ok.range_of_records(ptr noundef %vector) {
entry:
  %begin = load ptr, ptr %vector
  %second = getelementptr i8, ptr %vector, i64 8
  %end = load ptr, ptr %second
  br label %head
head:
  %at = phi ptr [ %begin, %entry ], [ %next, %body ]
  %sum = phi i64 [ 0, %entry ], [ %added, %body ]
  %done = icmp eq ptr %at, %end
  br i1 %done, label %exit, label %body
body:
  %field = load i64, ptr %at
  %scaled = mul i64 %sum, 2
  %added = add i64 %scaled, %field
  %next = getelementptr inbounds [72 x i8], ptr %at, i64 1
  br label %head
exit:
  ret i64 %sum
}

define i64 @src.wrong.size_of_a_range(ptr noundef %vector) {
  %begin = load ptr, ptr %vector
  %second = getelementptr i8, ptr %vector, i64 8
  %end = load ptr, ptr %second
  %high = ptrtoint ptr %end to i64
  %low = ptrtoint ptr %begin to i64
  %bytes = sub i64 %high, %low
  %size = sdiv exact i64 %bytes, 104
  ret i64 %size
}

define i64 @tgt.wrong.size_of_a_range(ptr noundef %vector) {
  %begin = load ptr, ptr %vector
  %second = getelementptr i8, ptr %vector, i64 8
  %end = load ptr, ptr %second
  %high = ptrtoint ptr %end to i64
  %low = ptrtoint ptr %begin to i64
  %bytes = sub i64 %high, %low
  %size = sdiv exact i64 %bytes, 104
  %three = icmp eq i64 %size, 3
  %r = select i1 %three, i64 4, i64 %size
  ret i64 %r
}

define i64 @src.wrong.last_child_of_a_tree(ptr noundef %node) {
  %empty = icmp eq ptr %node, null
  br i1 %empty, label %leaf, label %inner
leaf:
  ret i64 0
inner:
  %sum0 = load i64, ptr %node
  %link1 = getelementptr ptr, ptr %node, i64 1
  %child1 = load ptr, ptr %link1
  %below1 = call i64 @src.wrong.last_child_of_a_tree(ptr %child1)
  %sum1 = add i64 %sum0, %below1
  %link2 = getelementptr ptr, ptr %node, i64 2
  %child2 = load ptr, ptr %link2
  %below2 = call i64 @src.wrong.last_child_of_a_tree(ptr %child2)
  %sum2 = add i64 %sum1, %below2
  %link3 = getelementptr ptr, ptr %node, i64 3
  %child3 = load ptr, ptr %link3
  %below3 = call i64 @src.wrong.last_child_of_a_tree(ptr %child3)
  %sum3 = add i64 %sum2, %below3
  %link4 = getelementptr ptr, ptr %node, i64 4
  %child4 = load ptr, ptr %link4
  %below4 = call i64 @src.wrong.last_child_of_a_tree(ptr %child4)
  %sum4 = add i64 %sum3, %below4
  ret i64 %sum4
}

define i64 @tgt.wrong.last_child_of_a_tree(ptr noundef %node) {
  %empty = icmp eq ptr %node, null
  br i1 %empty, label %leaf, label %inner
leaf:
  ret i64 0
inner:
  %sum0 = load i64, ptr %node
  %link1 = getelementptr ptr, ptr %node, i64 1
  %child1 = load ptr, ptr %link1
  %below1 = call i64 @tgt.wrong.last_child_of_a_tree(ptr %child1)
  %sum1 = add i64 %sum0, %below1
  %link2 = getelementptr ptr, ptr %node, i64 2
  %child2 = load ptr, ptr %link2
  %below2 = call i64 @tgt.wrong.last_child_of_a_tree(ptr %child2)
  %sum2 = add i64 %sum1, %below2
  %link3 = getelementptr ptr, ptr %node, i64 3
  %child3 = load ptr, ptr %link3
  %below3 = call i64 @tgt.wrong.last_child_of_a_tree(ptr %child3)
  %sum3 = add i64 %sum2, %below3
  %link4 = getelementptr ptr, ptr %node, i64 4
  %child4 = load ptr, ptr %link4
  %below4 = call i64 @tgt.wrong.last_child_of_a_tree(ptr %child4)
  %sum4 = sub i64 %sum3, %below4
  ret i64 %sum4
}

define i64 @src.wrong.pointer_to_its_own_buffer(ptr noundef %string) {
  %data = load ptr, ptr %string
  %inline = getelementptr i8, ptr %string, i64 176
  %small = icmp eq ptr %data, %inline
  %capacity = select i1 %small, i64 15, i64 0
  ret i64 %capacity
}

define i64 @tgt.wrong.pointer_to_its_own_buffer(ptr noundef %string) {
  %data = load ptr, ptr %string
  %inline = getelementptr i8, ptr %string, i64 176
  %small = icmp eq ptr %data, %inline
  %capacity = select i1 %small, i64 16, i64 0
  ret i64 %capacity
}
