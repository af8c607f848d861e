; ModuleID = 'life.c'
source_filename = "life.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Board = type { [32 x [32 x i8]] }

@.str = private unnamed_addr constant [35 x i8] c"%.1f%% alive after %d generations\0A\00", align 1

; Function Attrs: nounwind uwtable
define dso_local i32 @neighbours(ptr noundef %board, i32 noundef %row, i32 noundef %column) #0 {
entry:
  %board.addr = alloca ptr, align 8
  %row.addr = alloca i32, align 4
  %column.addr = alloca i32, align 4
  %count = alloca i32, align 4
  %i = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %j = alloca i32, align 4
  store ptr %board, ptr %board.addr, align 8, !tbaa !8
  store i32 %row, ptr %row.addr, align 4, !tbaa !4
  store i32 %column, ptr %column.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %count) #7
  %0 = load ptr, ptr %board.addr, align 8, !tbaa !8
  %cells = getelementptr inbounds nuw %struct.Board, ptr %0, i32 0, i32 0
  %1 = load i32, ptr %row.addr, align 4, !tbaa !4
  %idxprom = sext i32 %1 to i64
  %arrayidx = getelementptr inbounds [32 x [32 x i8]], ptr %cells, i64 0, i64 %idxprom
  %2 = load i32, ptr %column.addr, align 4, !tbaa !4
  %idxprom1 = sext i32 %2 to i64
  %arrayidx2 = getelementptr inbounds [32 x i8], ptr %arrayidx, i64 0, i64 %idxprom1
  %3 = load i8, ptr %arrayidx2, align 1, !tbaa !10
  %conv = zext i8 %3 to i32
  %sub = sub nsw i32 0, %conv
  store i32 %sub, ptr %count, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %i) #7
  store i32 -1, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc18, %entry
  %4 = load i32, ptr %i, align 4, !tbaa !4
  %cmp = icmp sle i32 %4, 1
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %i) #7
  br label %for.end20

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %j) #7
  store i32 -1, ptr %j, align 4, !tbaa !4
  br label %for.cond4

for.cond4:                                        ; preds = %for.inc, %for.body
  %5 = load i32, ptr %j, align 4, !tbaa !4
  %cmp5 = icmp sle i32 %5, 1
  br i1 %cmp5, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup7:                                ; preds = %for.cond4
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %j) #7
  br label %for.end

for.body8:                                        ; preds = %for.cond4
  %6 = load ptr, ptr %board.addr, align 8, !tbaa !8
  %cells9 = getelementptr inbounds nuw %struct.Board, ptr %6, i32 0, i32 0
  %7 = load i32, ptr %row.addr, align 4, !tbaa !4
  %8 = load i32, ptr %i, align 4, !tbaa !4
  %add = add nsw i32 %7, %8
  %call = call i32 @wrap(i32 noundef %add)
  %idxprom10 = sext i32 %call to i64
  %arrayidx11 = getelementptr inbounds [32 x [32 x i8]], ptr %cells9, i64 0, i64 %idxprom10
  %9 = load i32, ptr %column.addr, align 4, !tbaa !4
  %10 = load i32, ptr %j, align 4, !tbaa !4
  %add12 = add nsw i32 %9, %10
  %call13 = call i32 @wrap(i32 noundef %add12)
  %idxprom14 = sext i32 %call13 to i64
  %arrayidx15 = getelementptr inbounds [32 x i8], ptr %arrayidx11, i64 0, i64 %idxprom14
  %11 = load i8, ptr %arrayidx15, align 1, !tbaa !10
  %conv16 = zext i8 %11 to i32
  %12 = load i32, ptr %count, align 4, !tbaa !4
  %add17 = add nsw i32 %12, %conv16
  store i32 %add17, ptr %count, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body8
  %13 = load i32, ptr %j, align 4, !tbaa !4
  %inc = add nsw i32 %13, 1
  store i32 %inc, ptr %j, align 4, !tbaa !4
  br label %for.cond4, !llvm.loop !11

