; Spellings of earlier releases: typed pointers, old attributes and old intrinsics.
%node = type { %node*, i32 (i8*)* }

@n = global %node zeroinitializer
@b = global i8* bitcast (%node* @n to i8*)

define i32 @f(i8* nocapture %p, <2 x i32>* %v, i8 addrspace(1)** %q) argmemonly nounwind {
  %s = alloca i32
  %c = bitcast i32* %s to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %c)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %p, i64 4, i32 4, i1 false)
  %m = call <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>* %v, i32 8, <2 x i1> <i1 true, i1 false>, <2 x i32> undef)
  %r = call i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32> %m) readnone
  %z = call i32 @llvm.ctlz.i32(i32 %r)
  ret i32 %z
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>*, i32, <2 x i1>, <2 x i32>)
declare i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32>)
declare i32 @llvm.ctlz.i32(i32)
