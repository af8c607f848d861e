; ModuleID = 'words.c'
source_filename = "words.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Word = type { ptr, i32, [12 x i8] }
%struct.Span = type { ptr, i16 }

@main.text = internal global [4096 x i8] zeroinitializer, align 16
@main.ranked = internal global [4096 x %struct.Word] zeroinitializer, align 16
@main.shares = internal unnamed_addr global [4096 x float] zeroinitializer, align 16
@.str = private unnamed_addr constant [10 x i8] c"Etaoe ,.\0A\00", align 1
@__const.main.span = private unnamed_addr constant { ptr, i16, [6 x i8] } { ptr @main.text, i16 0, [6 x i8] zeroinitializer }, align 8
@.str.1 = private unnamed_addr constant [38 x i8] c"'%s' leads with %d; %.2f bits a word\0A\00", align 1

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main(i32 noundef %argc, ptr noundef readonly captures(none) %argv) local_unnamed_addr #0 {
entry:
  %table = alloca [64 x ptr], align 16
  %span = alloca %struct.Span, align 8
  %cmp = icmp sgt i32 %argc, 1
  br i1 %cmp, label %cond.end, label %for.cond2.preheader.lr.ph

cond.end:                                         ; preds = %entry
  %arrayidx = getelementptr inbounds nuw i8, ptr %argv, i64 8
  %0 = load ptr, ptr %arrayidx, align 8, !tbaa !8
  %call.i = tail call i64 @strtol(ptr noundef nonnull captures(none) %0, ptr noundef null, i32 noundef 10) #17
  %conv.i = trunc i64 %call.i to i32
  %cmp1155 = icmp sgt i32 %conv.i, 0
  br i1 %cmp1155, label %for.cond2.preheader.lr.ph, label %for.cond.cleanup

for.cond2.preheader.lr.ph:                        ; preds = %entry, %cond.end
  %cond185 = phi i32 [ %conv.i, %cond.end ], [ 1, %entry ]
  %length = getelementptr inbounds nuw i8, ptr %span, i64 8
  %.compoundliteral.sroa.3.0.span.sroa_idx = getelementptr inbounds nuw i8, ptr %span, i64 10
  br label %for.cond2.preheader

for.cond2.preheader:                              ; preds = %for.cond2.preheader.lr.ph, %for.cond.cleanup93
  %state.0157 = phi i32 [ 1, %for.cond2.preheader.lr.ph ], [ %add.1, %for.cond.cleanup93 ]
  %round.0156 = phi i32 [ %cond185, %for.cond2.preheader.lr.ph ], [ %dec, %for.cond.cleanup93 ]
  br label %for.body5

for.cond.cleanup:                                 ; preds = %for.cond.cleanup93, %cond.end
  %entropy.0.lcssa = phi double [ 0.000000e+00, %cond.end ], [ %entropy.1.lcssa, %for.cond.cleanup93 ]
  %1 = load i32, ptr getelementptr inbounds nuw (i8, ptr @main.ranked, i64 8), align 8, !tbaa !11
  %call108 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.1, ptr noundef nonnull getelementptr inbounds nuw (i8, ptr @main.ranked, i64 12), i32 noundef %1, double noundef %entropy.0.lcssa)
  ret i32 0

vector.body188:                                   ; preds = %for.body5, %vector.body188
  %index189 = phi i64 [ %index.next191, %vector.body188 ], [ 0, %for.body5 ]
  %2 = getelementptr inbounds nuw i8, ptr @main.text, i64 %index189
  %3 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %wide.load = load <16 x i8>, ptr %2, align 16, !tbaa !14
  %wide.load190 = load <16 x i8>, ptr %3, align 16, !tbaa !14
  %4 = add <16 x i8> %wide.load, splat (i8 -65)
  %5 = add <16 x i8> %wide.load190, splat (i8 -65)
  %6 = icmp ult <16 x i8> %4, splat (i8 26)
  %7 = icmp ult <16 x i8> %5, splat (i8 26)
  %8 = select <16 x i1> %6, <16 x i8> splat (i8 32), <16 x i8> zeroinitializer
  %9 = select <16 x i1> %7, <16 x i8> splat (i8 32), <16 x i8> zeroinitializer
  %10 = add <16 x i8> %8, %wide.load
  %11 = add <16 x i8> %9, %wide.load190
  store <16 x i8> %10, ptr %2, align 16, !tbaa !14
  store <16 x i8> %11, ptr %3, align 16, !tbaa !14
  %index.next191 = add nuw i64 %index189, 32
  %12 = icmp eq i64 %index.next191, 4096
  br i1 %12, label %for.cond.cleanup12, label %vector.body188, !llvm.loop !15

