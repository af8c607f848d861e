package dev.assay.bench;

import dev.assay.arith.Flags;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plants one fault of a random kind in a function. Nothing checks that it changes the function's
 * behaviour.
 */
final class Mutations {
  private enum Kind {
    OPERAND,
    PREDICATE,
    CONSTANT,
    FLAG,
    STORE
  }

  private Mutations() {}

  /** Says what it did; null if the function has no place for the kind that was drawn. */
  static @Nullable String apply(Function function, SplittableRandom random) {
    Kind kind = oneOf(List.of(Kind.values()), random);
    List<Instruction> instructions = function.instructions();
    for (int tries = 0; tries < 4 * instructions.size(); tries++) {
      Instruction instruction = instructions.get(random.nextInt(instructions.size()));
      String before = instruction.toString().strip();
      if (mutate(kind, instruction, random)) {
        return kind.name().toLowerCase(Locale.ROOT)
            + " `"
            + before
            + (kind == Kind.STORE ? "` dropped" : "` to `" + instruction.toString().strip() + "`");
      }
    }
    return null;
  }

  private static <T> T oneOf(List<T> all, SplittableRandom random) {
    return all.get(random.nextInt(all.size()));
  }

  private static boolean mutate(Kind kind, Instruction instruction, SplittableRandom random) {
    boolean computes =
        instruction instanceof IntBinary
            || instruction instanceof FloatBinary
            || instruction instanceof IntCompare
            || instruction instanceof Select
            || instruction instanceof Store
            || instruction instanceof Return;
    int index = instruction.operandCount() == 0 ? -1 : random.nextInt(instruction.operandCount());
    switch (kind) {
      case OPERAND -> {
        List<Value> others =
            !computes || index < 0
                ? List.of()
                : Stream.<Value>concat(
                        instruction.function().arguments().stream(),
                        instruction.block().instructions().stream()
                            .filter(earlier -> earlier.comesBefore(instruction)))
                    .filter(
                        value ->
                            value.type().equals(instruction.operand(index).type())
                                && !value.equals(instruction.operand(index)))
                    .toList();
        if (!others.isEmpty()) {
          instruction.setOperand(index, others.get(random.nextInt(others.size())));
          return true;
        }
      }
      case PREDICATE -> {
        IntPredicate other = oneOf(List.of(IntPredicate.values()), random);
        if (instruction instanceof IntCompare compare && compare.predicate() != other) {
          compare.setPredicate(other);
          return true;
        }
      }
      case CONSTANT -> {
        if (computes && index >= 0 && instruction.operand(index) instanceof IntConstant constant) {
          instruction.setOperand(
              index, Constants.integer(constant.value().add(random.nextBoolean() ? 1 : -1)));
          return true;
        }
      }
      case FLAG -> {
        int missing =
            instruction.opcode().allowedFlags()
                & ~instruction.flags()
                & List.of(Flags.NSW, Flags.NUW, Flags.EXACT, Flags.DISJOINT).get(random.nextInt(4));
        if (instruction instanceof IntBinary && missing != 0) {
          instruction.setFlags(instruction.flags() | missing);
          return true;
        }
      }
      case STORE -> {
        if (instruction instanceof Store) {
          instruction.erase();
          return true;
        }
      }
    }
    return false;
  }
}
