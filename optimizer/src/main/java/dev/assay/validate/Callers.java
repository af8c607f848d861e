package dev.assay.validate;

import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IrModule;
import dev.assay.ir.Load;
import dev.assay.ir.NullConstant;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Return;
import dev.assay.ir.Store;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Demand;
import dev.assay.validate.run.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Who calls each internal function of a module, and with what: all that an optimizer may specialise
 * it on.
 */
final class Callers {
  private static final int MAX_CONSTANTS = 32;
  private static final int MAX_PARAMETERS = 16;
  private static final int MAX_WAYS = 4;

  private final Map<Function, List<CallSite>> sites = new HashMap<>();
  private final Set<Function> addressTaken = new HashSet<>();
  private final Map<Function, Set<Function>> mentioners = new HashMap<>();

  Callers(IrModule module) {
    for (Function function : module.definitions()) {
      for (Instruction instruction : function.instructions()) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          if (instruction.operand(i) instanceof Function named && !named.equals(function)) {
            mentioners.computeIfAbsent(named, _ -> new LinkedHashSet<>()).add(function);
          }
          if (i == instruction.operandCount() - 1
              && instruction instanceof CallSite call
              && call.callee() instanceof Function callee) {
            sites.computeIfAbsent(callee, _ -> new ArrayList<>()).add(call);
          } else if (instruction.operand(i) instanceof Constant constant) {
            noteAddresses(constant);
          }
        }
      }
    }
    module.variables().stream()
        .map(GlobalVariable::initializer)
        .filter(Objects::nonNull)
        .forEach(this::noteAddresses);
    module.aliases().forEach(alias -> noteAddresses(alias.target()));
  }

  /** Whether every call of it is in sight. */
  boolean areAllKnown(Function function) {
    return function.linkage().isLocal()
        && !addressTaken.contains(function)
        && !of(function).isEmpty();
  }

  boolean isAddressTaken(Function function) {
    return addressTaken.contains(function);
  }

  /** The other functions that call it or pass it on. */
  Set<Function> of(Function function) {
    return mentioners.getOrDefault(function, Set.of());
  }

  /**
   * Keeps to the constants that callers pass, and to what the target's attributes say that they
   * pass.
   */
  List<Parameter> parameters(Function source, Function target, Set<Integer> dropped) {
    return source.arguments().stream()
        .map(
            argument -> {
              int place =
                  argument.index()
                      - (int) dropped.stream().filter(index -> index < argument.index()).count();
              AttributeSet attributes =
                  dropped.contains(argument.index())
                      ? argument.attributes()
                      : argument.attributes().and(target.argument(place).attributes());
              return new Parameter(
                  argument, Demand.of(argument, attributes), constantsOf(argument));
            })
        .toList();
  }

  /**
   * The likeliest ways in which dropping parameters, and perhaps the result, gives the source the
   * target's type.
   */
  List<Set<Integer>> waysToDrop(Function source, Function target) {
    int count = source.arguments().size();
    int fewer = count - target.arguments().size();
    if (fewer < 0
        || count > MAX_PARAMETERS
        || source.functionType().variadic()
        || !(target.returnType().isVoid() || target.returnType().equals(source.returnType()))) {
      return List.of();
    }
    return IntStream.range(0, 1 << count)
        .filter(mask -> Integer.bitCount(mask) == fewer)
        .mapToObj(
            mask ->
                IntStream.range(0, count)
                    .filter(i -> ((mask >> i) & 1) != 0)
                    .boxed()
                    .collect(Collectors.toSet()))
        .filter(
            dropped ->
                source.arguments().stream()
                    .filter(argument -> !dropped.contains(argument.index()))
                    .map(Value::type)
                    .toList()
                    .equals(target.functionType().parameters()))
        .sorted(
            Comparator.comparingLong(
                dropped ->
                    dropped.stream()
                        .map(source::argument)
                        .filter(argument -> isRead(argument) && constantsOf(argument).size() != 1)
                        .count()))
        .limit(MAX_WAYS)
        .toList();
  }

  /** Unoptimized code keeps each argument in a slot, which may never be loaded. */
  private static boolean isRead(Argument argument) {
    return argument.users().stream()
        .anyMatch(
            user ->
                !(user instanceof Store store && store.pointer() instanceof Alloca slot)
                    || slot.users().stream()
                        .anyMatch(other -> !other.equals(store) && other.hasUses()));
  }

  private List<Datum> constantsOf(Argument argument) {
    Set<Datum> constants = new LinkedHashSet<>();
    return collect(argument, constants, new HashSet<>()) && constants.size() <= MAX_CONSTANTS
        ? List.copyOf(constants)
        : List.of();
  }

  /**
   * Whether the target has replaced an argument or dropped its result, as it may when callers make
   * no use of them.
   */
  static boolean looksSpecialised(Function source, Function target) {
    List<Value> results =
        target.blocks().stream()
            .map(BasicBlock::terminator)
            .filter(Return.class::isInstance)
            .flatMap(exit -> exit.operands().stream())
            .toList();
    return source.arguments().stream()
            .anyMatch(argument -> isReplaced(argument, target.argument(argument.index())))
        || (!results.isEmpty()
            && results.stream()
                .allMatch(
                    result -> result instanceof PoisonConstant || result instanceof UndefConstant));
  }

  /**
   * Passing the pointee in place of the pointer can keep the type, but gives a new name and loses
   * the attributes.
   */
  private static boolean isReplaced(Argument before, Argument after) {
    return (isRead(before) && !after.hasUses())
        || (after.name().endsWith(".val") && !after.name().equals(before.name()))
        || (before.attributes().isNoUndef() && !after.attributes().isNoUndef() && after.hasUses());
  }

  private boolean collect(Value value, Set<Datum> constants, Set<Value> visited) {
    Datum datum =
        switch (value) {
          case IntConstant integer -> new Datum.Bits(integer.value());
          case FloatConstant real -> new Datum.Bits(real.bits());
          case NullConstant _ -> Datum.NULL;
          case GlobalObject global -> new Datum.Symbol(global.name(), 0);
          default -> null;
        };
    if (datum != null) {
      constants.add(datum);
      return true;
    }
    if (value instanceof Load load
        && load.pointer() instanceof Alloca slot
        && visited.size() < MAX_CONSTANTS) {
      return !visited.add(slot)
          || slot.users().stream()
              .allMatch(
                  user ->
                      user instanceof Load
                          || (user instanceof Call marker
                              && marker.intrinsic() != null
                              && marker.argumentCount() == 1)
                          || (user instanceof Store store
                              && store.value().type().equals(load.type())
                              && collect(store.value(), constants, visited)));
    }
    return value instanceof Argument argument
        && areAllKnown(argument.function())
        && visited.size() < MAX_CONSTANTS
        && (!visited.add(value)
            || sites.getOrDefault(argument.function(), List.of()).stream()
                .allMatch(
                    call ->
                        argument.index() < call.argumentCount()
                            && call.argument(argument.index()).type().equals(argument.type())
                            && collect(call.argument(argument.index()), constants, visited)));
  }

  private void noteAddresses(Constant constant) {
    if (constant instanceof Function function) {
      addressTaken.add(function);
    }
    constant.parts().forEach(this::noteAddresses);
  }
}