for.end:                                          ; preds = %for.cond.cleanup7
  br label %for.inc18

for.inc18:                                        ; preds = %for.end
  %14 = load i32, ptr %i, align 4, !tbaa !4
  %inc19 = add nsw i32 %14, 1
  store i32 %inc19, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !13

for.end20:                                        ; preds = %for.cond.cleanup
  %15 = load i32, ptr %count, align 4, !tbaa !4
  store i32 1, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %count) #7
  ret i32 %15
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal i32 @wrap(i32 noundef %i) #0 {
entry:
  %i.addr = alloca i32, align 4
  store i32 %i, ptr %i.addr, align 4, !tbaa !4
  %0 = load i32, ptr %i.addr, align 4, !tbaa !4
  %cmp = icmp slt i32 %0, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %i.addr, align 4, !tbaa !4
  %add = add nsw i32 %1, 32
  br label %cond.end4

cond.false:                                       ; preds = %entry
  %2 = load i32, ptr %i.addr, align 4, !tbaa !4
  %cmp1 = icmp sge i32 %2, 32
  br i1 %cmp1, label %cond.true2, label %cond.false3

cond.true2:                                       ; preds = %cond.false
  %3 = load i32, ptr %i.addr, align 4, !tbaa !4
  %sub = sub nsw i32 %3, 32
  br label %cond.end

cond.false3:                                      ; preds = %cond.false
  %4 = load i32, ptr %i.addr, align 4, !tbaa !4
  br label %cond.end

cond.end:                                         ; preds = %cond.false3, %cond.true2
  %cond = phi i32 [ %sub, %cond.true2 ], [ %4, %cond.false3 ]
  br label %cond.end4

cond.end4:                                        ; preds = %cond.end, %cond.true
  %cond5 = phi i32 [ %add, %cond.true ], [ %cond, %cond.end ]
  ret i32 %cond5
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local void @step(ptr noundef %board) #0 {
entry:
  %board.addr = alloca ptr, align 8
  %next = alloca %struct.Board, align 1
  %row = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %column = alloca i32, align 4
  %count = alloca i32, align 4
  store ptr %board, ptr %board.addr, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %next) #7
  call void @llvm.lifetime.start.p0(ptr %row) #7
  store i32 0, ptr %row, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc15, %entry
  %0 = load i32, ptr %row, align 4, !tbaa !4
  %cmp = icmp slt i32 %0, 32
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %row) #7
  br label %for.end17

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %column) #7
  store i32 0, ptr %column, align 4, !tbaa !4
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %1 = load i32, ptr %column, align 4, !tbaa !4
  %cmp2 = icmp slt i32 %1, 32
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %column) #7
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  call void @llvm.lifetime.start.p0(ptr %count) #7
  %2 = load ptr, ptr %board.addr, align 8, !tbaa !8
  %3 = load i32, ptr %row, align 4, !tbaa !4
  %4 = load i32, ptr %column, align 4, !tbaa !4
  %call = call i32 @neighbours(ptr noundef %2, i32 noundef %3, i32 noundef %4)
  store i32 %call, ptr %count, align 4, !tbaa !4
  %5 = load i32, ptr %count, align 4, !tbaa !4
  %cmp5 = icmp eq i32 %5, 3
  br i1 %cmp5, label %lor.end, label %lor.rhs

lor.rhs:                                          ; preds = %for.body4
  %6 = load i32, ptr %count, align 4, !tbaa !4
  %cmp6 = icmp eq i32 %6, 2
  br i1 %cmp6, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %lor.rhs
  %7 = load ptr, ptr %board.addr, align 8, !tbaa !8
  %cells = getelementptr inbounds nuw %struct.Board, ptr %7, i32 0, i32 0
  %8 = load i32, ptr %row, align 4, !tbaa !4
  %idxprom = sext i32 %8 to i64
  %arrayidx = getelementptr inbounds [32 x [32 x i8]], ptr %cells, i64 0, i64 %idxprom
  %9 = load i32, ptr %column, align 4, !tbaa !4
  %idxprom7 = sext i32 %9 to i64
  %arrayidx8 = getelementptr inbounds [32 x i8], ptr %arrayidx, i64 0, i64 %idxprom7
  %10 = load i8, ptr %arrayidx8, align 1, !tbaa !10
  %conv = zext i8 %10 to i32
  %tobool = icmp ne i32 %conv, 0
  br label %land.end