for.body5:                                        ; preds = %for.body5, %for.cond2.preheader
  %indvars.iv = phi i64 [ 0, %for.cond2.preheader ], [ %indvars.iv.next.1, %for.body5 ]
  %state.1137 = phi i32 [ %state.0157, %for.cond2.preheader ], [ %add.1, %for.body5 ]
  %mul = mul i32 %state.1137, 1664525
  %add = add i32 %mul, 1013904223
  %div = udiv i32 %add, 477218589
  %idxprom = zext nneg i32 %div to i64
  %arrayidx6 = getelementptr inbounds nuw i8, ptr @.str, i64 %idxprom
  %13 = load i8, ptr %arrayidx6, align 1, !tbaa !14
  %arrayidx8 = getelementptr inbounds nuw i8, ptr @main.text, i64 %indvars.iv
  store i8 %13, ptr %arrayidx8, align 2, !tbaa !14
  %mul.1 = mul i32 %add, 1664525
  %add.1 = add i32 %mul.1, 1013904223
  %div.1 = udiv i32 %add.1, 477218589
  %idxprom.1 = zext nneg i32 %div.1 to i64
  %arrayidx6.1 = getelementptr inbounds nuw i8, ptr @.str, i64 %idxprom.1
  %14 = load i8, ptr %arrayidx6.1, align 1, !tbaa !14
  %15 = getelementptr inbounds nuw i8, ptr @main.text, i64 %indvars.iv
  %arrayidx8.1 = getelementptr inbounds nuw i8, ptr %15, i64 1
  store i8 %14, ptr %arrayidx8.1, align 1, !tbaa !14
  %indvars.iv.next.1 = add nuw nsw i64 %indvars.iv, 2
  %exitcond.not.1 = icmp eq i64 %indvars.iv.next.1, 4096
  br i1 %exitcond.not.1, label %vector.body188, label %for.body5, !llvm.loop !19

for.cond.cleanup12:                               ; preds = %vector.body188
  call void @llvm.lifetime.start.p0(ptr nonnull %table) #17
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 16 dereferenceable(512) %table, i8 0, i64 512, i1 false)
  call void @llvm.lifetime.start.p0(ptr nonnull %span) #17
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %span, ptr noundef nonnull align 8 dereferenceable(16) @__const.main.span, i64 16, i1 false)
  br label %for.body36

for.body36:                                       ; preds = %for.cond.cleanup12, %for.inc47
  %16 = phi i16 [ 0, %for.cond.cleanup12 ], [ %.sink, %for.inc47 ]
  %at.0.idx139 = phi i64 [ 0, %for.cond.cleanup12 ], [ %at.0.add, %for.inc47 ]
  %at.0.ptr140 = getelementptr inbounds nuw i8, ptr @main.text, i64 %at.0.idx139
  %17 = load i8, ptr %at.0.ptr140, align 1, !tbaa !14
  switch i8 %17, label %sw.default [
    i8 32, label %sw.bb
    i8 44, label %sw.bb
    i8 46, label %sw.bb
    i8 10, label %sw.bb
  ]

sw.bb:                                            ; preds = %for.body36, %for.body36, %for.body36, %for.body36
  %tobool.not = icmp eq i16 %16, 0
  br i1 %tobool.not, label %if.end, label %if.then

if.then:                                          ; preds = %sw.bb
  call fastcc void @add(ptr noundef %table, ptr noundef %span)
  br label %if.end

