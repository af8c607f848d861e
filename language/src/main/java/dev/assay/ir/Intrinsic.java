package dev.assay.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The target-independent intrinsics, each with its name, its signature (in the notation of {@link
 * IntrinsicSignature}) and its traits (in that of {@link IntrinsicTraits}). Those for predicated
 * vectors, constrained floating point, coroutines and instrumentation are not listed.
 */
public enum Intrinsic {
  ABS("abs", "int($0, i1 immarg)", "pure"),
  ACOS("acos", "float($0)", "pure"),
  ADDRESSOFRETURNADDRESS("addressofreturnaddress", "pointer()", "plain none"),
  ADJUST_TRAMPOLINE("adjust.trampoline", "ptr(ptr)", "plain read argmem"),
  ALLOC_TOKEN_ID("alloc.token.id", "int noundef(metadata)", "plain none"),
  ANNOTATION("annotation", "int($0, pointer, $1, i32)", "plain inaccessiblemem"),
  ARITHMETIC_FENCE("arithmetic.fence", "float($0)", "pure total"),
  ASIN("asin", "float($0)", "pure"),
  ASSUME("assume", "void(i1 noundef)", "plain write inaccessiblemem"),
  ATAN("atan", "float($0)", "pure"),
  ATAN2("atan2", "float($0, $0)", "pure"),
  BITREVERSE("bitreverse", "int($0)", "pure total"),
  BSWAP("bswap", "int($0)", "pure total"),
  CALLBR_LANDINGPAD("callbr.landingpad", "any($0)", "nomerge"),
  CANONICALIZE("canonicalize", "float($0)", "pure total"),
  CEIL("ceil", "float($0)", "pure total"),
  CLEAR_CACHE("clear_cache", "void(ptr, ptr)", ""),
  CLMUL("clmul", "int($0, $0)", "pure total"),
  CODEVIEW_ANNOTATION("codeview.annotation", "void(metadata)", "plain inaccessiblemem noduplicate"),
  CONVERT_FROM_FP16("convert.from.fp16", "float(i16)", "plain none"),
  CONVERT_TO_FP16("convert.to.fp16", "i16(float)", "plain none"),
  COPYSIGN("copysign", "float($0, $0)", "pure total"),
  COS("cos", "float($0)", "pure total"),
  COSH("cosh", "float($0)", "pure"),
  CTLZ("ctlz", "int($0, i1 immarg)", "pure"),
  CTPOP("ctpop", "int($0)", "pure total"),
  CTTZ("cttz", "int($0, i1 immarg)", "pure"),
  DBG_ASSIGN(
      "dbg.assign", "void(metadata, metadata, metadata, metadata, metadata, metadata)", "pure"),
  DBG_DECLARE("dbg.declare", "void(metadata, metadata, metadata)", "pure"),
  DBG_LABEL("dbg.label", "void(metadata)", "pure"),
  DBG_VALUE("dbg.value", "void(metadata, metadata, metadata)", "pure"),
  DEBUGTRAP("debugtrap", "void()", ""),
  DONOTHING("donothing", "void()", "plain none"),
  EH_DWARF_CFA("eh.dwarf.cfa", "ptr(i32)", ""),
  EH_EXCEPTIONCODE("eh.exceptioncode", "i32(token)", "none"),
  EH_EXCEPTIONPOINTER("eh.exceptionpointer", "pointer(token)", "none"),
  EH_RECOVERFP("eh.recoverfp", "ptr(ptr, ptr)", "plain none"),
  EH_RETURN_I32("eh.return.i32", "void(i32, ptr)", ""),
  EH_RETURN_I64("eh.return.i64", "void(i64, ptr)", ""),
  EH_TYPEID_FOR("eh.typeid.for", "i32(pointer)", "none"),
  EH_UNWIND_INIT("eh.unwind.init", "void()", ""),
  EXP("exp", "float($0)", "pure total"),
  EXP10("exp10", "float($0)", "pure total"),
  EXP2("exp2", "float($0)", "pure total"),
  EXPECT("expect", "int($0, $0)", "plain none"),
  EXPECT_WITH_PROBABILITY("expect.with.probability", "int($0, $0, double immarg)", "plain none"),
  EXPERIMENTAL_CONVERGENCE_ANCHOR(
      "experimental.convergence.anchor", "token()", "plain none convergent"),
  EXPERIMENTAL_CONVERGENCE_ENTRY(
      "experimental.convergence.entry", "token()", "plain none convergent"),
  EXPERIMENTAL_CONVERGENCE_LOOP(
      "experimental.convergence.loop", "token()", "plain none convergent"),
  EXPERIMENTAL_CTTZ_ELTS("experimental.cttz.elts", "int(vector, i1 immarg)", "pure"),
  EXPERIMENTAL_DEOPTIMIZE("experimental.deoptimize", "any(...)", "throws"),
  EXPERIMENTAL_GET_VECTOR_LENGTH(
      "experimental.get.vector.length", "i32(int, i32 immarg, i1 immarg)", "pure"),
  EXPERIMENTAL_GUARD("experimental.guard", "void(i1, ...)", "throws"),
  EXPERIMENTAL_MEMSET_PATTERN(
      "experimental.memset.pattern",
      "void(pointer nocapture writeonly, any, int, i1 immarg)",
      "write argmem nocallback nofree willreturn"),
  EXPERIMENTAL_NOALIAS_SCOPE_DECL(
      "experimental.noalias.scope.decl", "void(metadata)", "plain inaccessiblemem"),
  EXPERIMENTAL_STACKMAP(
      "experimental.stackmap", "void(i64 immarg, i32 immarg, ...)", "plain throws"),
  EXPERIMENTAL_VECTOR_COMPRESS(
      "experimental.vector.compress", "vector($0, mask$0, $0)", "plain none"),
  EXPERIMENTAL_VECTOR_EXTRACT_LAST_ACTIVE(
      "experimental.vector.extract.last.active", "lane$0(vector, mask$0, lane$0)", "pure"),
  EXPERIMENTAL_VECTOR_MATCH("experimental.vector.match", "mask$0(vector, vector, mask$0)", "pure"),
  EXPERIMENTAL_WIDENABLE_CONDITION(
      "experimental.widenable.condition", "i1 noundef()", "plain inaccessiblemem speculatable"),
  FABS("fabs", "float($0)", "pure total"),
  FAKE_USE("fake.use", "void(...)", "plain inaccessiblemem"),
  FLOOR("floor", "float($0)", "pure total"),
  FMA("fma", "float($0, $0, $0)", "pure total"),
  FMULADD("fmuladd", "float($0, $0, $0)", "pure total"),
  FPTOSI_SAT("fptosi.sat", "int(float)", "pure total"),
  FPTOUI_SAT("fptoui.sat", "int(float)", "pure total"),
  FPTRUNC_ROUND("fptrunc.round", "float(float, metadata)", "pure total"),
  FRAMEADDRESS("frameaddress", "pointer(i32 immarg)", "plain none"),
  FREXP("frexp", "{float int}($0)", "pure total"),
  FSHL("fshl", "int($0, $0, $0)", "pure total"),
  FSHR("fshr", "int($0, $0, $0)", "pure total"),
  GET_ACTIVE_LANE_MASK("get.active.lane.mask", "vector(int, $1)", "pure"),
  GET_DYNAMIC_AREA_OFFSET("get.dynamic.area.offset", "int()", "plain"),
  GET_FPENV("get.fpenv", "int()", "plain inaccessiblemem"),
  GET_FPMODE("get.fpmode", "int()", "plain inaccessiblemem"),
  GET_ROUNDING("get.rounding", "i32()", "plain inaccessiblemem"),
  ICALL_BRANCH_FUNNEL("icall.branch.funnel", "void(...)", "plain"),
  INIT_TRAMPOLINE(
      "init.trampoline",
      "void(ptr nocapture writeonly, ptr readnone, ptr readnone)",
      "plain argmem"),
  INVARIANT_END("invariant.end", "void(ptr, i64 immarg, pointer nocapture)", "plain argmem"),
  INVARIANT_START("invariant.start", "ptr(i64 immarg, pointer nocapture)", "plain argmem"),
  IS_CONSTANT("is.constant", "i1(any)", "plain none convergent"),
  IS_FPCLASS("is.fpclass", "mask$0(float, i32 immarg)", "pure total"),
  LAUNDER_INVARIANT_GROUP(
      "launder.invariant.group", "pointer($0)", "plain inaccessiblemem speculatable"),
  LDEXP("ldexp", "float($0, int)", "pure total"),
  LIFETIME_END("lifetime.end", "void(pointer nocapture)", "plain argmem"),
  LIFETIME_START("lifetime.start", "void(pointer nocapture)", "plain argmem"),
  LLRINT("llrint", "int(float)", "pure total"),
  LLROUND("llround", "int(float)", "pure total"),
  LOAD_RELATIVE("load.relative", "ptr(ptr, int)", "plain read argmem"),
  LOCALADDRESS("localaddress", "ptr()", "plain none"),
  LOCALESCAPE("localescape", "void(...)", "plain"),
  LOCALRECOVER("localrecover", "ptr(ptr, ptr, i32 immarg)", "plain none"),
  LOG("log", "float($0)", "pure total"),
  LOG10("log10", "float($0)", "pure total"),
  LOG2("log2", "float($0)", "pure total"),
  LRINT("lrint", "int(float)", "pure total"),
  LROUND("lround", "int(float)", "pure total"),
  MASKED_COMPRESSSTORE(
      "masked.compressstore", "void(vector, ptr nocapture, mask$0)", "plain write argmem"),
  MASKED_EXPANDLOAD("masked.expandload", "vector(ptr nocapture, mask$0, $0)", "plain read"),
  MASKED_GATHER("masked.gather", "vector(vector, mask$0, $0)", "plain read"),
  MASKED_LOAD("masked.load", "vector(pointer nocapture, mask$0, $0)", "plain read argmem"),
  MASKED_SCATTER("masked.scatter", "void(vector, vector, mask$0)", "plain write"),
  MASKED_STORE("masked.store", "void(vector, pointer nocapture, mask$0)", "plain write argmem"),
  MATRIX_COLUMN_MAJOR_LOAD(
      "matrix.column.major.load",
      "vector(ptr nocapture, int, i1 immarg, i32 immarg, i32 immarg)",
      "plain read argmem"),
  MATRIX_COLUMN_MAJOR_STORE(
      "matrix.column.major.store",
      "void(vector, ptr writeonly nocapture, int, i1 immarg, i32 immarg, i32 immarg)",
      "plain write argmem"),
  MATRIX_MULTIPLY(
      "matrix.multiply", "vector(vector, vector, i32 immarg, i32 immarg, i32 immarg)", "pure"),
  MATRIX_TRANSPOSE("matrix.transpose", "vector($0, i32 immarg, i32 immarg)", "pure"),
  MAXIMUM("maximum", "float($0, $0)", "pure commutative total"),
  MAXIMUMNUM("maximumnum", "float($0, $0)", "pure commutative total"),
  MAXNUM("maxnum", "float($0, $0)", "pure commutative total"),
  MEMCPY(
      "memcpy",
      "void(pointer nocapture noalias writeonly, pointer nocapture noalias readonly, int, i1"
          + " immarg)",
      "argmem nocallback nofree willreturn"),
  MEMCPY_ELEMENT_UNORDERED_ATOMIC(
      "memcpy.element.unordered.atomic",
      "void(pointer nocapture writeonly, pointer nocapture readonly, int, i32 immarg)",
      "argmem nosync willreturn"),
  MEMCPY_INLINE(
      "memcpy.inline",
      "void(pointer nocapture noalias writeonly, pointer nocapture noalias readonly, int, i1"
          + " immarg)",
      "argmem nocallback nofree willreturn"),
  MEMMOVE(
      "memmove",
      "void(pointer nocapture writeonly, pointer nocapture readonly, int, i1 immarg)",
      "argmem nocallback nofree willreturn"),
  MEMMOVE_ELEMENT_UNORDERED_ATOMIC(
      "memmove.element.unordered.atomic",
      "void(pointer nocapture writeonly, pointer nocapture readonly, int, i32 immarg)",
      "argmem nosync willreturn"),
  MEMSET(
      "memset",
      "void(pointer nocapture writeonly, i8, int, i1 immarg)",
      "write argmem nocallback nofree willreturn"),
  MEMSET_ELEMENT_UNORDERED_ATOMIC(
      "memset.element.unordered.atomic",
      "void(pointer nocapture writeonly, i8, int, i32 immarg)",
      "write argmem nosync willreturn"),
  MEMSET_INLINE(
      "memset.inline",
      "void(pointer nocapture writeonly, i8, int, i1 immarg)",
      "write argmem nocallback nofree willreturn"),
  MINIMUM("minimum", "float($0, $0)", "pure commutative total"),
  MINIMUMNUM("minimumnum", "float($0, $0)", "pure commutative total"),
  MINNUM("minnum", "float($0, $0)", "pure commutative total"),
  MODF("modf", "{$0 $0}(float)", "pure"),
  NEARBYINT("nearbyint", "float($0)", "pure total"),
  OBJECTSIZE("objectsize", "int(pointer, i1 immarg, i1 immarg, i1 immarg)", "pure"),
  PCMARKER("pcmarker", "void(i32)", "plain"),
  POW("pow", "float($0, $0)", "pure total"),
  POWI("powi", "float($0, int)", "pure total"),
  PREFETCH(
      "prefetch",
      "void(pointer readonly nocapture, i32 immarg, i32 immarg, i32 immarg)",
      "plain argmem inaccessiblemem"),
  PROTECTED_FIELD_PTR("protected.field.ptr", "pointer($0, i64, i1 immarg)", "plain none"),
  PSEUDOPROBE("pseudoprobe", "void(i64, i64, i32, i64)", "plain inaccessiblemem"),
  PTR_ANNOTATION("ptr.annotation", "pointer($0, pointer, $1, i32, $1)", "plain inaccessiblemem"),
  PTRMASK("ptrmask", "any($0, int)", "pure total"),
  PUBLIC_TYPE_TEST("public.type.test", "i1(ptr, metadata)", "pure"),
  READ_REGISTER("read_register", "int(metadata)", "plain read"),
  READ_VOLATILE_REGISTER("read_volatile_register", "int(metadata)", ""),
  READCYCLECOUNTER("readcyclecounter", "i64()", "plain"),
  READSTEADYCOUNTER("readsteadycounter", "i64()", "plain"),
  RELOC_NONE("reloc.none", "void(metadata)", "plain"),
  RESET_FPENV("reset.fpenv", "void()", "plain inaccessiblemem"),
  RESET_FPMODE("reset.fpmode", "void()", "plain inaccessiblemem"),
  RETURNADDRESS("returnaddress", "ptr(i32 immarg)", "plain none"),
  RINT("rint", "float($0)", "pure total"),
  ROUND("round", "float($0)", "pure total"),
  ROUNDEVEN("roundeven", "float($0)", "pure total"),
  SADD_SAT("sadd.sat", "int($0, $0)", "pure commutative total"),
  SADD_WITH_OVERFLOW("sadd.with.overflow", "{int mask$0}($0, $0)", "pure total"),
  SCMP("scmp", "int(int, $1)", "pure total"),
  SDIV_FIX("sdiv.fix", "int($0, $0, i32 immarg)", "plain none"),
  SDIV_FIX_SAT("sdiv.fix.sat", "int($0, $0, i32 immarg)", "plain none"),
  SET_FPENV("set.fpenv", "void(int)", "plain inaccessiblemem"),
  SET_FPMODE("set.fpmode", "void(int)", "plain inaccessiblemem"),
  SET_ROUNDING("set.rounding", "void(i32)", "plain inaccessiblemem"),
  SIDEEFFECT("sideeffect", "void()", "plain inaccessiblemem"),
  SIN("sin", "float($0)", "pure total"),
  SINCOS("sincos", "{$0 $0}(float)", "pure"),
  SINCOSPI("sincospi", "{$0 $0}(float)", "pure"),
  SINH("sinh", "float($0)", "pure"),
  SMAX("smax", "int($0, $0)", "pure total"),
  SMIN("smin", "int($0, $0)", "pure total"),
  SMUL_FIX("smul.fix", "int($0, $0, i32 immarg)", "pure commutative"),
  SMUL_FIX_SAT("smul.fix.sat", "int($0, $0, i32 immarg)", "pure commutative"),
  SMUL_WITH_OVERFLOW("smul.with.overflow", "{int mask$0}($0, $0)", "pure total"),
  SPONENTRY("sponentry", "pointer()", "plain none"),
  SQRT("sqrt", "float($0)", "pure total"),
  SSA_COPY("ssa.copy", "any($0 returned)", "plain none"),
  SSHL_SAT("sshl.sat", "int($0, $0)", "pure"),
  SSUB_SAT("ssub.sat", "int($0, $0)", "pure total"),
  SSUB_WITH_OVERFLOW("ssub.with.overflow", "{int mask$0}($0, $0)", "pure total"),
  STACKADDRESS("stackaddress", "pointer()", "plain"),
  STACKGUARD("stackguard", "ptr()", "plain"),
  STACKPROTECTOR("stackprotector", "void(ptr, ptr)", "plain"),
  STACKRESTORE("stackrestore", "void(pointer)", "plain"),
  STACKSAVE("stacksave", "pointer()", "plain"),
  STEPVECTOR("stepvector", "vector()", "plain none"),
  STRIP_INVARIANT_GROUP("strip.invariant.group", "pointer($0)", "pure"),
  SWIFT_ASYNC_CONTEXT_ADDR("swift.async.context.addr", "ptr()", ""),
  TAN("tan", "float($0)", "pure"),
  TANH("tanh", "float($0)", "pure"),
  THREAD_POINTER("thread.pointer", "pointer()", "plain none"),
  THREADLOCAL_ADDRESS("threadlocal.address", "pointer nonnull($0 nonnull)", "pure"),
  TRAP("trap", "void()", "write inaccessiblemem cold noreturn"),
  TRUNC("trunc", "float($0)", "pure total"),
  TYPE_CHECKED_LOAD("type.checked.load", "{ptr i1}(ptr, i32, metadata)", "plain none"),
  TYPE_CHECKED_LOAD_RELATIVE(
      "type.checked.load.relative", "{ptr i1}(ptr, i32, metadata)", "plain none"),
  TYPE_TEST("type.test", "i1(ptr, metadata)", "pure"),
  UADD_SAT("uadd.sat", "int($0, $0)", "pure commutative total"),
  UADD_WITH_OVERFLOW("uadd.with.overflow", "{int mask$0}($0, $0)", "pure total"),
  UBSANTRAP("ubsantrap", "void(i8 immarg)", "write inaccessiblemem cold noreturn"),
  UCMP("ucmp", "int(int, $1)", "pure total"),
  UDIV_FIX("udiv.fix", "int($0, $0, i32 immarg)", "plain none"),
  UDIV_FIX_SAT("udiv.fix.sat", "int($0, $0, i32 immarg)", "plain none"),
  UMAX("umax", "int($0, $0)", "pure total"),
  UMIN("umin", "int($0, $0)", "pure total"),
  UMUL_FIX("umul.fix", "int($0, $0, i32 immarg)", "pure commutative"),
  UMUL_FIX_SAT("umul.fix.sat", "int($0, $0, i32 immarg)", "pure commutative"),
  UMUL_WITH_OVERFLOW("umul.with.overflow", "{int mask$0}($0, $0)", "pure total"),
  USHL_SAT("ushl.sat", "int($0, $0)", "pure"),
  USUB_SAT("usub.sat", "int($0, $0)", "pure total"),
  USUB_WITH_OVERFLOW("usub.with.overflow", "{int mask$0}($0, $0)", "pure total"),
  VA_COPY("va_copy", "void(pointer, $0)", "plain"),
  VA_END("va_end", "void(pointer)", "plain"),
  VA_START("va_start", "void(pointer)", "plain"),
  VAR_ANNOTATION("var.annotation", "void(pointer, pointer, $1, i32, $1)", "plain inaccessiblemem"),
  VECTOR_EXTRACT("vector.extract", "vector(vector, i64 immarg)", "pure"),
  VECTOR_INSERT("vector.insert", "vector($0, vector, i64 immarg)", "pure"),
  VECTOR_PARTIAL_REDUCE_ADD("vector.partial.reduce.add", "$0(vector, vector)", "pure"),
  VECTOR_PARTIAL_REDUCE_FADD("vector.partial.reduce.fadd", "$0(float, float)", "plain none"),
  VECTOR_REDUCE_ADD("vector.reduce.add", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_AND("vector.reduce.and", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_FADD("vector.reduce.fadd", "lane$0(lane$0, vector)", "pure"),
  VECTOR_REDUCE_FMAX("vector.reduce.fmax", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_FMAXIMUM("vector.reduce.fmaximum", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_FMIN("vector.reduce.fmin", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_FMINIMUM("vector.reduce.fminimum", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_FMUL("vector.reduce.fmul", "lane$0(lane$0, vector)", "pure"),
  VECTOR_REDUCE_MUL("vector.reduce.mul", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_OR("vector.reduce.or", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_SMAX("vector.reduce.smax", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_SMIN("vector.reduce.smin", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_UMAX("vector.reduce.umax", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_UMIN("vector.reduce.umin", "lane$0(vector)", "pure"),
  VECTOR_REDUCE_XOR("vector.reduce.xor", "lane$0(vector)", "pure"),
  VECTOR_REVERSE("vector.reverse", "vector($0)", "pure"),
  VECTOR_SPLICE_LEFT("vector.splice.left", "vector($0, $0, i32 immarg)", "pure"),
  VECTOR_SPLICE_RIGHT("vector.splice.right", "vector($0, $0, i32 immarg)", "pure"),
  VSCALE("vscale", "int()", "pure"),
  WRITE_REGISTER("write_register", "void(metadata, int)", "nocallback");

  private static final Map<String, Intrinsic> BY_NAME = byName();

  private final String shortName;
  private final String signature;
  private final String traits;

  Intrinsic(String shortName, String signature, String traits) {
    this.shortName = shortName;
    this.signature = signature;
    this.traits = traits;
  }

  /** The intrinsic that a function of this name is, whatever types end the name; or null. */
  public static @Nullable Intrinsic named(String functionName) {
    if (!functionName.startsWith("llvm.")) {
      return null;
    }
    for (int end = functionName.length(); end > 5; end = functionName.lastIndexOf('.', end - 1)) {
      Intrinsic found = end > 64 ? null : BY_NAME.get(functionName.substring(5, end));
      if (found != null) {
        return end == functionName.length() || found.overloadCount() > 0 ? found : null;
      }
    }
    return null;
  }

  /** The name without types, such as {@code llvm.smax}. */
  public String baseName() {
    return "llvm." + shortName;
  }

  /** The number of types that a full name carries. */
  public int overloadCount() {
    return new IntrinsicSignature(signature).overloadCount();
  }

  /** The full name, such as {@code llvm.smax.v4i32}. */
  public String mangledName(List<Type> overloads) {
    return baseName() + IntrinsicSignature.suffix(overloads);
  }

  public FunctionType type(List<Type> overloads) {
    return new IntrinsicSignature(signature).instantiate(overloads);
  }

  /** The overloads that give this intrinsic that type, or null if none do. */
  public @Nullable List<Type> overloadsOf(FunctionType type) {
    return new IntrinsicSignature(signature).match(type);
  }

  /** What every declaration has, whatever its text says. Faster from the declaration itself. */
  public Attributes attributes() {
    return new IntrinsicSignature(signature).attributes(IntrinsicTraits.attributes(traits));
  }

  /** Whether the first two arguments may be exchanged. */
  public boolean isCommutative() {
    return traits.contains("commutative");
  }

  private static Map<String, Intrinsic> byName() {
    Map<String, Intrinsic> table = new HashMap<>();
    for (Intrinsic intrinsic : values()) {
      table.put(intrinsic.shortName, intrinsic);
    }
    return table;
  }
}
