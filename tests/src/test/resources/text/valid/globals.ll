; Every kind of global, constant and type.
source_filename = "glob\C3\A4ls.c"
target datalayout = "e-p:64:64-p1:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm ".globl \22x\22"

%pair = type { i32, %packed }
%packed = type <{ i8, double }>
%0 = type { ptr, [0 x i8] }
%hidden = type opaque

$group = comdat any
$large = comdat largest

@0 = private unnamed_addr constant [4 x i8] c"a\0A\5C\00", align 1
@"odd name" = internal global %pair { i32 -1, %packed <{ i8 1, double 0x7FF8000000000001 }> }
@large = weak_odr hidden global [2 x %0] zeroinitializer, section ".data.x", comdat, !note !0
@tls = thread_local(initialexec) global i129 -340282366920938463463374607431768211456
@far = external addrspace(1) externally_initialized global %hidden
@maybe = extern_weak global i8
@shared = common global i32 0, align 4, no_sanitize_address
@floats = constant { half, bfloat, float, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR7FC0, float 0x36A0000000000000, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@lanes = global { <2 x i8>, <4 x float>, <2 x ptr> } { <2 x i8> <i8 undef, i8 poison>, <4 x float> splat (float -0.0), <2 x ptr> <ptr null, ptr @0> }
@inner = global ptr getelementptr inbounds nuw inrange(-4, 8) (%pair, ptr @"odd name", i64 0, i32 1)
@gap = global i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @f to i64), i64 ptrtoint (ptr @gap to i64)) to i32)
@near = global ptr addrspacecast (ptr addrspace(1) @far to ptr)
@label = global ptr blockaddress(@f, %end)
@raw = global ptr no_cfi @f
@llvm.used = appending global [1 x ptr] [ptr @f], section "llvm.metadata"

@other = weak alias i8, getelementptr (i8, ptr @0, i64 1)
@chosen = ifunc void (), ptr @f

define linkonce_odr dso_local fastcc noundef ptr @f() local_unnamed_addr #0 comdat($group) align 16 gc "shadow-stack" prefix i32 1 {
  br label %end

end:
  ret ptr null
}

declare void @g(ptr byval(%pair) align 8, ptr captures(address, ret: provenance) initializes((0, 4), (8, 12)), i8 zeroext range(i8 -3, 7), float nofpclass(nan pinf), target("spirv.Image", i8, 1), ...)

attributes #0 = { nounwind alignstack=8 memory(read, argmem: readwrite) uwtable(sync) vscale_range(1,16) "key"="a\22b" "flag" }

!named = !{!0, !1}

!0 = !{!"text", i32 1, null, ptr @f, !{}}
!1 = distinct !{!1, !0}