if.end:                                           ; preds = %if.then, %sw.bb
  %add.ptr = getelementptr inbounds nuw i8, ptr %at.0.ptr140, i64 1
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %.compoundliteral.sroa.3.0.span.sroa_idx, i8 0, i64 6, i1 false)
  store ptr %add.ptr, ptr %span, align 8, !tbaa !8
  br label %for.inc47

sw.default:                                       ; preds = %for.body36
  %cmp41 = icmp slt i16 %16, 11
  %conv42 = zext i1 %cmp41 to i16
  %add45 = add i16 %16, %conv42
  br label %for.inc47

for.inc47:                                        ; preds = %if.end, %sw.default
  %.sink = phi i16 [ 0, %if.end ], [ %add45, %sw.default ]
  store i16 %.sink, ptr %length, align 8, !tbaa !20
  %at.0.add = add nuw nsw i64 %at.0.idx139, 1
  %exitcond164.not = icmp eq i64 %at.0.add, 4096
  br i1 %exitcond164.not, label %for.body54, label %for.body36, !llvm.loop !22

for.cond.cleanup53:                               ; preds = %for.cond.cleanup59
  %conv71 = sext i32 %words.1.lcssa to i64
  tail call void @qsort(ptr noundef nonnull @main.ranked, i64 noundef %conv71, i64 noundef 24, ptr noundef nonnull @by_count) #17
  %cmp74149 = icmp sgt i32 %words.1.lcssa, 0
  br i1 %cmp74149, label %for.body77.lr.ph, label %for.cond.cleanup93

for.body77.lr.ph:                                 ; preds = %for.cond.cleanup53
  %conv82 = sitofp i32 %total.1.lcssa to float
  %wide.trip.count = zext nneg i32 %words.1.lcssa to i64
  %min.iters.check = icmp ult i32 %words.1.lcssa, 5
  br i1 %min.iters.check, label %for.body77.preheader, label %vector.ph

for.body77.preheader:                             ; preds = %vector.body, %for.body77.lr.ph
  %indvars.iv172.ph = phi i64 [ 0, %for.body77.lr.ph ], [ %n.vec, %vector.body ]
  br label %for.body77

vector.ph:                                        ; preds = %for.body77.lr.ph
  %n.mod.vf = and i64 %wide.trip.count, 3
  %18 = icmp eq i64 %n.mod.vf, 0
  %19 = select i1 %18, i64 4, i64 %n.mod.vf
  %n.vec = sub nsw i64 %wide.trip.count, %19
  %broadcast.splatinsert = insertelement <4 x float> poison, float %conv82, i64 0
  %broadcast.splat = shufflevector <4 x float> %broadcast.splatinsert, <4 x float> poison, <4 x i32> zeroinitializer
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %20 = getelementptr inbounds nuw %struct.Word, ptr @main.ranked, i64 %index
  %21 = getelementptr inbounds nuw %struct.Word, ptr @main.ranked, i64 %index
  %22 = getelementptr inbounds nuw %struct.Word, ptr @main.ranked, i64 %index
  %23 = getelementptr inbounds nuw %struct.Word, ptr @main.ranked, i64 %index
  %24 = getelementptr inbounds nuw i8, ptr %20, i64 8
  %25 = getelementptr inbounds nuw i8, ptr %21, i64 32
  %26 = getelementptr inbounds nuw i8, ptr %22, i64 56
  %27 = getelementptr inbounds nuw i8, ptr %23, i64 80
  %28 = load i32, ptr %24, align 8, !tbaa !11
  %29 = load i32, ptr %25, align 16, !tbaa !11
  %30 = load i32, ptr %26, align 8, !tbaa !11
  %31 = load i32, ptr %27, align 16, !tbaa !11
  %32 = insertelement <4 x i32> poison, i32 %28, i64 0
  %33 = insertelement <4 x i32> %32, i32 %29, i64 1
  %34 = insertelement <4 x i32> %33, i32 %30, i64 2
  %35 = insertelement <4 x i32> %34, i32 %31, i64 3
  %36 = sitofp <4 x i32> %35 to <4 x float>
  %37 = fdiv <4 x float> %36, %broadcast.splat
  %38 = getelementptr inbounds nuw float, ptr @main.shares, i64 %index
  store <4 x float> %37, ptr %38, align 16, !tbaa !23
  %index.next = add nuw i64 %index, 4
  %39 = icmp eq i64 %index.next, %n.vec
  br i1 %39, label %for.body77.preheader, label %vector.body, !llvm.loop !25

