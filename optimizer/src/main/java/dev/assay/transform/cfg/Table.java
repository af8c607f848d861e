package dev.assay.transform.cfg;

import dev.assay.analysis.Definedness;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.ir.ArrayType;
import dev.assay.ir.Builder;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Function;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.PointerType;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.SymbolOptions;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.target.AddressMode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A way to get a value from an index that is known to be in range. The same plan is priced and
 * emitted.
 */
sealed interface Table {
  Estimate price(Prices prices, IntType index);

  Value emit(Builder builder, Value index);

  /**
   * The cheapest table of these entries, of which the null ones are never read; null if there is
   * none.
   */
  static @Nullable Table of(List<@Nullable Value> entries, Function function, int registerBits) {
    List<Value> used =
        entries.stream().filter(Table::matters).map(Objects::requireNonNull).distinct().toList();
    if (used.size() <= 1) {
      // Undef may become any value but poison, which the one value that matters could be.
      List<Value> present = entries.stream().filter(Objects::nonNull).distinct().toList();
      if (used.isEmpty()) {
        return new Uniform(Constants.undef(present.getFirst().type()));
      }
      return present.size() == 1 || Definedness.isNeverPoison(used.getFirst())
          ? new Uniform(used.getFirst())
          : null;
    }
    if (!used.stream().allMatch(Table::canBeStored)) {
      return null;
    }
    List<Constant> filled =
        entries.stream()
            .map(
                entry ->
                    (Constant) (matters(entry) ? Objects.requireNonNull(entry) : used.getFirst()))
            .toList();
    if (used.getFirst().type() instanceof IntType type) {
      Table linear = Linear.of(entries);
      int bits =
          Math.max(
              1,
              used.stream()
                  .mapToInt(value -> ((IntConstant) value).value().activeBits())
                  .max()
                  .orElseThrow());
      if (linear != null || (long) bits * entries.size() <= registerBits) {
        return linear != null
            ? linear
            : new Packed(
                type,
                filled,
                bits,
                bits * entries.size() <= 32 ? Math.min(32, registerBits) : registerBits);
      }
    }
    return "true".equals(function.attributes().function().text("no-jump-tables"))
        ? null
        : new Stored(filled, function);
  }

  private static boolean matters(@Nullable Value entry) {
    return entry != null && !(entry instanceof UndefConstant || entry instanceof PoisonConstant);
  }

  /** Whether a linker can put a value in read-only data. */
  private static boolean canBeStored(Value value) {
    return switch (value) {
      case IntConstant _, FloatConstant _, NullConstant _ -> true;
      case GlobalValue global -> !global.isThreadLocal() && global.options().dllStorage().isEmpty();
      case GepExpr gep ->
          gep.base() instanceof GlobalValue
              && canBeStored(gep.base())
              && gep.type() instanceof PointerType
              && gep.indices().stream().allMatch(IntConstant.class::isInstance);
      default -> false;
    };
  }

  private static Estimate resizing(Prices prices, IntType from, IntType to) {
    return from.equals(to)
        ? Estimate.FREE
        : prices
            .model()
            .cast(from.bits() < to.bits() ? Opcode.ZEXT : Opcode.TRUNC, from, to, prices.kind());
  }

  /** The same value for every index. */
  record Uniform(Value value) implements Table {
    @Override
    public Estimate price(Prices prices, IntType index) {
      return Estimate.FREE;
    }

    @Override
    public Value emit(Builder builder, Value index) {
      return value;
    }
  }

  /** {@code start + step * index}. */
  record Linear(IntConstant start, IntConstant step) implements Table {
    static @Nullable Linear of(List<@Nullable Value> entries) {
      if (!(entries.get(0) instanceof IntConstant start
          && entries.get(1) instanceof IntConstant second)) {
        return null;
      }
      WideInt step = second.value().sub(start.value());
      for (int i = 2; i < entries.size(); i++) {
        if (entries.get(i) instanceof IntConstant entry
            && !entry.value().equals(start.value().add(step.mul(i)))) {
          return null;
        }
      }
      return new Linear(start, Constants.integer(step));
    }

