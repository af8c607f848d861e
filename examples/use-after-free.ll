; ModuleID = 'use-after-free.c'
source_filename = "use-after-free.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.node = type { ptr }

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  %call = call noalias ptr @calloc(i64 noundef 1, i64 noundef 8) #3, !dbg !13
  call void @release(ptr noundef %call), !dbg !14
  ret i32 0, !dbg !15
}

; Function Attrs: noinline nounwind optnone uwtable
define internal void @release(ptr noundef %list) #0 !dbg !16 {
entry:
  %list.addr = alloca ptr, align 8
  %n = alloca ptr, align 8
  store ptr %list, ptr %list.addr, align 8
    #dbg_declare(ptr %list.addr, !24, !DIExpression(), !25)
    #dbg_declare(ptr %n, !26, !DIExpression(), !28)
  %0 = load ptr, ptr %list.addr, align 8, !dbg !29
  store ptr %0, ptr %n, align 8, !dbg !28
  br label %for.cond, !dbg !30

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load ptr, ptr %n, align 8, !dbg !31
  %tobool = icmp ne ptr %1, null, !dbg !33
  br i1 %tobool, label %for.body, label %for.end, !dbg !33

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %n, align 8, !dbg !34
  call void @free(ptr noundef %2) #4, !dbg !35
  br label %for.inc, !dbg !35

for.inc:                                          ; preds = %for.body
  %3 = load ptr, ptr %n, align 8, !dbg !36
  %next = getelementptr inbounds nuw %struct.node, ptr %3, i32 0, i32 0, !dbg !37
  %4 = load ptr, ptr %next, align 8, !dbg !37
  store ptr %4, ptr %n, align 8, !dbg !38
  br label %for.cond, !dbg !39, !llvm.loop !40

for.end:                                          ; preds = %for.cond
  ret void, !dbg !43
}

; Function Attrs: nounwind allocsize(0,1)
declare noalias ptr @calloc(i64 noundef, i64 noundef) #1

; Function Attrs: nounwind
declare void @free(ptr noundef) #2

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind allocsize(0,1) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind allocsize(0,1) }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "use-after-free.c", directory: ".", checksumkind: CSK_MD5, checksum: "ef7430305ee407e81c27a4692552f2bd")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 12, type: !10, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 13, column: 11, scope: !9)
!14 = !DILocation(line: 13, column: 3, scope: !9)
!15 = !DILocation(line: 14, column: 3, scope: !9)
!16 = distinct !DISubprogram(name: "release", scope: !1, file: !1, line: 8, type: !17, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0, retainedNodes: !23)
!17 = !DISubroutineType(types: !18)
!18 = !{null, !19}
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64)
!20 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !1, line: 4, size: 64, elements: !21)
!21 = !{!22}
!22 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !20, file: !1, line: 5, baseType: !19, size: 64)
!23 = !{}
!24 = !DILocalVariable(name: "list", arg: 1, scope: !16, file: !1, line: 8, type: !19)
!25 = !DILocation(line: 8, column: 34, scope: !16)
!26 = !DILocalVariable(name: "n", scope: !27, file: !1, line: 9, type: !19)
!27 = distinct !DILexicalBlock(scope: !16, file: !1, line: 9, column: 3)
!28 = !DILocation(line: 9, column: 21, scope: !27)
!29 = !DILocation(line: 9, column: 25, scope: !27)
!30 = !DILocation(line: 9, column: 8, scope: !27)
!31 = !DILocation(line: 9, column: 31, scope: !32)
!32 = distinct !DILexicalBlock(scope: !27, file: !1, line: 9, column: 3)
!33 = !DILocation(line: 9, column: 3, scope: !27)
!34 = !DILocation(line: 9, column: 52, scope: !32)
!35 = !DILocation(line: 9, column: 47, scope: !32)
!36 = !DILocation(line: 9, column: 38, scope: !32)
!37 = !DILocation(line: 9, column: 41, scope: !32)
!38 = !DILocation(line: 9, column: 36, scope: !32)
!39 = !DILocation(line: 9, column: 3, scope: !32)
!40 = distinct !{!40, !33, !41, !42}
!41 = !DILocation(line: 9, column: 53, scope: !27)
!42 = !{!"llvm.loop.mustprogress"}
!43 = !DILocation(line: 10, column: 1, scope: !16)