for.body54:                                       ; preds = %for.inc47, %for.cond.cleanup59
  %indvars.iv168 = phi i64 [ %indvars.iv.next169, %for.cond.cleanup59 ], [ 0, %for.inc47 ]
  %total.0147 = phi i32 [ %total.1.lcssa, %for.cond.cleanup59 ], [ 0, %for.inc47 ]
  %words.0146 = phi i32 [ %words.1.lcssa, %for.cond.cleanup59 ], [ 0, %for.inc47 ]
  %arrayidx56 = getelementptr inbounds nuw ptr, ptr %table, i64 %indvars.iv168
  %40 = load ptr, ptr %arrayidx56, align 8, !tbaa !26
  %tobool58.not141 = icmp eq ptr %40, null
  br i1 %tobool58.not141, label %for.cond.cleanup59, label %for.body60.preheader

for.body60.preheader:                             ; preds = %for.body54
  %41 = sext i32 %words.0146 to i64
  br label %for.body60

for.cond.cleanup59.loopexit:                      ; preds = %for.body60
  %42 = trunc nsw i64 %indvars.iv.next166 to i32
  br label %for.cond.cleanup59

for.cond.cleanup59:                               ; preds = %for.cond.cleanup59.loopexit, %for.body54
  %words.1.lcssa = phi i32 [ %words.0146, %for.body54 ], [ %42, %for.cond.cleanup59.loopexit ]
  %total.1.lcssa = phi i32 [ %total.0147, %for.body54 ], [ %add65, %for.cond.cleanup59.loopexit ]
  %indvars.iv.next169 = add nuw nsw i64 %indvars.iv168, 1
  %exitcond171.not = icmp eq i64 %indvars.iv.next169, 64
  br i1 %exitcond171.not, label %for.cond.cleanup53, label %for.body54, !llvm.loop !27

for.body60:                                       ; preds = %for.body60.preheader, %for.body60
  %indvars.iv165 = phi i64 [ %41, %for.body60.preheader ], [ %indvars.iv.next166, %for.body60 ]
  %word.0144 = phi ptr [ %40, %for.body60.preheader ], [ %43, %for.body60 ]
  %total.1143 = phi i32 [ %total.0147, %for.body60.preheader ], [ %add65, %for.body60 ]
  %43 = load ptr, ptr %word.0144, align 8, !tbaa !28
  %indvars.iv.next166 = add nsw i64 %indvars.iv165, 1
  %arrayidx64 = getelementptr inbounds %struct.Word, ptr @main.ranked, i64 %indvars.iv165
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %arrayidx64, ptr noundef nonnull align 8 dereferenceable(24) %word.0144, i64 24, i1 false), !tbaa.struct !29
  %count = getelementptr inbounds nuw i8, ptr %word.0144, i64 8
  %44 = load i32, ptr %count, align 8, !tbaa !11
  %add65 = add nsw i32 %44, %total.1143
  tail call void @free(ptr noundef nonnull %word.0144) #17
  %tobool58.not = icmp eq ptr %43, null
  br i1 %tobool58.not, label %for.cond.cleanup59.loopexit, label %for.body60, !llvm.loop !30

for.body94.preheader:                             ; preds = %for.body77
  %wide.trip.count181 = zext nneg i32 %words.1.lcssa to i64
  br label %for.body94

for.body77:                                       ; preds = %for.body77.preheader, %for.body77
  %indvars.iv172 = phi i64 [ %indvars.iv.next173, %for.body77 ], [ %indvars.iv172.ph, %for.body77.preheader ]
  %arrayidx79 = getelementptr inbounds nuw %struct.Word, ptr @main.ranked, i64 %indvars.iv172
  %count80 = getelementptr inbounds nuw i8, ptr %arrayidx79, i64 8
  %45 = load i32, ptr %count80, align 8, !tbaa !11
  %conv81 = sitofp i32 %45 to float
  %div83 = fdiv float %conv81, %conv82
  %arrayidx85 = getelementptr inbounds nuw float, ptr @main.shares, i64 %indvars.iv172
  store float %div83, ptr %arrayidx85, align 4, !tbaa !23
  %indvars.iv.next173 = add nuw nsw i64 %indvars.iv172, 1
  %exitcond176.not = icmp eq i64 %indvars.iv.next173, %wide.trip.count
  br i1 %exitcond176.not, label %for.body94.preheader, label %for.body77, !llvm.loop !31