land.end:                                         ; preds = %land.rhs, %lor.rhs
  %11 = phi i1 [ false, %lor.rhs ], [ %tobool, %land.rhs ]
  br label %lor.end

lor.end:                                          ; preds = %land.end, %for.body4
  %12 = phi i1 [ true, %for.body4 ], [ %11, %land.end ]
  %lor.ext = zext i1 %12 to i32
  %conv9 = trunc i32 %lor.ext to i8
  %cells10 = getelementptr inbounds nuw %struct.Board, ptr %next, i32 0, i32 0
  %13 = load i32, ptr %row, align 4, !tbaa !4
  %idxprom11 = sext i32 %13 to i64
  %arrayidx12 = getelementptr inbounds [32 x [32 x i8]], ptr %cells10, i64 0, i64 %idxprom11
  %14 = load i32, ptr %column, align 4, !tbaa !4
  %idxprom13 = sext i32 %14 to i64
  %arrayidx14 = getelementptr inbounds [32 x i8], ptr %arrayidx12, i64 0, i64 %idxprom13
  store i8 %conv9, ptr %arrayidx14, align 1, !tbaa !10
  call void @llvm.lifetime.end.p0(ptr %count) #7
  br label %for.inc

for.inc:                                          ; preds = %lor.end
  %15 = load i32, ptr %column, align 4, !tbaa !4
  %inc = add nsw i32 %15, 1
  store i32 %inc, ptr %column, align 4, !tbaa !4
  br label %for.cond1, !llvm.loop !14

for.end:                                          ; preds = %for.cond.cleanup3
  br label %for.inc15

for.inc15:                                        ; preds = %for.end
  %16 = load i32, ptr %row, align 4, !tbaa !4
  %inc16 = add nsw i32 %16, 1
  store i32 %inc16, ptr %row, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !15

for.end17:                                        ; preds = %for.cond.cleanup
  %17 = load ptr, ptr %board.addr, align 8, !tbaa !8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %17, ptr align 1 %next, i64 1024, i1 false)
  call void @llvm.lifetime.end.p0(ptr %next) #7
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: nounwind uwtable
define dso_local double @density(ptr noundef %board) #0 {
entry:
  %board.addr = alloca ptr, align 8
  %alive = alloca i32, align 4
  %row = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %column = alloca i32, align 4
  store ptr %board, ptr %board.addr, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %alive) #7
  store i32 0, ptr %alive, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %row) #7
  store i32 0, ptr %row, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc7, %entry
  %0 = load i32, ptr %row, align 4, !tbaa !4
  %cmp = icmp slt i32 %0, 32
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %row) #7
  br label %for.end9

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %column) #7
  store i32 0, ptr %column, align 4, !tbaa !4
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %1 = load i32, ptr %column, align 4, !tbaa !4
  %cmp2 = icmp slt i32 %1, 32
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %column) #7
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %2 = load ptr, ptr %board.addr, align 8, !tbaa !8
  %cells = getelementptr inbounds nuw %struct.Board, ptr %2, i32 0, i32 0
  %3 = load i32, ptr %row, align 4, !tbaa !4
  %idxprom = sext i32 %3 to i64
  %arrayidx = getelementptr inbounds [32 x [32 x i8]], ptr %cells, i64 0, i64 %idxprom
  %4 = load i32, ptr %column, align 4, !tbaa !4
  %idxprom5 = sext i32 %4 to i64
  %arrayidx6 = getelementptr inbounds [32 x i8], ptr %arrayidx, i64 0, i64 %idxprom5
  %5 = load i8, ptr %arrayidx6, align 1, !tbaa !10
  %conv = zext i8 %5 to i32
  %6 = load i32, ptr %alive, align 4, !tbaa !4
  %add = add nsw i32 %6, %conv
  store i32 %add, ptr %alive, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %7 = load i32, ptr %column, align 4, !tbaa !4
  %inc = add nsw i32 %7, 1
  store i32 %inc, ptr %column, align 4, !tbaa !4
  br label %for.cond1, !llvm.loop !16

