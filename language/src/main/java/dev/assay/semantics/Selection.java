package dev.assay.semantics;

import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Uncertain.Spread;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code select} on a scalar condition, between values of any type. */
public final class Selection {
  private Selection() {}

  public static Object of(
      Machine machine, Type type, Object condition, Object whenTrue, Object whenFalse) {
    if (condition instanceof Poison poison) {
      return machine.geometry().poison(type, poison);
    }
    boolean truth = (Long) Uncertain.valueOf(condition) != 0;
    Object taken = truth ? whenTrue : whenFalse;
    return condition instanceof Uncertain open
        ? either(machine, type, open, taken, truth ? whenFalse : whenTrue)
        : taken;
  }

  private static Object either(
      Machine machine, Type type, Uncertain condition, Object taken, Object other) {
    if (taken instanceof Object[] elements) {
      Object[] result = new Object[elements.length];
      Arrays.setAll(
          result,
          i -> either(machine, type.elementType(i), condition, elements[i], ((Object[]) other)[i]));
      return result;
    }
    if (taken instanceof Poison || (other instanceof Poison && condition.isUndef())) {
      return taken instanceof Poison ? taken : other;
    }
    int width = machine.geometry().bits(type);
    KnownBits known = Uncertain.knownOf(taken, width);
    WideInt free =
        (other instanceof Poison ? known : known.either(Uncertain.knownOf(other, width)))
            .unknownBits();
    boolean mayBePoison =
        condition.mayBePoison() || Lifting.mayBePoison(taken) || Lifting.mayBePoison(other);
    if (free.isZero() && !mayBePoison) {
      return taken;
    }
    Object value = Uncertain.valueOf(taken);
    Set<Object> seen = new LinkedHashSet<>(samples(taken));
    seen.addAll(condition.isUndef() ? samples(other) : List.of());
    seen.remove(value);
    boolean chosen =
        Stream.of(condition, taken, other)
            .allMatch(part -> !(part instanceof Uncertain some) || some.spread() == Spread.CHOSEN);
    Spread spread = chosen ? Spread.CHOSEN : seen.isEmpty() ? Spread.UNKNOWN : Spread.SOME;
    return new Uncertain(
        value,
        free,
        spread,
        seen.stream().limit(Lifting.MAX_ALTERNATIVES).toList(),
        mayBePoison,
        condition.origin());
  }

  private static List<Object> samples(Object scalar) {
    return scalar instanceof Uncertain some ? some.samples() : List.of(scalar);
  }
}