for.cond.cleanup93:                               ; preds = %for.body94, %for.cond.cleanup53
  %entropy.1.lcssa = phi double [ 0.000000e+00, %for.cond.cleanup53 ], [ %47, %for.body94 ]
  call void @llvm.lifetime.end.p0(ptr nonnull %span) #17
  call void @llvm.lifetime.end.p0(ptr nonnull %table) #17
  %dec = add nsw i32 %round.0156, -1
  %cmp1 = icmp sgt i32 %round.0156, 1
  br i1 %cmp1, label %for.cond2.preheader, label %for.cond.cleanup, !llvm.loop !32

for.body94:                                       ; preds = %for.body94.preheader, %for.body94
  %indvars.iv177 = phi i64 [ 0, %for.body94.preheader ], [ %indvars.iv.next178, %for.body94 ]
  %entropy.1152 = phi double [ 0.000000e+00, %for.body94.preheader ], [ %47, %for.body94 ]
  %arrayidx96 = getelementptr inbounds nuw float, ptr @main.shares, i64 %indvars.iv177
  %46 = load float, ptr %arrayidx96, align 4, !tbaa !23
  %conv97 = fpext float %46 to double
  %call101 = tail call double @log2(double noundef %conv97) #17, !tbaa !4
  %neg = fneg double %conv97
  %47 = tail call double @llvm.fmuladd.f64(double %neg, double %call101, double %entropy.1152)
  %indvars.iv.next178 = add nuw nsw i64 %indvars.iv177, 1
  %exitcond182.not = icmp eq i64 %indvars.iv.next178, %wide.trip.count181
  br i1 %exitcond182.not, label %for.cond.cleanup93, label %for.body94, !llvm.loop !33
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #3

; Function Attrs: nofree noinline nounwind memory(readwrite, target_mem0: none, target_mem1: none) uwtable
define internal fastcc void @add(ptr noundef nonnull captures(none) %table, ptr noundef nonnull readonly captures(none) %span) unnamed_addr #4 {
entry:
  %0 = load ptr, ptr %span, align 8
  %1 = getelementptr inbounds nuw i8, ptr %span, i64 8
  %2 = load i16, ptr %1, align 8
  %cmp11.i = icmp sgt i16 %2, 0
  br i1 %cmp11.i, label %for.body.preheader.i, label %hash.exit

for.body.preheader.i:                             ; preds = %entry
  %conv.i = zext nneg i16 %2 to i64
  %xtraiter = and i64 %conv.i, 3
  %3 = icmp ult i16 %2, 4
  br i1 %3, label %for.body.i.epil.preheader, label %for.body.preheader.i.new

for.body.preheader.i.new:                         ; preds = %for.body.preheader.i
  %unroll_iter = and i64 %conv.i, 32764
  br label %for.body.i

for.cond.cleanup.loopexit.i.unr-lcssa:            ; preds = %for.body.i
  %lcmp.mod.not = icmp eq i64 %xtraiter, 0
  br i1 %lcmp.mod.not, label %for.cond.cleanup.loopexit.i, label %for.body.i.epil.preheader

for.body.i.epil.preheader:                        ; preds = %for.cond.cleanup.loopexit.i.unr-lcssa, %for.body.preheader.i
  %indvars.iv.i.epil.init = phi i64 [ 0, %for.body.preheader.i ], [ %indvars.iv.next.i.3, %for.cond.cleanup.loopexit.i.unr-lcssa ]
  %h.012.i.epil.init = phi i64 [ -3750763034362895579, %for.body.preheader.i ], [ %mul.i.3, %for.cond.cleanup.loopexit.i.unr-lcssa ]
  %lcmp.mod44 = icmp ne i64 %xtraiter, 0
  tail call void @llvm.assume(i1 %lcmp.mod44)
  br label %for.body.i.epil

