package dev.assay.ir;

import java.util.Locale;
import java.util.Set;

/**
 * The attributes of LLVM 22, in the order in which it prints them. Each is named by its keyword.
 */
public enum AttributeKind {
  ALLOCALIGN("p"),
  ALLOCPTR("p"),
  ALWAYSINLINE("f"),
  BUILTIN("f"),
  COLD("f"),
  CONVERGENT("f"),
  CORO_ONLY_DESTROY_WHEN_COMPLETE("f"),
  CORO_ELIDE_SAFE("f"),
  DEAD_ON_RETURN("p"),
  DEAD_ON_UNWIND("p"),
  DISABLE_SANITIZER_INSTRUMENTATION("f"),
  FN_RET_THUNK_EXTERN("f"),
  HOT("f"),
  HYBRID_PATCHABLE("f"),
  IMMARG("p"),
  INREG("pr"),
  INLINEHINT("f"),
  JUMPTABLE("f"),
  MINSIZE("f"),
  MUSTPROGRESS("f"),
  NAKED("f"),
  NEST("p"),
  NOALIAS("pr"),
  NOBUILTIN("f"),
  NOCALLBACK("f"),
  NOCF_CHECK("f"),
  NOCREATEUNDEFORPOISON("f"),
  NODIVERGENCESOURCE("f"),
  NODUPLICATE("f"),
  NOEXT("pr"),
  NOFREE("fp"),
  NOIMPLICITFLOAT("f"),
  NOINLINE("f"),
  NOMERGE("f"),
  NOPROFILE("f"),
  NORECURSE("f"),
  NOREDZONE("f"),
  NORETURN("f"),
  NOSANITIZE_BOUNDS("f"),
  NOSANITIZE_COVERAGE("f"),
  NOSYNC("f"),
  NOUNDEF("pr"),
  NOUNWIND("f"),
  NONLAZYBIND("f"),
  NONNULL("pr"),
  NULL_POINTER_IS_VALID("f"),
  OPTFORFUZZING("f"),
  OPTDEBUG("f"),
  OPTSIZE("f"),
  OPTNONE("f"),
  PRESPLITCOROUTINE("f"),
  READNONE("p"),
  READONLY("p"),
  RETURNED("p"),
  RETURNS_TWICE("f"),
  SIGNEXT("pr"),
  SAFESTACK("f"),
  SANITIZE_ADDRESS("f"),
  SANITIZE_ALLOC_TOKEN("f"),
  SANITIZE_HWADDRESS("f"),
  SANITIZE_MEMTAG("f"),
  SANITIZE_MEMORY("f"),
  SANITIZE_NUMERICAL_STABILITY("f"),
  SANITIZE_REALTIME("f"),
  SANITIZE_REALTIME_BLOCKING("f"),
  SANITIZE_THREAD("f"),
  SANITIZE_TYPE("f"),
  SHADOWCALLSTACK("f"),
  SKIPPROFILE("f"),
  SPECULATABLE("f"),
  SPECULATIVE_LOAD_HARDENING("f"),
  SSP("f"),
  SSPREQ("f"),
  SSPSTRONG("f"),
  STRICTFP("f"),
  SWIFTASYNC("p"),
  SWIFTERROR("p"),
  SWIFTSELF("p"),
  WILLRETURN("f"),
  WRITABLE("p"),
  WRITEONLY("p"),
  ZEROEXT("pr"),
  BYREF("p"),
  BYVAL("p"),
  ELEMENTTYPE("p"),
  INALLOCA("p"),
  PREALLOCATED("fp"),
  SRET("p"),
  ALIGN("pr"),
  ALLOCKIND("f"),
  ALLOCSIZE("f"),
  CAPTURES("p"),
  DEREFERENCEABLE("pr"),
  DEREFERENCEABLE_OR_NULL("pr"),
  MEMORY("f"),
  NOFPCLASS("pr"),
  ALIGNSTACK("fpr"),
  UWTABLE("f"),
  VSCALE_RANGE("f"),
  RANGE("pr"),
  INITIALIZES("p"),
  /** Any {@code "key"="value"} attribute. */
  STRING("fpr");

  /** Where it may stand: on a function (f), a parameter (p) or a result (r). */
  private final String places;

  AttributeKind(String places) {
    this.places = places;
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean appliesToFunction() {
    return places.contains("f");
  }

  public boolean appliesToParameter() {
    return places.contains("p");
  }

  public boolean appliesToResult() {
    return places.contains("r");
  }

  /** Whether it makes sense on a parameter or result of that type. */
  public boolean accepts(Type type) {
    return switch (this) {
      case ZEROEXT, SIGNEXT, ALLOCALIGN -> type instanceof IntType;
      case RANGE -> type.isIntOrIntVector();
      case ALIGN -> type.isPointerOrPointerVector();
      case NOALIAS,
          NONNULL,
          READNONE,
          READONLY,
          DEREFERENCEABLE,
          DEREFERENCEABLE_OR_NULL,
          WRITABLE,
          DEAD_ON_UNWIND,
          DEAD_ON_RETURN,
          INITIALIZES,
          CAPTURES,
          NEST,
          SWIFTERROR,
          PREALLOCATED,
          INALLOCA,
          BYVAL,
          SRET,
          BYREF,
          ELEMENTTYPE,
          ALLOCPTR ->
          type instanceof PointerType;
      case NOFPCLASS -> holdsOnlyFloats(type);
      case NOUNDEF -> !type.isVoid();
      default -> true;
    };
  }

  private static boolean holdsOnlyFloats(Type type) {
    if (type instanceof StructType struct) {
      return struct.name() == null
          && Set.copyOf(struct.fields()).size() == 1
          && struct.fields().getFirst().isFloatOrFloatVector();
    }
    return type instanceof ArrayType array
        ? holdsOnlyFloats(array.element())
        : type.isFloatOrFloatVector();
  }
}
