package dev.assay.text;

import dev.assay.arith.CastOp;
import dev.assay.ir.Alloca;
import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.CallDetails;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The names and signatures that intrinsics had in earlier releases of LLVM, and how calls change.
 */
final class OldIntrinsics {
  private static final List<String> PROMOTED =
      List.of(
          "vector.reduce.", "vector.reverse.", "vector.insert.", "vector.extract.", "stepvector.");
  private static final String EXPERIMENTAL = "llvm.experimental.";

  /** The families of intrinsics that take pointers but are not in {@link Intrinsic}. */
  private static final List<String> UNLISTED =
      List.of(
          "experimental",
          "vp",
          "coro",
          "preserve",
          "aarch64",
          "amdgcn",
          "arm",
          "hexagon",
          "nvvm",
          "ppc",
          "riscv",
          "wasm",
          "x86");

  private OldIntrinsics() {}

  /** The name of an unlisted intrinsic without the types that its pointers once pointed to. */
  static String withOpaquePointers(String name) {
    boolean real = UNLISTED.stream().anyMatch(family -> name.startsWith("llvm." + family + "."));
    return real && name.length() < 1000
        ? name.replaceAll(
            "(\\.((nx)?v\\d+)?p\\d+)(s_.*?s(?=\\.|$)|([ifvap]\\d|f_|sl_|bf16|nxv)[^.]*)", "$1")
        : name;
  }

  /** LLVM rebuilds the calls of a renamed NEON store, which loses their tail marker. */
  static void adjustRenamed(CallSite site) {
    if (site instanceof Call call
        && call.callee() instanceof Function callee
        && callee.name().startsWith("llvm.arm.neon.vst")) {
      call.setTail(Call.Tail.NONE);
    }
  }

  static String currentName(String name) {
    for (String promoted : PROMOTED) {
      if (name.startsWith(EXPERIMENTAL)
          && name.startsWith(promoted, EXPERIMENTAL.length())
          && Intrinsic.named(name) == null) {
        return "llvm." + name.substring(EXPERIMENTAL.length()).replace("reduce.v2.", "reduce.");
      }
    }
    if (name.startsWith("llvm.invariant.group.barrier")) {
      return "llvm.launder.invariant.group";
    }
    return name.equals("llvm.flt.rounds") ? "llvm.get.rounding" : name;
  }

  /** The type that takes the place of an old one; the same type if it is not an old one. */
  static FunctionType currentType(Intrinsic intrinsic, FunctionType type) {
    List<Type> parameters = new ArrayList<>(type.parameters());
    int dropped = droppedArgument(intrinsic, type);
    if (dropped >= 0) {
      parameters.remove(dropped);
    }
    addedArguments(intrinsic, type).forEach(added -> parameters.add(added.type()));
    return new FunctionType(type.result(), parameters, type.variadic());
  }

  /** Replaces a call that has the old type with one of {@code current}. */
  static void rewrite(Call old, Intrinsic intrinsic, FunctionType oldType, Function current) {
    List<Value> arguments = new ArrayList<>(old.arguments());
    List<AttributeSet> parameters = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      parameters.add(old.attributes().parameter(i));
    }
    arguments.addAll(addedArguments(intrinsic, oldType));
    int dropped = droppedArgument(intrinsic, oldType);
    Value droppedValue = dropped < 0 ? Constants.FALSE : arguments.remove(dropped);
    if (dropped >= 0) {
      parameters.remove(dropped);
    }

    Attributes attributes = Attributes.NONE;
    switch (intrinsic) {
      case MEMCPY, MEMMOVE ->
          attributes =
              aligned(
                  aligned(
                      new Attributes(old.attributes().function(), AttributeSet.EMPTY, parameters),
                      0,
                      droppedValue),
                  1,
                  droppedValue);
      case MEMSET ->
          attributes =
              aligned(
                  new Attributes(old.attributes().function(), AttributeSet.EMPTY, parameters),
                  0,
                  droppedValue);
      case MASKED_LOAD, MASKED_GATHER, MASKED_STORE, MASKED_SCATTER -> {
        Type lane = (dropped == 1 ? oldType.result() : oldType.parameters().getFirst()).scalar();
        boolean natural = droppedValue instanceof Constant zero && zero.isZero() && lane.isSized();
        attributes =
            aligned(
                attributes,
                dropped - 1,
                natural
                    ? Constants.i64(current.module().layout().abiAlignment(lane))
                    : droppedValue);
      }
      default -> {}
    }
    Call call = new Call(CallDetails.of(current).withAttributes(attributes), current, arguments);
    if (intrinsic.baseName().startsWith("llvm.masked.")) {
      call.setMetadata(old.metadata());
    }
    replace(old, call);
  }

  /**
   * Replaces a lifetime marker that takes a size. One on anything but an alloca has no meaning now.
   */
  static void rewriteMarker(Call old, Intrinsic marker) {
    if (withoutCasts(old.argument(1)) instanceof Alloca alloca) {
      Function current = old.function().module().declare(marker, alloca.type());
      replace(old, new Call(CallDetails.of(current), current, List.of(alloca)));
    } else {
      old.erase();
    }
  }

  private static void replace(Call old, Call call) {
    Builder.before(old).insert(call);
    for (DebugRecord earlier : old.debugRecords()) {
      earlier.erase();
      call.addDebugRecord(earlier);
    }
    old.replaceAndErase(call);
  }

  /** The index of a size or alignment that is no longer an argument, or -1. */
  private static int droppedArgument(Intrinsic intrinsic, FunctionType type) {
    int count = type.parameters().size();
    return switch (intrinsic) {
      case LIFETIME_START, LIFETIME_END -> count == 2 ? 0 : -1;
      case MEMCPY, MEMMOVE, MEMSET -> count == 5 ? 3 : -1;
      case MASKED_LOAD, MASKED_GATHER -> count == 4 ? 1 : -1;
      case MASKED_STORE, MASKED_SCATTER -> count == 4 ? 2 : -1;
      default -> -1;
    };
  }

  private static List<Constant> addedArguments(Intrinsic intrinsic, FunctionType type) {
    int count = type.parameters().size();
    return switch (intrinsic) {
      case CTLZ, CTTZ -> count == 1 ? List.of(Constants.FALSE) : List.of();
      case OBJECTSIZE ->
          count == 2 || count == 3 ? Collections.nCopies(4 - count, Constants.FALSE) : List.of();
      case PTR_ANNOTATION, VAR_ANNOTATION -> count == 4 ? List.of(Constants.NULL) : List.of();
      default -> List.of();
    };
  }

  private static Attributes aligned(Attributes attributes, int index, Value alignment) {
    if (!(alignment instanceof IntConstant bytes)
        || !bytes.value().isPowerOfTwo()
        || !bytes.value().fitsUnsigned(33)) {
      return attributes;
    }
    return attributes.withParameter(
        index,
        attributes
            .parameter(index)
            .with(new Attribute.Numeric(AttributeKind.ALIGN, bytes.unsignedLong())));
  }

  private static Value withoutCasts(Value pointer) {
    Set<Value> seen = new HashSet<>();
    Value value = pointer;
    while (seen.add(value)) {
      if (value instanceof Cast cast
          && (cast.op() == CastOp.BITCAST || cast.op() == CastOp.ADDRSPACECAST)) {
        value = cast.value();
      } else if (value instanceof GetElementPtr gep
          && gep.indices().stream()
              .allMatch(index -> index instanceof IntConstant number && number.isZero())) {
        value = gep.base();
      }
    }
    return value;
  }
}