for.body.i.epil:                                  ; preds = %for.body.i.epil, %for.body.i.epil.preheader
  %indvars.iv.i.epil = phi i64 [ %indvars.iv.i.epil.init, %for.body.i.epil.preheader ], [ %indvars.iv.next.i.epil, %for.body.i.epil ]
  %h.012.i.epil = phi i64 [ %h.012.i.epil.init, %for.body.i.epil.preheader ], [ %mul.i.epil, %for.body.i.epil ]
  %epil.iter = phi i64 [ 0, %for.body.i.epil.preheader ], [ %epil.iter.next, %for.body.i.epil ]
  %or.i.epil = tail call i64 @llvm.fshl.i64(i64 %h.012.i.epil, i64 %h.012.i.epil, i64 5)
  %arrayidx.i.epil = getelementptr inbounds nuw i8, ptr %0, i64 %indvars.iv.i.epil
  %4 = load i8, ptr %arrayidx.i.epil, align 1, !tbaa !14
  %conv2.i.epil = sext i8 %4 to i64
  %xor.i.epil = xor i64 %or.i.epil, %conv2.i.epil
  %mul.i.epil = mul i64 %xor.i.epil, 1099511628211
  %indvars.iv.next.i.epil = add nuw nsw i64 %indvars.iv.i.epil, 1
  %epil.iter.next = add i64 %epil.iter, 1
  %epil.iter.cmp.not = icmp eq i64 %epil.iter.next, %xtraiter
  br i1 %epil.iter.cmp.not, label %for.cond.cleanup.loopexit.i, label %for.body.i.epil, !llvm.loop !34

for.cond.cleanup.loopexit.i:                      ; preds = %for.body.i.epil, %for.cond.cleanup.loopexit.i.unr-lcssa
  %mul.i.lcssa = phi i64 [ %mul.i.3, %for.cond.cleanup.loopexit.i.unr-lcssa ], [ %mul.i.epil, %for.body.i.epil ]
  %5 = lshr i64 %mul.i.lcssa, 58
  br label %hash.exit

for.body.i:                                       ; preds = %for.body.i, %for.body.preheader.i.new
  %indvars.iv.i = phi i64 [ 0, %for.body.preheader.i.new ], [ %indvars.iv.next.i.3, %for.body.i ]
  %h.012.i = phi i64 [ -3750763034362895579, %for.body.preheader.i.new ], [ %mul.i.3, %for.body.i ]
  %niter = phi i64 [ 0, %for.body.preheader.i.new ], [ %niter.next.3, %for.body.i ]
  %or.i = tail call i64 @llvm.fshl.i64(i64 %h.012.i, i64 %h.012.i, i64 5)
  %arrayidx.i = getelementptr inbounds nuw i8, ptr %0, i64 %indvars.iv.i
  %6 = load i8, ptr %arrayidx.i, align 1, !tbaa !14
  %conv2.i = sext i8 %6 to i64
  %xor.i = xor i64 %or.i, %conv2.i
  %mul.i = mul i64 %xor.i, 1099511628211
  %or.i.1 = tail call i64 @llvm.fshl.i64(i64 %mul.i, i64 %mul.i, i64 5)
  %7 = getelementptr inbounds nuw i8, ptr %0, i64 %indvars.iv.i
  %arrayidx.i.1 = getelementptr inbounds nuw i8, ptr %7, i64 1
  %8 = load i8, ptr %arrayidx.i.1, align 1, !tbaa !14
  %conv2.i.1 = sext i8 %8 to i64
  %xor.i.1 = xor i64 %or.i.1, %conv2.i.1
  %mul.i.1 = mul i64 %xor.i.1, 1099511628211
  %or.i.2 = tail call i64 @llvm.fshl.i64(i64 %mul.i.1, i64 %mul.i.1, i64 5)
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 %indvars.iv.i
  %arrayidx.i.2 = getelementptr inbounds nuw i8, ptr %9, i64 2
  %10 = load i8, ptr %arrayidx.i.2, align 1, !tbaa !14
  %conv2.i.2 = sext i8 %10 to i64
  %xor.i.2 = xor i64 %or.i.2, %conv2.i.2
  %mul.i.2 = mul i64 %xor.i.2, 1099511628211
  %or.i.3 = tail call i64 @llvm.fshl.i64(i64 %mul.i.2, i64 %mul.i.2, i64 5)
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 %indvars.iv.i
  %arrayidx.i.3 = getelementptr inbounds nuw i8, ptr %11, i64 3
  %12 = load i8, ptr %arrayidx.i.3, align 1, !tbaa !14
  %conv2.i.3 = sext i8 %12 to i64
  %xor.i.3 = xor i64 %or.i.3, %conv2.i.3
  %mul.i.3 = mul i64 %xor.i.3, 1099511628211
  %indvars.iv.next.i.3 = add nuw nsw i64 %indvars.iv.i, 4
  %niter.next.3 = add i64 %niter, 4
  %niter.ncmp.3 = icmp eq i64 %niter.next.3, %unroll_iter
  br i1 %niter.ncmp.3, label %for.cond.cleanup.loopexit.i.unr-lcssa, label %for.body.i, !llvm.loop !36

