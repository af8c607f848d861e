package dev.assay.validate.run;

import dev.assay.ir.Argument;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a source may do that is undefined, or open, in a way that the interpreter does not follow.
 * No difference counts against such a source.
 */
final class Caveats {
  private static final Set<String> PLAIN_BUNDLES =
      Set.of("funclet", "deopt", "kcfi", "convergencectrl");

  private Caveats() {}

  /** The first that applies, in words. */
  static @Nullable String of(Function source) {
    List<Instruction> instructions = source.instructions();
    return source.arguments().stream().anyMatch(Caveats::leaksAddress)
        ? "an address that escapes although it is not to be captured"
        : instructions.stream().anyMatch(Caveats::hasActiveBundle)
            ? "an operand bundle whose meaning is not known"
            : mixesOddTypes(source.module().layout(), instructions)
                ? "a load of part of a byte that was stored with another type"
                : null;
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