    @Override
    public Estimate price(Prices prices, IntType index) {
      Type type = start.type();
      return resizing(prices, index, start.type())
          .plus(
              step.isOne()
                  ? Estimate.FREE
                  : prices.model().arithmetic(Opcode.MUL, type, step, prices.kind()))
          .plus(start.isZero() ? Estimate.FREE : prices.arithmetic(Opcode.ADD, type))
          .labelled("linear map");
    }

    @Override
    public Value emit(Builder builder, Value index) {
      Value resized = builder.resize(index, start.type(), false);
      Value scaled = step.isOne() ? resized : builder.mul(resized, step);
      return start.isZero() ? scaled : builder.add(scaled, start);
    }
  }

  /** Fields of {@code bits} bits in one constant of {@code width} bits. */
  record Packed(IntType type, List<Constant> entries, int bits, int width) implements Table {
    @Override
    public Estimate price(Prices prices, IntType index) {
      IntType word = new IntType(width);
      return resizing(prices, index, word)
          .plus(prices.model().constant(word(), prices.kind()))
          .plus(
              bits == 1
                  ? Estimate.FREE
                  : prices
                      .model()
                      .arithmetic(Opcode.MUL, word, Constants.integer(word, bits), prices.kind()))
          .plus(prices.arithmetic(Opcode.LSHR, word))
          .plus(prices.arithmetic(Opcode.AND, word))
          .labelled("bit map");
    }

    @Override
    public Value emit(Builder builder, Value index) {
      IntType word = new IntType(width);
      Value resized = builder.resize(index, word, false);
      Value shifted =
          builder.binary(
              IntOp.LSHR,
              word(),
              bits == 1 ? resized : builder.mul(resized, Constants.integer(word, bits)));
      Value field =
          bits == type.bits()
              ? shifted
              : builder.and(shifted, Constants.integer(WideInt.lowBits(width, bits)));
      return builder.resize(field, type, false);
    }

    private IntConstant word() {
      WideInt word = WideInt.zero(width);
      for (int i = 0; i < entries.size(); i++) {
        word = word.insert(i * bits, ((IntConstant) entries.get(i)).value().extract(0, bits));
      }
      return Constants.integer(word);
    }
  }

  /** A constant array. */
  record Stored(List<Constant> entries, Function function) implements Table {
    private static final double BYTES_PER_INSTRUCTION = 4;

    @Override
    public Estimate price(Prices prices, IntType index) {
      DataLayout layout = function.module().layout();
      Type type = entries.getFirst().type();
      Estimate load =
          prices
              .model()
              .constant(function.original(), prices.kind())
              .plus(
                  prices
                      .model()
                      .address(
                          new AddressMode(false, true, 0, layout.allocSize(type)),
                          type,
                          prices.kind()))
              .plus(
                  prices
                      .model()
                      .memory(Opcode.LOAD, type, layout.abiAlignment(type), prices.kind()))
              .labelled("table load");
      double size = (double) layout.allocSize(type) * entries.size() / BYTES_PER_INSTRUCTION;
      return prices.onlySizeCounts() ? load.plus(Estimate.of("table data", Cost.of(size))) : load;
    }

    @Override
    public Value emit(Builder builder, Value index) {
      GlobalVariable table = variable();
      Type type = entries.getFirst().type();
      Value wide = builder.resize(index, builder.layout().indexType(table.type()), false);
      Value address =
          builder
              .named("switch.gep")
              .gep(type, table, List.of(wide), Flags.INBOUNDS | Flags.NUSW | Flags.NUW);
      return builder.named("switch.load").load(type, address, table.alignment());
    }

    private GlobalVariable variable() {
      IrModule module = function.module();
      Type type = entries.getFirst().type();
      ArrayType array = new ArrayType(type, entries.size());
      GlobalVariable table =
          new GlobalVariable(module.freeName("switch.table." + function.name()), array);
      table.setInitializer(Constants.aggregate(array, entries));
      table.setConstant(true);
      table.setLinkage(Linkage.PRIVATE);
      table.setOptions(new SymbolOptions(false, "", "", "", "unnamed_addr", ""));
      table.setAddressSpace(module.layout().globalsAddressSpace());
      table.setAlignment(module.layout().abiAlignment(type));
      return module.add(table);
    }
  }
}