hash.exit:                                        ; preds = %entry, %for.cond.cleanup.loopexit.i
  %h.0.lcssa.i = phi i64 [ 50, %entry ], [ %5, %for.cond.cleanup.loopexit.i ]
  %arrayidx = getelementptr inbounds nuw ptr, ptr %table, i64 %h.0.lcssa.i
  %13 = load ptr, ptr %arrayidx, align 8, !tbaa !26
  %tobool.not33 = icmp eq ptr %13, null
  %.pre37 = sext i16 %2 to i64
  br i1 %tobool.not33, label %if.then10, label %for.body

for.body:                                         ; preds = %hash.exit, %for.inc
  %14 = phi ptr [ %15, %for.inc ], [ %13, %hash.exit ]
  %letters = getelementptr inbounds nuw i8, ptr %14, i64 12
  %call1 = tail call i64 @strlen(ptr noundef nonnull dereferenceable(1) %letters) #18
  %cmp = icmp eq i64 %call1, %.pre37
  br i1 %cmp, label %land.lhs.true, label %for.inc

land.lhs.true:                                    ; preds = %for.body
  %bcmp = tail call i32 @bcmp(ptr nonnull %letters, ptr %0, i64 %.pre37)
  %tobool8.not = icmp eq i32 %bcmp, 0
  br i1 %tobool8.not, label %if.end17, label %for.inc

for.inc:                                          ; preds = %for.body, %land.lhs.true
  %15 = load ptr, ptr %14, align 8, !tbaa !26
  %tobool.not = icmp eq ptr %15, null
  br i1 %tobool.not, label %if.then10, label %for.body, !llvm.loop !37

if.then10:                                        ; preds = %for.inc, %hash.exit
  %link.0.lcssa = phi ptr [ %arrayidx, %hash.exit ], [ %14, %for.inc ]
  %call11 = tail call noalias dereferenceable_or_null(24) ptr @malloc(i64 noundef 24) #19
  store ptr %call11, ptr %link.0.lcssa, align 8, !tbaa !26
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %call11, i8 0, i64 24, i1 false)
  %16 = load ptr, ptr %link.0.lcssa, align 8, !tbaa !26
  %letters12 = getelementptr inbounds nuw i8, ptr %16, i64 12
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 4 %letters12, ptr align 1 %0, i64 %.pre37, i1 false)
  %.pre = load ptr, ptr %link.0.lcssa, align 8, !tbaa !26
  br label %if.end17

if.end17:                                         ; preds = %land.lhs.true, %if.then10
  %17 = phi ptr [ %.pre, %if.then10 ], [ %14, %land.lhs.true ]
  %count = getelementptr inbounds nuw i8, ptr %17, i64 8
  %18 = load i32, ptr %count, align 8, !tbaa !11
  %inc = add nsw i32 %18, 1
  store i32 %inc, ptr %count, align 8, !tbaa !11
  ret void
}

; Function Attrs: mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @free(ptr allocptr noundef captures(none)) local_unnamed_addr #5