for.end:                                          ; preds = %for.cond.cleanup3
  br label %for.inc7

for.inc7:                                         ; preds = %for.end
  %8 = load i32, ptr %row, align 4, !tbaa !4
  %inc8 = add nsw i32 %8, 1
  store i32 %inc8, ptr %row, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !17

for.end9:                                         ; preds = %for.cond.cleanup
  %9 = load i32, ptr %alive, align 4, !tbaa !4
  %conv10 = sitofp i32 %9 to double
  %div = fdiv double %conv10, 1.024000e+03
  store i32 1, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %alive) #7
  ret double %div
}

; Function Attrs: nounwind uwtable
define dso_local i32 @main(i32 noundef %argc, ptr noundef %argv) #0 {
entry:
  %retval = alloca i32, align 4
  %argc.addr = alloca i32, align 4
  %argv.addr = alloca ptr, align 8
  %generations = alloca i32, align 4
  %board = alloca ptr, align 8
  %state = alloca i32, align 4
  %i = alloca i32, align 4
  %i6 = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  store i32 %argc, ptr %argc.addr, align 4, !tbaa !4
  store ptr %argv, ptr %argv.addr, align 8, !tbaa !18
  call void @llvm.lifetime.start.p0(ptr %generations) #7
  %0 = load i32, ptr %argc.addr, align 4, !tbaa !4
  %cmp = icmp sgt i32 %0, 1
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %1 = load ptr, ptr %argv.addr, align 8, !tbaa !18
  %arrayidx = getelementptr inbounds ptr, ptr %1, i64 1
  %2 = load ptr, ptr %arrayidx, align 8, !tbaa !21
  %call = call i32 @atoi(ptr noundef %2) #8
  br label %cond.end

cond.false:                                       ; preds = %entry
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %call, %cond.true ], [ 4, %cond.false ]
  store i32 %cond, ptr %generations, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %board) #7
  %call1 = call noalias ptr @malloc(i64 noundef 1024) #9
  store ptr %call1, ptr %board, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %state) #7
  store i32 1, ptr %state, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %i) #7
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %cond.end
  %3 = load i32, ptr %i, align 4, !tbaa !4
  %cmp2 = icmp slt i32 %3, 1024
  br i1 %cmp2, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #7
  br label %for.end

for.body:                                         ; preds = %for.cond
  %4 = load i32, ptr %state, align 4, !tbaa !4
  %mul = mul i32 %4, 1664525
  %add = add i32 %mul, 1013904223
  store i32 %add, ptr %state, align 4, !tbaa !4
  %5 = load i32, ptr %state, align 4, !tbaa !4
  %shr = lshr i32 %5, 31
  %conv = trunc i32 %shr to i8
  %6 = load ptr, ptr %board, align 8, !tbaa !8
  %cells = getelementptr inbounds nuw %struct.Board, ptr %6, i32 0, i32 0
  %7 = load i32, ptr %i, align 4, !tbaa !4
  %div = sdiv i32 %7, 32
  %idxprom = sext i32 %div to i64
  %arrayidx3 = getelementptr inbounds [32 x [32 x i8]], ptr %cells, i64 0, i64 %idxprom
  %8 = load i32, ptr %i, align 4, !tbaa !4
  %rem = srem i32 %8, 32
  %idxprom4 = sext i32 %rem to i64
  %arrayidx5 = getelementptr inbounds [32 x i8], ptr %arrayidx3, i64 0, i64 %idxprom4
  store i8 %conv, ptr %arrayidx5, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %9 = load i32, ptr %i, align 4, !tbaa !4
  %inc = add nsw i32 %9, 1
  store i32 %inc, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !23

