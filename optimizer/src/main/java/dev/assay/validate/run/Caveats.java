package dev.assay.validate.run;

import dev.assay.ir.Argument;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a source may do that is undefined, or open, in a way that the interpreter does not follow.
 * No difference counts against such a source.
 */
final class Caveats {
  private static final Set<String> PLAIN_BUNDLES =
      Set.of("funclet", "deopt", "kcfi", "convergencectrl");
  private static final List<String> UNENFORCED_METADATA =
      List.of("invariant.group", "callees", "fpmath");

  private Caveats() {}

  /** The first that applies, in words. */
  static @Nullable String of(Function source) {
    List<Instruction> instructions = source.instructions();
    if (source.arguments().stream().anyMatch(Caveats::leaksAddress)) {
      return "an address that escapes although it is not to be captured";
    }
    if (mixesOddTypes(source.module().layout(), instructions)) {
      return "a load of part of a byte that was stored with another type";
    }
    return instructions.stream().map(Caveats::of).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Whether a store says how much of the pointer in it may be used later. */
  static boolean limitsCaptures(Function source) {
    return source.instructions().stream().anyMatch(each -> each.metadata().has("captures"));
  }

  private static @Nullable String of(Instruction instruction) {
    if (hasActiveBundle(instruction)) {
      return "an operand bundle whose meaning is not known";
    }
    if (instruction instanceof CallSite call && call.intrinsic() == Intrinsic.INVARIANT_START) {
      return "llvm.invariant.start, which is not enforced";
    }
    if (instruction.operands().stream().anyMatch(operand -> operand.type().isFloatOrFloatVector())
        && flushesDenormals(instruction.function())) {
      return "a mode that flushes denormal numbers";
    }
    return UNENFORCED_METADATA.stream()
        .filter(instruction.metadata()::has)
        .findFirst()
        .map(kind -> "!" + kind + ", which is not enforced")
        .orElse(null);
  }

  private static boolean flushesDenormals(Function function) {
    return Stream.of("denormal-fp-math", "denormal-fp-math-f32")
        .map(function.attributes().function()::text)
        .anyMatch(mode -> mode != null && (mode.contains("zero") || mode.contains("sign")));
  }

  /** Hands out, as an integer, an address that it promised not to capture. */
  private static boolean leaksAddress(Argument argument) {
    return AddressLeaks.of(argument).stream().anyMatch(leak -> leak.inspection() instanceof Cast);
  }

  /** An operand bundle can stand for more calls, as Objective-C's do. */
  private static boolean hasActiveBundle(Instruction instruction) {
    return instruction instanceof CallSite call
        && call.intrinsic() == null
        && call.bundles().stream().anyMatch(bundle -> !PLAIN_BUNDLES.contains(bundle.tag()));
  }

  /**
   * A load of a type that does not fill its bytes is defined only after a store of that very type.
   */
  private static boolean mixesOddTypes(DataLayout layout, List<Instruction> instructions) {
    List<MemoryAccess> odd =
        instructions.stream()
            .filter(MemoryAccess.class::isInstance)
            .map(MemoryAccess.class::cast)
            .filter(
                access ->
                    !access.accessType().isAggregate()
                        && layout.sizeInBits(access.accessType()) % 8 != 0)
            .toList();
    Set<Type> stored =
        odd.stream()
            .filter(Store.class::isInstance)
            .map(MemoryAccess::accessType)
            .collect(Collectors.toSet());
    return odd.stream()
        .anyMatch(
            access ->
                access instanceof Load
                    && !stored.isEmpty()
                    && !stored.contains(access.accessType()));
  }
}