; Function Attrs: nofree
declare void @qsort(ptr noundef, i64 noundef, i64 noundef, ptr noundef captures(none)) local_unnamed_addr #6

; Function Attrs: mustprogress nofree norecurse nounwind willreturn memory(argmem: read) uwtable
define internal i32 @by_count(ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) #7 {
entry:
  %count = getelementptr inbounds nuw i8, ptr %a, i64 8
  %0 = load i32, ptr %count, align 8, !tbaa !11
  %count1 = getelementptr inbounds nuw i8, ptr %b, i64 8
  %1 = load i32, ptr %count1, align 8, !tbaa !11
  %cmp.not = icmp eq i32 %0, %1
  br i1 %cmp.not, label %cond.false, label %cond.true

cond.true:                                        ; preds = %entry
  %sub = sub nsw i32 %1, %0
  br label %cond.end

cond.false:                                       ; preds = %entry
  %letters = getelementptr inbounds nuw i8, ptr %a, i64 12
  %letters4 = getelementptr inbounds nuw i8, ptr %b, i64 12
  %call = tail call i32 @strcmp(ptr noundef nonnull dereferenceable(1) %letters, ptr noundef nonnull dereferenceable(1) %letters4) #18
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %sub, %cond.true ], [ %call, %cond.false ]
  ret i32 %cond
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare double @log2(double noundef) local_unnamed_addr #8

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #9

; Function Attrs: nofree nounwind
declare noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #10

; Function Attrs: mustprogress nocallback nofree nounwind willreturn
declare i64 @strtol(ptr noundef readonly, ptr noundef captures(none), i32 noundef) local_unnamed_addr #11

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: read)
declare i64 @strlen(ptr noundef captures(none)) local_unnamed_addr #12

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite)
declare noalias noundef ptr @malloc(i64 noundef) local_unnamed_addr #13

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: read)
declare i32 @strcmp(ptr noundef captures(none), ptr noundef captures(none)) local_unnamed_addr #12

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: read)
declare i32 @bcmp(ptr captures(none), ptr captures(none), i64) local_unnamed_addr #14

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.fshl.i64(i64, i64, i64) #15

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #16

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nofree noinline nounwind memory(readwrite, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress nofree norecurse nounwind willreturn memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { mustprogress nocallback nofree nounwind willreturn memory(errnomem: write) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #10 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #11 = { mustprogress nocallback nofree nounwind willreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #12 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #13 = { mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #14 = { nocallback nofree nounwind willreturn memory(argmem: read) }
attributes #15 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #16 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #17 = { nounwind }
attributes #18 = { nounwind willreturn memory(read) }
attributes #19 = { nounwind allocsize(0) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"p1 omnipotent char", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = !{!12, !5, i64 8}
!12 = !{!"Word", !13, i64 0, !5, i64 8, !6, i64 12}
!13 = !{!"p1 _ZTS4Word", !10, i64 0}
!14 = !{!6, !6, i64 0}
!15 = distinct !{!15, !16, !17, !18}
!16 = !{!"llvm.loop.mustprogress"}
!17 = !{!"llvm.loop.isvectorized", i32 1}
!18 = !{!"llvm.loop.unroll.runtime.disable"}
!19 = distinct !{!19, !16}
!20 = !{!21, !21, i64 0}
!21 = !{!"short", !6, i64 0}
!22 = distinct !{!22, !16}
!23 = !{!24, !24, i64 0}
!24 = !{!"float", !6, i64 0}
!25 = distinct !{!25, !16, !17, !18}
!26 = !{!13, !13, i64 0}
!27 = distinct !{!27, !16}
!28 = !{!12, !13, i64 0}
!29 = !{i64 0, i64 8, !26, i64 8, i64 4, !4, i64 12, i64 12, !14}
!30 = distinct !{!30, !16}
!31 = distinct !{!31, !16, !18, !17}
!32 = distinct !{!32, !16}
!33 = distinct !{!33, !16}
!34 = distinct !{!34, !35}
!35 = !{!"llvm.loop.unroll.disable"}
!36 = distinct !{!36, !16}
!37 = distinct !{!37, !16}