for.end:                                          ; preds = %for.cond.cleanup
  call void @llvm.lifetime.start.p0(ptr %i6) #7
  store i32 0, ptr %i6, align 4, !tbaa !4
  br label %for.cond7

for.cond7:                                        ; preds = %for.inc12, %for.end
  %10 = load i32, ptr %i6, align 4, !tbaa !4
  %11 = load i32, ptr %generations, align 4, !tbaa !4
  %cmp8 = icmp slt i32 %10, %11
  br i1 %cmp8, label %for.body11, label %for.cond.cleanup10

for.cond.cleanup10:                               ; preds = %for.cond7
  call void @llvm.lifetime.end.p0(ptr %i6) #7
  br label %for.end14

for.body11:                                       ; preds = %for.cond7
  %12 = load ptr, ptr %board, align 8, !tbaa !8
  call void @step(ptr noundef %12)
  br label %for.inc12

for.inc12:                                        ; preds = %for.body11
  %13 = load i32, ptr %i6, align 4, !tbaa !4
  %inc13 = add nsw i32 %13, 1
  store i32 %inc13, ptr %i6, align 4, !tbaa !4
  br label %for.cond7, !llvm.loop !24

for.end14:                                        ; preds = %for.cond.cleanup10
  %14 = load ptr, ptr %board, align 8, !tbaa !8
  %call15 = call double @density(ptr noundef %14)
  %mul16 = fmul double 1.000000e+02, %call15
  %15 = load i32, ptr %generations, align 4, !tbaa !4
  %call17 = call i32 (ptr, ...) @printf(ptr noundef @.str, double noundef %mul16, i32 noundef %15)
  %16 = load ptr, ptr %board, align 8, !tbaa !8
  call void @free(ptr noundef %16) #7
  call void @llvm.lifetime.end.p0(ptr %state) #7
  call void @llvm.lifetime.end.p0(ptr %board) #7
  call void @llvm.lifetime.end.p0(ptr %generations) #7
  ret i32 0
}

; Function Attrs: inlinehint nounwind willreturn memory(read) uwtable
define available_externally i32 @atoi(ptr noundef nonnull %__nptr) #3 {
entry:
  %__nptr.addr = alloca ptr, align 8
  store ptr %__nptr, ptr %__nptr.addr, align 8, !tbaa !21
  %0 = load ptr, ptr %__nptr.addr, align 8, !tbaa !21
  %call = call i64 @strtol(ptr noundef %0, ptr noundef null, i32 noundef 10) #7
  %conv = trunc i64 %call to i32
  ret i32 %conv
}

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #4

declare i32 @printf(ptr noundef, ...) #5

; Function Attrs: nounwind
declare void @free(ptr noundef) #6

; Function Attrs: nounwind
declare i64 @strtol(ptr noundef, ptr noundef, i32 noundef) #6

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { inlinehint nounwind willreturn memory(read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind allocsize(0) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nounwind }
attributes #8 = { nounwind willreturn memory(read) }
attributes #9 = { nounwind allocsize(0) }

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
!9 = !{!"any pointer", !6, i64 0}
!10 = !{!6, !6, i64 0}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
!13 = distinct !{!13, !12}
!14 = distinct !{!14, !12}
!15 = distinct !{!15, !12}
!16 = distinct !{!16, !12}
!17 = distinct !{!17, !12}
!18 = !{!19, !19, i64 0}
!19 = !{!"p2 omnipotent char", !20, i64 0}
!20 = !{!"any p2 pointer", !9, i64 0}
!21 = !{!22, !22, i64 0}
!22 = !{!"p1 omnipotent char", !9, i64 0}
!23 = distinct !{!23, !12}
!24 = distinct !{!24, !12}
