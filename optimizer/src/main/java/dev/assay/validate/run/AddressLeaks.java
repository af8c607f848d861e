package dev.assay.validate.run;

import dev.assay.analysis.Origins;
import dev.assay.arith.CastOp;
import dev.assay.arith.IntOp;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Captures;
import dev.assay.ir.Cast;
import dev.assay.ir.Constants;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.LocalValue;
import dev.assay.ir.PointerType;
import dev.assay.ir.Return;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds where a function surely tells its caller of an address that {@code captures} hides. A mere
 * comparison is not enough: a vectorizer's overlap checks compare such pointers to no effect.
 */
final class AddressLeaks {
  /** Fewer low bits than this may all be known from alignment. */
  private static final int TELLING_BITS = 16;

  /**
   * @param inspection the cast or comparison that looks at the address
   * @param exit the return or store by which the answer leaves
   * @param component what it tells, as a mask of {@link Captures}
   */
  record Leak(Instruction inspection, Instruction exit, int component) {
    boolean isAllowedBy(AttributeSet attributes) {
      return (attributes.captures().other() & component) == component;
    }
  }

  private AddressLeaks() {}

  /** Those that the argument's own attribute forbids. */
  static List<Leak> of(Argument argument) {
    List<Leak> leaks = new ArrayList<>();
    if (!(argument.type() instanceof PointerType)
        || argument.attributes().byValueType() != null
        || (argument.attributes().captures().other() & Captures.ADDRESS) == Captures.ADDRESS) {
      return leaks;
    }
    for (LocalValue pointer : follow(argument, GetElementPtr.class::isInstance)) {
      for (Instruction inspection : pointer.users()) {
        int component = componentSeenBy(inspection, argument);
        for (LocalValue answer :
            component == 0 ? Set.<LocalValue>of() : follow(inspection, AddressLeaks::keepsAnswer)) {
          answer.users().stream()
              .filter(AddressLeaks::reachesCaller)
              .forEach(exit -> leaks.add(new Leak(inspection, exit, component)));
        }
      }
    }
    leaks.removeIf(leak -> leak.isAllowedBy(argument.attributes()));
    return leaks;
  }

  private static Set<LocalValue> follow(LocalValue start, Predicate<Instruction> passesOn) {
    Set<LocalValue> found = new LinkedHashSet<>(List.of(start));
    Deque<LocalValue> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      for (Instruction user : pending.pop().users()) {
        if (passesOn.test(user) && found.add(user)) {
          pending.push(user);
        }
      }
    }
    return found;
  }

  private static int componentSeenBy(Instruction user, Argument argument) {
    if (user instanceof Cast cast) {
      return (cast.op() == CastOp.PTRTOINT || cast.op() == CastOp.PTRTOADDR) && isTelling(cast)
          ? Captures.ADDRESS
          : 0;
    }
    if (!(user instanceof IntCompare compare) || !compare.predicate().isEquality()) {
      return 0;
    }
    Value left = Origins.soleObjectOf(compare.left());
    Value other = left.equals(argument) ? Origins.soleObjectOf(compare.right()) : left;
    if (other instanceof GlobalValue || (other instanceof Argument && !other.equals(argument))) {
      return Captures.ADDRESS;
    }
    AttributeSet known = argument.attributes();
    return compare.left().equals(argument)
            && compare.right().equals(Constants.zero(argument.type()))
            && !known.isNonNull()
            && known.dereferenceable() + known.dereferenceableOrNull() == 0
        ? Captures.ADDRESS_IS_NULL
        : 0;
  }

  private static boolean keepsAnswer(Instruction user) {
    return switch (user) {
      case Cast cast -> cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT || isTelling(cast);
      case IntBinary binary ->
          (binary.op() == IntOp.ADD || binary.op() == IntOp.SUB || binary.op() == IntOp.XOR)
              && binary.right() instanceof IntConstant;
      default -> false;
    };
  }

  private static boolean isTelling(Cast cast) {
    return cast.type() instanceof IntType integer && integer.bits() >= TELLING_BITS;
  }

  private static boolean reachesCaller(Instruction user) {
    return user instanceof Return
        || (user instanceof Store store
            && switch (Origins.soleObjectOf(store.pointer())) {
              case GlobalVariable variable -> !variable.linkage().isLocal();
              case Argument argument -> argument.attributes().byValueType() == null;
              default -> false;
            });
  }
}
