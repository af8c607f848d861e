package dev.assay.validate;

import dev.assay.arith.Flags;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.link.Extractor;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An optimizer may run a constructor itself, and keep only what it leaves in the variables. The
 * source's functions must then start from that state too.
 */
final class FoldedConstructors {
  private static final String TABLE = "llvm.global_ctors";
  private static final long FUEL = 10_000_000;

  private FoldedConstructors() {}

  /**
   * A copy of the source in which the constructors that the target lacks have run; or the source
   * itself, if there are none or initializers cannot say what they do.
   */
  static IrModule runIn(IrModule source, IrModule target) {
    Set<String> kept = constructors(target).map(Function::name).collect(Collectors.toSet());
    if (constructors(source).allMatch(function -> kept.contains(function.name()))) {
      return source;
    }
    IrModule copy = Extractor.copy(source);
    List<Function> folded =
        constructors(copy).filter(function -> !kept.contains(function.name())).toList();
    try (Executor executor =
        new Executor(
            copy,
            ExecutionOptions.DEFAULT
                .withCompile(false)
                .withLimits(Limits.DEFAULT.withFuel(FUEL)))) {
      for (Function constructor : folded) {
        if (!(executor.call(constructor) instanceof Outcome.Returned)) {
          return source;
        }
      }
      Machine machine = executor.machine();
      for (Allocation object : machine.program().touchedGlobals()) {
        if (object.origin() instanceof GlobalVariable variable
            && !variable.isDeclaration()
            && !variable.isConstant()) {
          Type type = variable.valueType();
          variable.setInitializer(
              constantOf(type, machine.memory().load(object.start(), type, 1), machine.geometry()));
        }
      }
      return copy;
    } catch (Fault _) {
      return source;
    }
  }

  private static Stream<Function> constructors(IrModule module) {
    GlobalVariable table = module.variable(TABLE);
    Constant rows = table == null ? null : table.initializer();
    return rows == null
        ? Stream.of()
        : rows.parts().stream()
            .flatMap(row -> row.parts().stream().skip(1).limit(1))
            .filter(Function.class::isInstance)
            .map(Function.class::cast)
            .filter(function -> function.arguments().isEmpty());
  }

  private static Constant constantOf(Type type, Object value, Geometry geometry) {
    return switch (Uncertain.valueOf(value)) {
      case Object[] elements ->
          Constants.aggregate(
              type,
              IntStream.range(0, elements.length)
                  .mapToObj(i -> constantOf(type.elementType(i), elements[i], geometry))
                  .toList());
      case Poison _ -> Constants.poison(type);
      case Pointer pointer when pointer.isNull() -> Constants.zero(type);
      case Pointer pointer when pointer.object().origin() instanceof GlobalValue global ->
          pointer.offset() == 0
              ? global
              : new GepExpr(Type.I8, global, List.of(Constants.i64(pointer.offset())), Flags.NONE);
      case Pointer _ -> throw Fault.unsupported("an initializer that points to no global");
      case Object bits when type instanceof FloatType real ->
          new FloatConstant(real, Values.bits(bits, real.bits()));
      case Object bits -> Constants.integer(Values.bits(bits, geometry.bits(type)));
    };
  }
}
