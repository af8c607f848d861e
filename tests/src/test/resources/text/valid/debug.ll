; Debug records and specialized metadata.
define i32 @f(i32 %a) !dbg !3 {
  %p = alloca i32, !DIAssignID !8
    #dbg_assign(i1 poison, !6, !DIExpression(), !8, ptr %p, !DIExpression(), !7)
    #dbg_value(!DIArgList(i32 %a, i32 1), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
    #dbg_label(!9, !7)
  ret i32 %a, !dbg !DILocation(line: 3, scope: !3)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a \22b\22.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !{!5, !5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "a", arg: 1, scope: !3, type: !5)
!7 = !DILocation(line: 2, column: 5, scope: !3)
!8 = distinct !DIAssignID()
!9 = !DILabel(scope: !3, name: "out", file: !1, line: 3)
